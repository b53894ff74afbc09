"""CSV that a spreadsheet opens safely, and CSV as spreadsheets and people write it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

# Text that is already guarded gets another apostrophe, so that reading it back is exact.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


class BrokenQuotes:
    """Stands for a row with a cell that opens with a quote and does not end with one."""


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


def csv_rows(text: str, delimiter: str) -> Iterator[list[str] | BrokenQuotes]:
    """`text` has Unix line ends.

    The csv module either guesses at stray quotes, which drops them or swallows the next rows, or
    in its strict mode refuses even a space after a quoted cell.
    """
    stop = re.escape(delimiter)
    cell = re.compile(rf' *+(?:"((?:[^"]++|"")*+)" *+|(?!")([^{stop}\n]*+))({stop}|\n|\Z)')
    position = 0
    while position < len(text):
        row = []
        while found := cell.match(text, position):
            row.append(found[2] if found[1] is None else found[1].replace('""', '"'))
            position = found.end()
            if found[3] != delimiter:
                break
        yield row if found else BrokenQuotes()
        if not found:
            position = text.find("\n", position) + 1 or len(text)
