"""CSV that a spreadsheet opens safely."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

# Text that is already guarded gets another apostrophe, so that reading it back is exact.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


def guarded(cell: str) -> str:
    """A leading apostrophe keeps text that starts like a formula from being run as one."""
    return "'" + cell if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def csv_lines(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Starts with a byte-order mark, without which Excel does not read UTF-8."""
    yield "\ufeff"
    for row in rows:
        line = io.StringIO()
        # Quoting everything stops a spreadsheet that expects semicolons from splitting a cell.
        csv.writer(line, quoting=csv.QUOTE_ALL).writerow([guarded(str(cell)) for cell in row])
        yield line.getvalue()
