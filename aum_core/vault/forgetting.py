"""Erase an item's text from every table that may repeat it."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from itertools import product

from aum_core.domain.details import Finding, FindingKind
from aum_core.domain.placeholders import PLACEHOLDER, restored
from aum_core.domain.profile import SAMPLE_PREFIX, is_sample_key, is_writing_key
from aum_core.domain.quotations import holds
from aum_core.vault import page_cache
from aum_core.vault.copies import Original, Originals, is_distinctive, tells_which
from aum_core.vault.database import Database
from aum_core.vault.log.scrubbing import Scrubber, wordings_carried

_SCRUB = "scrub"
# The stored habits quote the user's greetings, sign-offs and phrases.
MEASURED = ("greetings", "sign_offs", "favourite_phrases")
_ALSO_SCRUBBED = (
    ("wordings", "text"),
    ("wordings", "request"),
    ("field_history", "value"),
    ("desk", "text"),
    ("interrupted_text", "title"),
    ("interrupted_text", "box"),
    ("interrupted_text", "text"),
    ("callers", "name"),
    ("fields", "evidence"),
)


@dataclass(frozen=True)
class Erased:
    """How many log entries changed, and the texts that went, to look elsewhere with."""

    entries: int
    originals: Originals
    stored: frozenset[str] = frozenset()
    """Every answer that the field has had, or the sample and its request."""


def forget(database: Database, keys: list[str]) -> Erased:
    """Erase these fields and samples, in one pass over the log."""
    with page_cache.enlarged(database), database.transaction():
        stored: set[str] = set()
        sent: set[str] = set()
        disguised: set[str] = set()
        for key in keys:
            kept, wordings = _stored_texts(database, key), _sent_texts(database, key)
            stored |= kept | _with_details_back(database, key)
            sent |= wordings
            # Of a removed sample, only the wordings are left. They may have had invented names.
            if is_sample_key(key) and not kept:
                disguised |= wordings
        texts = (
            stored | set(filter(tells_which, sent)) | _quoted_in_other_items(database, keys, stored)
        )
        originals = Originals(texts)
        for key in keys:
            _remove_from_model(database, key)
        carried = wordings_carried(database, keys)
        changed = scrub(database, Scrubber(database, originals, carried, stored, disguised), sent)
        for key in keys:
            database.query("UPDATE wordings SET text = '', request = '' WHERE key = ?", (key,))
    return Erased(changed, originals, frozenset(stored))


def scrub(database: Database, scrubber: Scrubber, sent: Collection[str] = ()) -> int:
    """Return how many log entries changed. `sent` are the wordings of what is forgotten."""
    changed = scrubber.scrub_log()
    for table, column in _ALSO_SCRUBBED:
        scrub_column(database, table, column, scrubber.originals)
    for row, detail in database.query("SELECT rowid, text FROM let_go"):
        if scrubber.gives_away(detail) or any(holds(text, detail) for text in sent):
            database.query("DELETE FROM let_go WHERE rowid = ?", (row,))
    database.query("UPDATE erasures SET count = count + 1")
    database.query("REPLACE INTO chores VALUES (?)", (_SCRUB,))
    return changed


def scrub_column(database: Database, table: str, column: str, originals: Originals) -> None:
    last = 0
    while rows := database.query(
        f"SELECT rowid, {column} FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 500", (last,)
    ):
        for last, text in rows:
            if (clean := originals.erased_from(text)) != text:
                database.query(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (clean, last))


def has_traces(database: Database) -> bool:
    """Whether forgotten text may remain in unused parts of the file, and in backups."""
    return bool(database.query("SELECT 1 FROM chores WHERE name = ?", (_SCRUB,)))


def traces_removed(database: Database) -> None:
    database.query("DELETE FROM chores WHERE name = ?", (_SCRUB,))


def _stored_texts(database: Database, key: str) -> set[str]:
    rows = database.query(
        f"""SELECT value, '' FROM fields WHERE name = ?1
        UNION SELECT value, '' FROM field_history WHERE name = ?1
        UNION SELECT text, request FROM samples WHERE '{SAMPLE_PREFIX}' || id = ?1""",
        (key,),
    )
    return {text for row in rows for text in row if text}


def _sent_texts(database: Database, key: str) -> set[str]:
    rows = database.query("SELECT text, request FROM wordings WHERE key = ?", (key,))
    return {text for row in rows for text in row if text}


def _with_details_back(database: Database, key: str) -> set[str]:
    """The wordings that went with placeholders, as they read before. A draft may repeat one."""
    texts = set()
    for wording, *sent in database.query(
        "SELECT id, text, request FROM wordings WHERE key = ?", (key,)
    ):
        if not (placeholders := PLACEHOLDER.findall("\n".join(sent))):
            continue
        for (details,) in database.query(
            """SELECT DISTINCT json_group_object(placeholder, text)
            FROM disclosed_items JOIN disclosed_details USING (disclosure)
            WHERE wording = ? AND hidden AND placeholder IN (SELECT value FROM json_each(?))
            GROUP BY disclosure""",
            (wording, json.dumps(placeholders)),
        ):
            hidden = [Finding(FindingKind.WITHHELD, t, p) for p, t in json.loads(details).items()]
            texts |= {restored(text, hidden) for text in sent if PLACEHOLDER.search(text)}
    return texts


def _quoted_in_other_items(database: Database, keys: list[str], texts: set[str]) -> set[str]:
    """How these texts read where an item that quotes them went with its details replaced."""
    originals = [Original(text) for text in texts if is_distinctive(text)]
    copies: set[str] = set()
    for (key,) in database.query("SELECT DISTINCT key FROM wordings"):
        if key in keys:
            continue
        stored = "\n".join(_stored_texts(database, key))
        for original, sent in product(originals, _sent_texts(database, key)):
            if holds(stored, original.text):
                places = original.masked_copies(sent) + original.disguised_copies(sent)
                copies |= {sent[start:end] for start, end in places}
            elif is_writing_key(key):
                # Writing keeps no history, so it may have quoted the text when it was sent.
                alike = (sent[start:end] for start, end in original.disguised_copies(sent))
                copies |= {copy for copy in alike if not holds(stored, copy)}
    return copies


def _remove_from_model(database: Database, key: str) -> None:
    if is_sample_key(key):
        for table in ("samples", "removed_samples"):
            database.query(f"DELETE FROM {table} WHERE id = ?", (key.removeprefix(SAMPLE_PREFIX),))
    if key in MEASURED:
        database.query("DELETE FROM habits")
        database.query("DELETE FROM card_counts")
    database.query("DELETE FROM fields WHERE name = ?", (key,))
    database.query("DELETE FROM field_history WHERE name = ?", (key,))
