"""The condition on a log entry `d` that its request, draft or items hold some text."""

import re
import sys

from aum_core.vault.database import Database

_TRIGRAM = 3
_READ_DIRECTLY = 2_000
_LIKE = r"LIKE ? ESCAPE '\'"
_INDEXED = "SELECT rowid FROM disclosure_search WHERE disclosure_search MATCH ?"
_IN_ITEMS = f"""SELECT disclosure FROM disclosed_items WHERE wording IN
    (SELECT id FROM wordings WHERE text {_LIKE} OR request {_LIKE})"""
_IN_TEXT = f"""EXISTS (SELECT 1 FROM disclosure_texts
    WHERE id = d.id AND (request {_LIKE} OR draft {_LIKE}))"""


def holding(database: Database, text: str) -> tuple[str, list[object]]:
    """Return the SQL and its parameters."""
    pattern = "%" + re.sub(r"[\\%_]", r"\\\g<0>", text) + "%"
    if len(text) >= _TRIGRAM:
        return f"d.id IN ({_INDEXED} UNION {_IN_ITEMS})", [_quoted(text), pattern, pattern]
    # Too short for the index, so read from the newest entry until the page is full.
    worth_reading, parameters = _worth_reading(database, text)
    condition = f"(({worth_reading} AND {_IN_TEXT}) OR d.id IN ({_IN_ITEMS}))"
    return condition, [*parameters, *[pattern] * 4]


def _worth_reading(database: Database, text: str) -> tuple[str, list[object]]:
    """Spare a rare pair of characters from reading the whole of a long log.

    An older entry is read only if the index has the pair beside some third character. That
    passes over a request or draft that is nothing but the pair.
    """
    older = database.value("SELECT ifnull(max(id), 0) - ? FROM disclosures", (_READ_DIRECTLY,))
    if len(text) == 1 or older <= 0:
        return "1", []
    trigrams = [both for char in _alphabet(database) for both in (char + text, text + char)]
    query = " OR ".join(map(_quoted, trigrams or [text]))
    # The plus signs keep the planner from starting with the index, which a common pair never needs.
    return f"(+d.id > ? OR +d.id IN ({_INDEXED}))", [older, query]


def _alphabet(database: Database) -> list[str]:
    """Every character that starts a trigram, hopping along the index from one to the next."""
    database.query(
        """CREATE VIRTUAL TABLE IF NOT EXISTS temp.trigrams
        USING fts5vocab (main, disclosure_search, instance)"""
    )
    following = "SELECT term FROM temp.trigrams WHERE term >= ? LIMIT 1"
    chars, start = [], ""
    while term := database.value(following, (start,)):
        chars.append(term[0])
        # Past every trigram that starts with this character.
        start = term[0] + chr(sys.maxunicode) * _TRIGRAM
    return chars


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
