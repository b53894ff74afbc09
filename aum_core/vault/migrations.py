"""Bring a database to the current format.

Format n is what the first n files in `formats/` build. Once a file is released it never changes:
add another, and a vault of the new format to `tests/vaults/`. A step that SQL cannot take
goes in `_AFTER_SCRIPT`.
"""

from collections.abc import Iterator
from contextlib import closing
from functools import cache
from importlib import resources

import sqlcipher3

from aum_core.domain.errors import VaultTooNew
from aum_core.vault import format_4, format_6
from aum_core.vault.database import Database

_AFTER_SCRIPT = {4: format_4.finish, 6: format_6.finish}


@cache
def _scripts() -> tuple[str, ...]:
    files = resources.files("aum_core.vault").joinpath("formats").iterdir()
    ordered = sorted((file for file in files if file.name.endswith(".sql")), key=lambda f: f.name)
    return tuple(file.read_text("utf-8") for file in ordered)


def current_format() -> int:
    return len(_scripts())


def format_of(database: Database) -> int:
    found: int = database.value("PRAGMA user_version")
    if found > current_format():
        raise VaultTooNew(
            f"A newer release of AUM wrote this vault (format {found}; this release reads up to "
            f"{current_format()}). Update AUM. The vault was not changed."
        )
    return found


def migrate(database: Database, to: int | None = None) -> None:
    """Apply every missing step in one transaction."""
    to = to or current_format()
    with database.transaction():
        for number in range(format_of(database) + 1, to + 1):
            for statement in _statements(_scripts()[number - 1]):
                database.query(statement)
            if finish := _AFTER_SCRIPT.get(number):
                finish(database)
        database.query(f"PRAGMA user_version = {to}")


def has_its_schema(database: Database) -> bool:
    """Whether it has every table, index and trigger of its format."""
    listing = "SELECT type, name FROM sqlite_master"
    with closing(Database(None, database.key)) as model:
        migrate(model, format_of(database))
        return set(model.query(listing)) <= set(database.query(listing))


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit the surrounding transaction."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlcipher3.complete_statement(statement):
            yield statement
            statement = ""
