"""Erase the traces of library messages, and of the person whom they went to."""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from aum_core.vault import page_cache
from aum_core.vault.copies import Original, Originals, erased
from aum_core.vault.database import Database
from aum_core.vault.forgetting import Erased, scrub, scrub_column
from aum_core.vault.log.scrubbing import Scrubber

# "Sounds good, thanks" stands in many requests, and is a copy of no one message.
_TELLING_WORDS = 8


def erase(
    database: Database,
    texts: Collection[str],
    sent: Mapping[int, Sequence[str]],
    names: Collection[str] = (),
) -> Erased:
    """`texts` are the messages, and `sent` is how they read in each wording, by its id.

    `names` are erased wherever they stand, which includes the messages to other people.
    """
    every = {*texts, *(text for each in sent.values() for text in each)}
    originals = Originals(filter(_is_telling, every), names)
    with page_cache.enlarged(database), database.transaction():
        short = {
            wording: [text for text in each if not _is_telling(text)]
            for wording, each in sent.items()
        }
        changed = scrub(database, Scrubber(database, originals, _by_entry(database, short)))
        for wording, each in short.items():
            text = database.value("SELECT text FROM wordings WHERE id = ?", (wording,))
            clean = erased(text, (place for one in each for place in Original(one).copies(text)))
            database.query("UPDATE wordings SET text = ? WHERE id = ?", (clean, wording))
        if names:
            _erase_names(database, Originals((), names))
    return Erased(changed, originals)


def _is_telling(text: str) -> bool:
    return len(text.split()) >= _TELLING_WORDS


def _by_entry(database: Database, short: Mapping[int, Sequence[str]]) -> dict[int, list[str]]:
    carried = defaultdict[int, list[str]](list)
    for entry, wording in database.query(
        """SELECT disclosure, wording FROM disclosed_items
        WHERE wording IN (SELECT value FROM json_each(?))""",
        (json.dumps(list(short)),),
    ):
        carried[entry] += short[wording]
    return carried


def _erase_names(database: Database, names: Originals) -> None:
    for column in ("text", "disguised", "signature"):
        scrub_column(database, "messages", column, names)
    scrub_column(database, "people", "greeting", names)
    for table in ("habits", "card_counts"):
        for row, counts in database.query(f"SELECT rowid, json FROM {table}"):
            if names.found_in(json.dumps(json.loads(counts), ensure_ascii=False)):
                database.query(f"DELETE FROM {table} WHERE rowid = ?", (row,))
