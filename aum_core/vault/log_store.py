"""Writing the log, and the exposure totals that are kept in step with it."""

from datetime import datetime
from itertools import groupby

from aum_core.domain.disclosures import ExposedItem, Exposure, Outcome, Wording
from aum_core.domain.outbound import Item, Outbound, Reason
from aum_core.vault.database import Database, stamp


class LogStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def begin(self, outbound: Outbound, model_size: int) -> int:
        """Record a request as one that may have been sent, and return the entry's id."""
        to, time = outbound.destination, stamp()
        with self._database.transaction():
            entry: int = self._database.value(
                """INSERT INTO disclosures (time, destination, recipient, address, local, task,
                    digest, size, model_size, outcome, form, follows)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
                (
                    *(time, to.name, to.recipient, to.address, to.local, outbound.task.value),
                    *(outbound.digest, outbound.size, model_size, Outcome.MAY_HAVE_BEEN_SENT.value),
                    *(outbound.form.value, outbound.earlier[-1].id if outbound.earlier else None),
                ),
            )
            self._database.query(
                "INSERT INTO disclosure_texts VALUES (?, ?, '', '', ?, ?)",
                (entry, outbound.request, outbound.body, outbound.material),
            )
            for position, item in enumerate(outbound.items):
                wording = self._count(to.recipient, item, time)
                self._database.query(
                    "INSERT INTO disclosed_items VALUES (?, ?, ?, ?, ?)",
                    (entry, position, item.key, wording, item.reason is Reason.ALLOWED_ONCE),
                )
        return entry

    def finish(self, entry: int, outcome: Outcome, draft: str, note: str) -> None:
        with self._database.transaction():
            self._database.query(
                "UPDATE disclosures SET outcome = ? WHERE id = ?", (outcome.value, entry)
            )
            self._database.query(
                "UPDATE disclosure_texts SET draft = ?, note = ? WHERE id = ?", (draft, note, entry)
            )
            if outcome is Outcome.NOT_SENT:
                self._database.query(
                    """UPDATE wordings SET times = times - 1
                    WHERE id IN (SELECT wording FROM disclosed_items WHERE disclosure = ?)""",
                    (entry,),
                )

    def erase(self, entry: int) -> int:
        return self._erase("id = ?", entry)

    def erase_before(self, time: datetime) -> int:
        return self._erase("time < ?", stamp(time))

    def exposure(self, recipient: str) -> Exposure:
        rows = self._database.query(
            """SELECT key, text, request, first_sent, times FROM wordings
            WHERE recipient = ? AND times > 0 ORDER BY key, first_sent""",
            (recipient,),
        )
        items = [
            ExposedItem(
                key,
                tuple(
                    Wording(text, request, datetime.fromisoformat(first_sent), times)
                    for _, text, request, first_sent, times in wordings
                ),
            )
            for key, wordings in groupby(rows, key=lambda row: row[0])
        ]
        return Exposure(recipient, tuple(sorted(items, key=lambda item: item.first_sent)))

    def recipients(self) -> list[str]:
        rows = self._database.query("SELECT DISTINCT recipient FROM wordings WHERE times > 0")
        return [recipient for (recipient,) in rows]

    def _count(self, recipient: str, item: Item, time: str) -> int:
        wording = (recipient, item.key, item.text, item.request)
        wording_id: int = self._database.value(
            """UPDATE wordings SET times = times + 1, first_sent = iif(times, first_sent, ?)
            WHERE (recipient, key, text, request) = (?, ?, ?, ?) RETURNING id""",
            (time, *wording),
        ) or self._database.value(
            """INSERT INTO wordings (recipient, key, text, request, first_sent, times)
            VALUES (?, ?, ?, ?, ?, 1) RETURNING id""",
            (*wording, time),
        )
        return wording_id

    def _erase(self, condition: str, parameter: object) -> int:
        """Delete the text of the matching entries, keep their counts, and say how many."""
        entries = f"""SELECT id FROM disclosures WHERE {condition}
            AND EXISTS (SELECT 1 FROM disclosure_texts WHERE id = disclosures.id)"""
        query = self._database.query
        with self._database.transaction():
            query(
                f"UPDATE disclosed_items SET wording = NULL WHERE disclosure IN ({entries})",
                (parameter,),
            )
            # The digest would let a guess at the text be confirmed.
            query(f"UPDATE disclosures SET digest = '' WHERE id IN ({entries})", (parameter,))
            erased = query(
                f"DELETE FROM disclosure_texts WHERE id IN ({entries}) RETURNING id", (parameter,)
            )
            query(
                """UPDATE wordings SET text = '', request = '' WHERE text != ''
                AND NOT EXISTS (SELECT 1 FROM disclosed_items WHERE wording = wordings.id)"""
            )
        return len(erased)
