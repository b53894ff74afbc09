"""Keep deleted words out of the log's search indexes. Each function expects a transaction."""

import json
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from aum_core.vault.database import Database

NAMES = ENTRIES, EDITS = ("disclosure_search", "edit_search")
ALL_TEXT = "concat_ws(char(10), request, draft, material, earlier, details, text)"
"""What the two indexes cover, for a join of disclosure_texts and edited_drafts."""
# Building an index anew is quicker than deleting more than this many, and this share, from it.
_MOST_ONE_BY_ONE, _MOST_SHARE_ONE_BY_ONE = 100, 0.01
_RECENT_ENTRIES = 2_000
_TEXTS_IN = {
    ENTRIES: "SELECT lower(substr(request, 1, 1000)), lower(substr(draft, 1, 1000)) "
    "FROM disclosure_texts",
    EDITS: "SELECT lower(substr(text, 1, 1000)) FROM edited_drafts",
}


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
    newest, oldest = (f"(SELECT {end}(id) FROM disclosure_texts)" for end in ("max", "min"))
    about_all = database.value(f"SELECT {newest} - {oldest}") or 0
    if len(entries) > max(_MOST_ONE_BY_ONE, _MOST_SHARE_ONE_BY_ONE * about_all):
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
    # Asking the index is slow, and most of them are common enough to be in a recent text.
    recent = _recent_starts_of_terms(database, index)
    return any(
        not first_term_from(database, index, divider).startswith(divider)
        for divider in dividers & pieces
        if not (divider.isascii() and divider in recent)
    )


def _recent_starts_of_terms(database: Database, index: str) -> str:
    """Text that the index holds, less the last two characters of each, which start no trigram."""
    rows = database.query(f"{_TEXTS_IN[index]} ORDER BY id DESC LIMIT ?", (_RECENT_ENTRIES,))
    texts = (text for row in rows for text in row if text[-2:].isascii())
    return "\0".join(text[:-2] for text in texts)


def _rebuild(database: Database, index: str) -> None:
    database.query(f"INSERT INTO {index} ({index}) VALUES ('rebuild')")
