"""Tell which parts of the vault have changed.

Temporary triggers count the writes to each table. No caller has to remember to say what it changed,
and a transaction that is rolled back changes nothing.
"""

from aum_core.domain.changes import Change
from aum_core.vault.database import Database

PARTS = {
    "fields": Change.MODEL,
    "field_history": Change.MODEL,
    "rules": Change.MODEL,
    "samples": Change.MODEL,
    "removed_samples": Change.MODEL,
    "cards": Change.MODEL,
    "destinations": Change.WRITERS,
    "providers": Change.WRITERS,
    "let_go": Change.WRITERS,
    "audiences": Change.AUDIENCES,
    "people": Change.AUDIENCES,
    "addresses": Change.AUDIENCES,
    "name_words": Change.AUDIENCES,
    "messages": Change.LIBRARY,
    "recipients": Change.LIBRARY,
    "deleted_messages": Change.LIBRARY,
    "mailboxes": Change.LIBRARY,
    "fetched": Change.LIBRARY,
    "settings": Change.SETTINGS,
    "disclosures": Change.LOG,
    "disclosure_texts": Change.LOG,
    "disclosed_items": Change.LOG,
    "disclosed_details": Change.LOG,
    "replies": Change.LOG,
    "callers": Change.LOG,
    "wordings": Change.LOG,
    "detail_counts": Change.LOG,
    "detail_totals": Change.LOG,
    "blind_spots": Change.LOG,
    "edited_drafts": Change.EDITS,
    "habits": Change.LEARNING,
    "edits": Change.LEARNING,
    "card_counts": Change.LEARNING,
    "corrections": Change.LEARNING,
    "pasted_answers": Change.LEARNING,
    "dismissals": Change.LEARNING,
    "trials": Change.LEARNING,
    "desk": Change.SAVED_WORK,
    "interrupted_text": Change.SAVED_WORK,
    "erasures": Change.ERASURE,
    "chores": Change.NOTHING,
}
"""The part that each table belongs to."""

# Storing an embedding changes nothing that the user could see.
_UPDATES = {
    "fields": "UPDATE OF value, reviewed_at, origin, evidence",
    "samples": "UPDATE OF task, request, text, sharing, reviewed_at",
}


class ChangeWatch:
    """Any thread may use it. Each change is reported once, to whoever asks first."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._writes: dict[str, int] = {}
        self._outside_version = 0

    def take(self) -> Change:
        """What has changed since the last call. The first call reports everything.

        So does one after a write by another program, since SQLite does not say what that wrote.
        """
        database = self._database
        with database.transaction(write=False):
            version = database.outside_version()
            # Changing the vault's key makes a new connection, which has no triggers.
            watching = database.query("SELECT 1 FROM temp.sqlite_master WHERE name = 'writes'")
            if not watching:
                self._start_counting()
            writes: dict[str, int] = dict(database.query("SELECT name, count FROM temp.writes"))
            changed = Change.NOTHING
            for table, count in writes.items():
                if count != self._writes.get(table):
                    changed |= PARTS[table]
            known = watching and version == self._outside_version
            self._writes, self._outside_version = writes, version
        return changed if known else Change.EVERYTHING

    def _start_counting(self) -> None:
        query = self._database.query
        query("CREATE TEMP TABLE writes (name TEXT PRIMARY KEY, count INTEGER)")
        for table in PARTS:
            query("INSERT INTO temp.writes VALUES (?, 0)", (table,))
            for number, event in enumerate(("INSERT", "DELETE", _UPDATES.get(table, "UPDATE"))):
                query(
                    f"""CREATE TEMP TRIGGER count_{table}_{number} AFTER {event} ON main.{table}
                    BEGIN UPDATE writes SET count = count + 1 WHERE name = '{table}'; END"""
                )
