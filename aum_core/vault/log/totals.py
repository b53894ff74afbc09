"""What each provider has been sent in all. The log keeps these totals in step with itself."""

from datetime import datetime
from functools import lru_cache
from itertools import groupby

from aum_core.domain.disclosures import ExposedItem, Exposure, Wording
from aum_core.domain.outbound import Item
from aum_core.vault.database import Database, Row


class TotalsStore:
    """Each wording of each item that a provider has had, with when it first went and how often."""

    def __init__(self, database: Database) -> None:
        self._database = database
        # The rows are read every time, so this can never answer for an older state of the vault.
        self._parsed = lru_cache(maxsize=1)(_exposure)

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

    def uncount(self, entry: int) -> None:
        """Take back what a log entry added, once it is certain that nothing was sent."""
        self._database.query(
            """UPDATE wordings SET times = times - 1
            WHERE id IN (SELECT wording FROM disclosed_items WHERE disclosure = ?)""",
            (entry,),
        )

    def count(self, recipient: str, item: Item, time: str) -> int:
        """Add one send of an item, and return the id of its wording."""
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
