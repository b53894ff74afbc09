"""Erase an item's text from every table that may repeat it."""

import json
import re
from collections.abc import Collection
from functools import partial

from aum_core.domain.profile import SAMPLE_PREFIX, is_sample_key
from aum_core.domain.text import DISTINCTIVE_CHARS, phrase_pattern
from aum_core.vault.database import Database

GAP = "[forgotten]"
_SCRUB = "scrub"
_BATCH = 500
# The stored habits quote the user's greetings, sign-offs and phrases.
_MEASURED = ("greetings", "sign_offs", "favourite_phrases")


def forget(database: Database, key: str) -> tuple[int, re.Pattern[str]]:
    """Return how many log entries changed, and a pattern for the text, to look elsewhere with."""
    with database.transaction():
        texts = _texts_of(database, key)
        # A text as short as "English" is erased only from the requests that carried it.
        distinctive = _pattern([text for text in texts if len(text) >= DISTINCTIVE_CHARS])
        changed = _scrub_log(database, key, _pattern(texts), distinctive)
        database.query("UPDATE wordings SET text = '', request = '' WHERE key = ?", (key,))
        for table, column in _ALSO_SCRUBBED:
            for row, text in database.query(f"SELECT rowid, {column} FROM {table}"):
                if distinctive.search(text):
                    database.query(
                        f"UPDATE {table} SET {column} = ? WHERE rowid = ?",
                        (distinctive.sub(GAP, text), row),
                    )
        if is_sample_key(key):
            database.query("DELETE FROM samples WHERE id = ?", (key.removeprefix(SAMPLE_PREFIX),))
        if key in _MEASURED:
            database.query("DELETE FROM habits")
        database.query("DELETE FROM fields WHERE name = ?", (key,))
        database.query("DELETE FROM field_history WHERE name = ?", (key,))
        database.query("UPDATE erasures SET count = count + 1")
        database.query("REPLACE INTO chores VALUES (?)", (_SCRUB,))
    return changed, distinctive


def has_traces(database: Database) -> bool:
    """Whether forgotten text may remain in unused parts of the file, and in backups."""
    return bool(database.query("SELECT 1 FROM chores WHERE name = ?", (_SCRUB,)))


def traces_removed(database: Database) -> None:
    database.query("DELETE FROM chores WHERE name = ?", (_SCRUB,))


_ALSO_SCRUBBED = (
    ("wordings", "text"),
    ("wordings", "request"),
    ("field_history", "value"),
    ("desk", "text"),
    ("edited_drafts", "text"),
    ("fields", "evidence"),
    ("disclosure_texts", "earlier"),
    ("disclosure_texts", "details"),
)


def _texts_of(database: Database, key: str) -> set[str]:
    """Every wording that the item has had, in the model or in a request."""
    rows = database.query(
        f"""SELECT value, '' FROM fields WHERE name = ?1
        UNION SELECT value, '' FROM field_history WHERE name = ?1
        UNION SELECT text, request FROM samples WHERE '{SAMPLE_PREFIX}' || id = ?1
        UNION SELECT text, request FROM wordings WHERE key = ?1""",
        (key,),
    )
    return {text for row in rows for text in row if text}


def _pattern(texts: Collection[str]) -> re.Pattern[str]:
    longest_first = sorted(texts, key=len, reverse=True)
    phrases = [phrase_pattern(text.rstrip(".!? ") or text) for text in longest_first]
    return re.compile("|".join(phrases) or "(?!)", re.IGNORECASE)


def _scrub_log(
    database: Database, key: str, where_carried: re.Pattern[str], elsewhere: re.Pattern[str]
) -> int:
    rows = database.query("SELECT disclosure FROM disclosed_items WHERE key = ?", (key,))
    carriers = {entry for (entry,) in rows}
    changed = entry = 0
    while batch := database.query(
        """SELECT id, request, draft, note, material, body FROM disclosure_texts
        WHERE id > ? ORDER BY id LIMIT ?""",
        (entry, _BATCH),
    ):
        for entry, *texts, body in batch:
            pattern = where_carried if entry in carriers else elsewhere
            clean = [*map(partial(pattern.sub, GAP), texts), _scrub_body(body, pattern)]
            if clean != [*texts, body]:
                changed += 1
                database.query(
                    """UPDATE disclosure_texts
                    SET (request, draft, note, material, body) = (?, ?, ?, ?, ?) WHERE id = ?""",
                    (*clean, entry),
                )
                # The digest would let a guess at the text be confirmed.
                database.query("UPDATE disclosures SET digest = '' WHERE id = ?", (entry,))
    return changed


def _scrub_body(body: str, pattern: re.Pattern[str]) -> str:
    """In JSON the text is escaped, so each message is decoded first. The rest keeps its bytes."""
    if not body.startswith("{"):
        return pattern.sub(GAP, body)

    def scrub(match: re.Match[str]) -> str:
        clean, count = pattern.subn(GAP, json.loads(match[2]))
        return match[1] + json.dumps(clean, ensure_ascii=False) if count else match[0]

    return re.sub(r'("(?:content|system)": )("(?:[^"\\]++|\\.)*+")', scrub, body)
