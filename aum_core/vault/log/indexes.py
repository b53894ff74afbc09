"""Keep deleted words out of the log's search indexes. Each function expects a transaction."""

import json
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from aum_core.vault.database import Database

NAMES = ENTRIES, EDITS = ("disclosure_search", "edit_search")
ALL_TEXT = "concat_ws(char(10), request, draft, material, earlier, details, text)"
"""What the two indexes cover, for a join of disclosure_texts and edited_drafts."""
# Deleting one entry securely reads much of the index. Past this many, building it anew is quicker.
_MOST_ONE_BY_ONE = 100


@contextmanager
def rebuilding(database: Database, stale: Collection[str] = NAMES) -> Iterator[None]:
    """Let the block change any number of entries unindexed, then rebuild the `stale` indexes.

    The block may add to `stale` as it goes.
    """
    database.query("INSERT INTO chores VALUES ('reindex')")
    yield
    for index in stale:
        _rebuild(database, index)
    database.query("DELETE FROM chores WHERE name = 'reindex'")


@contextmanager
def deleting(database: Database, entries: Sequence[int]) -> Iterator[None]:
    """Leave nothing in the indexes of these entries, whose text the block deletes."""
    if len(entries) > _MOST_ONE_BY_ONE:
        with rebuilding(database):
            yield
        return
    deleted = database.value(
        f"""SELECT group_concat({ALL_TEXT}) FROM disclosure_texts
        LEFT JOIN edited_drafts USING (id) WHERE id IN (SELECT value FROM json_each(?))""",
        (json.dumps(entries),),
    )
    yield
    for index in NAMES:
        if _divides_at_a_deleted_term(database, index, f"{deleted.lower()} {folded(deleted)}"):
            _rebuild(database, index)


def folded(text: str) -> str:
    """Without case or accents, as the indexes compare text."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFD", text.lower())
    return "".join(char for char in decomposed if not "\u0300" <= char <= "\u036f")


def first_term_from(database: Database, index: str, start: str) -> str:
    """The first trigram that does not sort before `start`, or "" if there is none."""
    database.query(
        f"""CREATE VIRTUAL TABLE IF NOT EXISTS temp.{index}_terms
        USING fts5vocab (main, {index}, instance)"""
    )
    following = f"SELECT term FROM temp.{index}_terms WHERE term >= ? LIMIT 1"
    return database.value(following, (start,)) or ""


def _divides_at_a_deleted_term(database: Database, index: str, deleted: str) -> bool:
    """An index keeps the start of the first term on each of its pages, even once it is deleted."""
    pieces = {deleted[at : at + size] for at in range(len(deleted)) for size in (1, 2, 3)}
    rows = database.query(
        f"SELECT DISTINCT substr(term, 2) FROM {index}_idx WHERE length(term) > 1"
    )
    dividers = {term.decode(errors="ignore") for (term,) in rows}
    return any(
        not first_term_from(database, index, divider).startswith(divider)
        for divider in dividers & pieces
    )


def _rebuild(database: Database, index: str) -> None:
    database.query(f"INSERT INTO {index} ({index}) VALUES ('rebuild')")
