"""Delete the text of log entries, and keep their counts."""

import json
from datetime import datetime

from aum_core.vault import page_cache
from aum_core.vault.database import Database, stamp
from aum_core.vault.log import indexes

_IDS = "SELECT value FROM json_each(?)"


def of_entry(database: Database, entry: int) -> int:
    return _delete(database, "id = ?", entry)


def to_person(database: Database, person: int) -> int:
    return _delete(database, "person = ?", person)


def before(database: Database, time: datetime) -> int:
    with page_cache.enlarged(database):
        return _delete(database, "time < ?", stamp(time))


def _delete(database: Database, condition: str, parameter: object) -> int:
    """Return how many lost their text. A follow-up repeats what it follows, so it goes too."""
    with database.transaction():
        rows = database.query(
            f"""WITH RECURSIVE doomed (id) AS (
                SELECT id FROM disclosures WHERE {condition}
                    AND EXISTS (SELECT 1 FROM disclosure_texts WHERE id = disclosures.id)
                UNION SELECT d.id FROM disclosures AS d JOIN doomed ON d.follows = doomed.id
            ) SELECT id FROM doomed JOIN disclosure_texts USING (id)""",
            (parameter,),
        )
        if not rows:
            return 0
        ids = [json.dumps([entry for (entry,) in rows])]
        _delete_untrimmed_pastes(database, ids)
        for statement in (
            # A draft that was cut short by a lock is among the saved work without its end.
            f"""DELETE FROM desk WHERE text != ''
                AND part NOT LIKE '%form' AND part NOT LIKE '%entry'
                AND EXISTS (SELECT 1 FROM disclosure_texts WHERE id IN ({_IDS}) AND (
                    trim(text, char(9, 10, 32)) IN (request, material)
                    OR part LIKE '%draft' AND instr(draft, rtrim(text, char(10, 32))) = 1))""",
            f"""DELETE FROM interrupted_text WHERE EXISTS (
                SELECT 1 FROM disclosure_texts LEFT JOIN edited_drafts AS edit USING (id)
                WHERE id IN ({_IDS}) AND trim(interrupted_text.text, char(9, 10, 32))
                    IN (request, material, draft, edit.text))""",
            f"UPDATE disclosed_items SET wording = NULL WHERE disclosure IN ({_IDS})",
            # The digest would let a guess at the text be confirmed.
            f"UPDATE disclosures SET digest = '' WHERE id IN ({_IDS})",
        ):
            database.query(statement, ids)
        with indexes.deleting(database, [entry for (entry,) in rows]):
            database.query(f"DELETE FROM disclosure_texts WHERE id IN ({_IDS})", ids)
        database.query(
            """UPDATE wordings SET text = '', request = '' WHERE text != ''
            AND NOT EXISTS (SELECT 1 FROM disclosed_items WHERE wording = wordings.id)"""
        )
        database.query("UPDATE erasures SET count = count + 1")
    return len(rows)


def _delete_untrimmed_pastes(database: Database, ids: list[str]) -> None:
    """The saved work has a pasted message whole, where the log has only the part that was sent."""
    for part, text in database.query(
        "SELECT * FROM desk WHERE part LIKE '%material' AND text != ''"
    ):
        # Imported late, to keep the readers off the start-up path.
        from aum_core.sources.pasted import trim

        database.query(
            f"""DELETE FROM desk WHERE part = ? AND EXISTS
            (SELECT 1 FROM disclosure_texts WHERE material = ? AND id IN ({_IDS}))""",
            (part, trim(text.strip()).text, *ids),
        )
