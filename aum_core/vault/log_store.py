"""Writing the log, and the exposure totals that are kept in step with it."""

from datetime import datetime
from functools import lru_cache
from itertools import groupby

from aum_core.domain.disclosures import ExposedItem, Exposure, Outcome, Wording
from aum_core.domain.outbound import Item, Outbound, Reason
from aum_core.vault import erasing
from aum_core.vault.database import Database, Row, stamp


class LogStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        # The rows are read every time, so this can never answer for an older state of the vault.
        self._parsed = lru_cache(maxsize=1)(_exposure)

    def begin(self, outbound: Outbound, model_size: int) -> int:
        """Record a request as one that may have been sent, and return the entry's id."""
        to, time = outbound.destination, stamp()
        with self._database.transaction():
            entry: int = self._database.value(
                """INSERT INTO disclosures (time, destination, recipient, address, local, task,
                    digest, size, model_size, outcome, form, follows, masked)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
                (
                    *(time, to.name, to.recipient, to.address, to.local, outbound.task.value),
                    *(outbound.digest, outbound.size, model_size, Outcome.MAY_HAVE_BEEN_SENT.value),
                    *(outbound.form.value, outbound.earlier[-1].id if outbound.earlier else None),
                    bool(outbound.masks),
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
        return erasing.erase_entry(self._database, entry)

    def erase_before(self, time: datetime) -> int:
        return erasing.erase_before(self._database, time)

    def exposure(self, recipient: str) -> Exposure:
        rows = self._database.query(
            """SELECT key, text, request, first_sent, times FROM wordings
            WHERE recipient = ? AND times > 0 ORDER BY key, first_sent""",
            (recipient,),
        )
        return self._parsed(recipient, tuple(rows))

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


def _exposure(recipient: str, rows: tuple[Row, ...]) -> Exposure:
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
