"""The part of the upgrade to format 4 that SQL cannot do: reading addresses and counting words.

It uses no store, because a store expects the newest format.
"""

import json

from aum_core.domain.destinations import THIS_DEVICE, Destination, Kind
from aum_core.domain.disclosures import word_count
from aum_core.vault.database import Database, stamp


def finish(database: Database) -> None:
    _move_limits_to_providers(database)
    _count_words(database)
    database.query(
        """INSERT INTO blind_spots SELECT DISTINCT recipient, 'upgrade', ? FROM disclosures
        WHERE recipient != ? AND outcome != 'not_sent'""",
        (stamp(), THIS_DEVICE),
    )


def _move_limits_to_providers(database: Database) -> None:
    """A provider gets the lowest cap of its writers, and all that any of them was denied."""
    for (text,) in database.query("SELECT json FROM destinations"):
        terms = json.loads(text)
        writer = Destination("", Kind(terms["kind"]), terms["url"], terms["model"], terms["local"])
        database.query(
            """INSERT INTO providers (name, cap, denied) VALUES (?1, ?2, ?3)
            ON CONFLICT DO UPDATE SET
                cap = coalesce(min(cap, ?2), cap, ?2),
                denied = (SELECT json_group_array(value) FROM (
                    SELECT value FROM json_each(denied) UNION SELECT value FROM json_each(?3)))""",
            (writer.recipient, terms["cap"], json.dumps(terms["denied"])),
        )
    database.query("UPDATE destinations SET json = json_remove(json, '$.cap', '$.denied')")


def _count_words(database: Database) -> None:
    """A wording that was masked, or whose text is deleted, is taken for the sample as it stands."""
    rows = database.query(
        """SELECT w.id, key, w.text, first_sent, s.text, reviewed_at FROM wordings AS w
        LEFT JOIN samples AS s ON key = 'sample:' || s.id WHERE key LIKE 'sample:%'"""
    )
    for wording, key, sent, first_sent, stored, reviewed_at in rows:
        current = stored and (sent in (stored, "") or ("[" in sent and first_sent > reviewed_at))
        text, time = (stored, reviewed_at) if current else (sent, first_sent)
        database.query(
            "UPDATE wordings SET version = ?, words = ? WHERE id = ?",
            (f"{key}@{time}", word_count(text), wording),
        )
