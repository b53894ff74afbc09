"""The fields as a sheet to fill in: a row each, with its question. Samples are not part of it."""

import re
from collections.abc import Iterator

from aum_core.domain.errors import InvalidInput
from aum_core.domain.profile import Profile
from aum_core.exchange import names
from aum_core.exchange.contents import Contents
from aum_core.exchange.spreadsheet import BrokenQuotes, csv_lines, csv_rows, unguarded

_HEADER = ("tier", "field", "question", "answer", "sharing")
_ALSO_CALLED = {
    **dict.fromkeys(("name", "fieldname"), "field"),
    **dict.fromkeys(("value", "answers", "youranswer", "myanswer"), "answer"),
    **dict.fromkeys(("rule", "share", "sharingrule"), "sharing"),
}
_DELIMITERS = ",;\t|"
_MOST_TITLE_ROWS = 50
# What a spreadsheet saves in place of an answer that it took for a formula.
_FORMULA_ERROR = re.compile(r"#(?:NAME\?|VALUE!|REF!|ERROR!|DIV/0!|N/A)|Err:\d{3}")

_Rows = Iterator[tuple[int, list[str] | BrokenQuotes]]


def write(profile: Profile) -> str:
    rows = [(f.spec.tier.key, f.key, f.spec.question, f.value, f.sharing) for f in profile.fields]
    return "".join(csv_lines([_HEADER, *rows]))


def read(text: str, contents: Contents) -> None:
    number, header, rows = _find_header(text)
    columns = [_column(cell) for cell in header]
    with contents.at(f"row {number}"):
        for column, cell in zip(columns, header, strict=True):
            if column in _HEADER:
                contents.once(f"The column {column}")
            elif column:
                contents.note(f"The column {cell[:80]!r} was left out.")
    for number, row in rows:
        if isinstance(row, BrokenQuotes) or ("".join(row).strip() and row != header):
            with contents.at(f"row {number}"):
                _read_row(columns, row, contents)
    contents.check()


def _read_row(columns: list[str], row: list[str] | BrokenQuotes, contents: Contents) -> None:
    if isinstance(row, BrokenQuotes):
        raise InvalidInput(
            "A cell opens with a double quote and does not end with one. Put the whole cell in "
            'double quotes, and write those inside it twice ("").'
        )
    # A cell with no heading, to the right of the answer, is part of an answer that a comma split.
    # To the left it is only a row number.
    for place in range(columns.index("answer"), len(row)):
        if row[place].strip() and not (place < len(columns) and columns[place]):
            raise InvalidInput("It has a cell under no heading. Put the answer in double quotes.")
    cells = dict(zip(columns, row, strict=False))
    name, answer = cells.get("field", "").strip(), cells.get("answer", "").strip()
    if not name and not answer:
        contents.note(f"A row with no field was left out: {' '.join(row).strip()[:80]!r}.")
        return
    if _FORMULA_ERROR.fullmatch(answer):
        raise InvalidInput(
            f"The answer is {answer}: the spreadsheet took it for a formula. Type it again with an "
            "apostrophe in front."
        )
    field = contents.add_field(name, unguarded(answer))
    contents.add_rule(field, cells.get("sharing", ""))


def _column(cell: str) -> str:
    return _ALSO_CALLED.get(names.plain(cell), names.plain(cell))


def _find_header(text: str) -> tuple[int, list[str], _Rows]:
    """The delimiter is whichever one makes a header appear."""
    for delimiter in _DELIMITERS:
        rows = enumerate(csv_rows(text, delimiter), 1)
        for number, row in rows:
            if isinstance(row, list) and {"field", "answer"} <= set(map(_column, set(row))):
                return number, row, rows
            if number > _MOST_TITLE_ROWS:
                break
    raise InvalidInput(
        "The file is neither a model in JSON nor a CSV with the columns “field” and “answer”. "
        "Export one from AUM to see the form."
    )
