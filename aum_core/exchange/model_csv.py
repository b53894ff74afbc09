"""The fields as a sheet to fill in: a row each, with its question. Samples are not part of it."""

import csv
import io
import re
from collections.abc import Iterator

from aum_core.domain import limits
from aum_core.domain.errors import InvalidInput
from aum_core.domain.profile import Profile
from aum_core.exchange import names
from aum_core.exchange.contents import Contents
from aum_core.exchange.spreadsheet import csv_lines, unguarded

_HEADER = ("tier", "field", "question", "answer", "sharing")
_ALSO_CALLED = {"name": "field", "fieldname": "field", "value": "answer", "rule": "sharing"}
_DELIMITERS = ",;\t|"
_MOST_TITLE_ROWS = 50
_SWALLOWED_ROW = re.compile(
    r"\n(?:Nucleus|Shell\d_\w+|CrossShell|[a-z]+_[a-z_]+)[,;\t|]|[,;\t|]\w*\n\Z"
)


def write(profile: Profile) -> str:
    rows = [(f.spec.tier.key, f.key, f.spec.question, f.value, f.sharing) for f in profile.fields]
    return "".join(csv_lines([_HEADER, *rows]))


def read(text: str, contents: Contents) -> None:
    csv.field_size_limit(max(csv.field_size_limit(), limits.MODEL_FILE_BYTES))
    number, header, rows = _find_header(text)
    columns = [_column(cell) for cell in header]
    with contents.at(f"row {number}"):
        for column, cell in zip(columns, header, strict=True):
            if column in _HEADER:
                contents.once(f"The column {column}")
            elif column:
                contents.notes.append(f"The column {cell[:80]!r} was left out.")
    for number, row in rows:
        if any(cell.strip() for cell in row) and row != header:
            with contents.at(f"row {number}"):
                _read_row(columns, row, contents)
    contents.check()


def _read_row(columns: list[str], row: list[str], contents: Contents) -> None:
    if any(cell.strip() for cell in row[len(columns) :]):
        raise InvalidInput("It has more cells than the header. Put the answer in double quotes.")
    if any(_SWALLOWED_ROW.search(cell) for cell in row):
        raise InvalidInput(
            "It has a double quote that is not closed, so it runs into the next row."
        )
    cells = dict(zip(columns, row, strict=False))
    name = cells.get("field", "").strip()
    if not name and not cells.get("answer", "").strip():
        contents.notes.append(f"A row with no field was left out: {' '.join(row).strip()[:80]!r}.")
        return
    field = contents.add_field(name, unguarded(cells.get("answer", "").strip()))
    contents.add_rule(field, cells.get("sharing", ""))


def _column(cell: str) -> str:
    return _ALSO_CALLED.get(names.plain(cell), names.plain(cell))


def _find_header(text: str) -> tuple[int, list[str], Iterator[tuple[int, list[str]]]]:
    """The delimiter is whichever one makes a header appear."""
    for delimiter in _DELIMITERS:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        rows = enumerate(reader, 1)
        for number, row in rows:
            if {"field", "answer"} <= set(map(_column, row)):
                return number, row, rows
            if number > _MOST_TITLE_ROWS:
                break
    raise InvalidInput(
        "The file is neither a model in JSON nor a CSV with the columns “field” and “answer”. "
        "Export one from AUM to see the form."
    )
