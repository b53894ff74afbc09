"""The condition on a log entry `d` that some text was in it: sent, drafted or edited."""

import json
import re
import sys

from aum_core.vault.database import Database
from aum_core.vault.log import indexes

_TRIGRAM = 3
_READ_DIRECTLY = 2_000
_LIKE = r"LIKE ? ESCAPE '\'"
_INDEXED = " UNION ".join(
    f"SELECT rowid FROM {name} WHERE {name} MATCH ?" for name in indexes.NAMES
)
_IN_WORDINGS = (
    "SELECT disclosure FROM disclosed_items WHERE wording IN (SELECT value FROM json_each(?))"
)
_IN_TEXT = f"""EXISTS (SELECT 1 FROM disclosure_texts LEFT JOIN edited_drafts USING (id)
    WHERE id = d.id AND {indexes.ALL_TEXT} {_LIKE})"""


def holding(database: Database, text: str) -> tuple[str, list[object]]:
    """Return the SQL and its parameters."""
    wordings = _wordings_holding(database, text)
    if len(text) >= _TRIGRAM:
        return f"d.id IN ({_INDEXED} UNION {_IN_WORDINGS})", [
            *_for_each_index(_quoted(text)),
            wordings,
        ]
    # Too short for the index, so read from the newest entry until the page is full.
    worth_reading, parameters = _worth_reading(database, text)
    pattern = "%" + re.sub(r"[\\%_]", r"\\\g<0>", text) + "%"
    condition = f"(({worth_reading} AND {_IN_TEXT}) OR d.id IN ({_IN_WORDINGS}))"
    return condition, [*parameters, pattern, wordings]


def _wordings_holding(database: Database, text: str) -> str:
    """Their ids, as JSON. SQL's LIKE would ignore the case of unaccented Latin letters only."""
    rows = database.query("SELECT id, text || char(10) || request FROM wordings WHERE text != ''")
    wanted = indexes.folded(text)
    return json.dumps([wording for wording, words in rows if wanted in indexes.folded(words)])


def _worth_reading(database: Database, text: str) -> tuple[str, list[object]]:
    """Spare a rare pair of characters from reading the whole of a long log.

    An older entry is read only if the index has the pair beside some third character. That
    passes over a request or draft that is nothing but the pair.
    """
    older = database.value("SELECT ifnull(max(id), 0) - ? FROM disclosures", (_READ_DIRECTLY,))
    if len(text) == 1 or older <= 0:
        return "1", []
    alphabet = {char for index in indexes.NAMES for char in _alphabet(database, index)}
    trigrams = [both for char in alphabet for both in (char + text, text + char)]
    query = " OR ".join(map(_quoted, trigrams or [text]))
    # The plus signs keep the planner from starting with the index, which a common pair never needs.
    return f"(+d.id > ? OR +d.id IN ({_INDEXED}))", [older, *_for_each_index(query)]


def _alphabet(database: Database, index: str) -> list[str]:
    """Every character that starts a trigram, hopping along the index from one to the next."""
    chars, start = [], ""
    while term := indexes.first_term_from(database, index, start):
        chars.append(term[0])
        # Past every trigram that starts with this character.
        start = term[0] + chr(sys.maxunicode) * _TRIGRAM
    return chars


def _for_each_index(query: str) -> list[object]:
    return [query] * len(indexes.NAMES)


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
