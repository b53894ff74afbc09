"""What each provider has been sent in all. The log keeps these totals in step with itself."""

import json
from collections import Counter
from datetime import datetime
from functools import lru_cache
from itertools import groupby

from aum_core.domain.cards import CARD_PREFIX
from aum_core.domain.destinations import THIS_DEVICE
from aum_core.domain.details import FindingKind
from aum_core.domain.disclosures import (
    BlindSpot,
    Cause,
    ExposedItem,
    Exposure,
    Outcome,
    OwnWriting,
    Wording,
)
from aum_core.domain.outbound import Item, Outbound
from aum_core.vault.database import Database, Row, stamp


class TotalsStore:
    """Each wording of each item that a provider has had, and how many details went in the clear."""

    def __init__(self, database: Database) -> None:
        self._database = database
        # The rows are read every time, so this can never answer for an older state of the vault.
        self._parsed = lru_cache(maxsize=1)(_items)

    def exposure(self, recipient: str, *, cards: bool = True) -> Exposure:
        """Without `cards` it leaves those out, and its words are too few."""
        query = self._database.query
        with self._database.transaction(write=False):
            wordings = query(
                f"""SELECT key, text, request, first_sent, times, version, words, messages
                FROM wordings WHERE recipient = ? AND (? OR key NOT LIKE '{CARD_PREFIX}%')
                AND times > 0 ORDER BY key, first_sent""",
                (recipient, cards),
            )
            details = query(
                """SELECT kind, count FROM detail_totals WHERE provider = ? AND count > 0
                ORDER BY count DESC, kind""",
                (recipient,),
            )
        items, words = self._parsed(tuple(wordings))
        return Exposure(recipient, items, words, {FindingKind(kind): n for kind, n in details})

    def blind_spots(self, recipient: str) -> list[BlindSpot]:
        """The latest of each cause."""
        rows = self._database.query(
            """SELECT cause, max(until) FROM blind_spots WHERE provider IN (?, '')
            GROUP BY cause ORDER BY 2""",
            (recipient,),
        )
        return [BlindSpot(Cause(cause), datetime.fromisoformat(until)) for cause, until in rows]

    def remote_recipients_of(self, key: str) -> list[str]:
        rows = self._database.query(
            """SELECT DISTINCT recipient FROM wordings
            WHERE key = ? AND times > 0 AND recipient != ?""",
            (key, THIS_DEVICE),
        )
        return [recipient for (recipient,) in rows]

    def card_wordings(self) -> list[tuple[int, str, str, Wording]]:
        """Each wording of any card that has gone anywhere, after its id, provider and key."""
        rows = self._database.query(
            f"""SELECT id, recipient, key, text, request, first_sent, times, version, words,
                messages
            FROM wordings WHERE key LIKE '{CARD_PREFIX}%'"""
        )
        return [(row[0], row[1], row[2], _wording(row[2:])) for row in rows]

    def recipients(self) -> list[str]:
        rows = self._database.query(
            """SELECT recipient FROM wordings WHERE times > 0
            UNION SELECT provider FROM detail_totals WHERE count > 0"""
        )
        return [recipient for (recipient,) in rows]

    def count(self, recipient: str, item: Item, time: str) -> int:
        """Add one send of an item, and return the id of its wording."""
        wording = (recipient, item.key, item.text, item.request)
        wording_id: int = self._database.value(
            """UPDATE wordings SET times = times + 1, first_sent = iif(times, first_sent, ?)
            WHERE (recipient, key, text, request) = (?, ?, ?, ?) RETURNING id""",
            (time, *wording),
        ) or self._database.value(
            """INSERT INTO wordings
                (recipient, key, text, request, first_sent, times, version, words, messages)
            VALUES (?, ?, ?, ?, ?, 1, ?, ?, ?) RETURNING id""",
            (*wording, time, *self._version_and_words(recipient, item, time), _messages(item)),
        )
        return wording_id

    def count_details(self, outbound: Outbound, time: str) -> None:
        """Add the details that go in the clear, but none that an earlier turn gave the provider."""
        provider = outbound.destination.recipient
        repeated = {
            detail.text.casefold()
            for turn in outbound.earlier
            if turn.recipient == provider and turn.outcome is not Outcome.NOT_SENT
            for detail in turn.in_clear
        }
        kinds = {detail.text.casefold(): detail.kind for detail in outbound.in_clear}
        for kind, count in Counter(kinds[text] for text in kinds.keys() - repeated).items():
            self._database.query(
                "INSERT INTO detail_counts VALUES (?, ?, ?, ?)", (provider, time, kind.value, count)
            )

    def uncount(self, entry: int) -> None:
        """Take back what a log entry added, once it is certain that nothing was sent."""
        self._database.query(
            """UPDATE wordings SET times = times - 1
            WHERE id IN (SELECT wording FROM disclosed_items WHERE disclosure = ?)""",
            (entry,),
        )
        self._database.query(
            """DELETE FROM detail_counts
            WHERE (provider, time) = (SELECT recipient, time FROM disclosures WHERE id = ?)""",
            (entry,),
        )

    def add_blind_spot(self, cause: Cause) -> None:
        """Record that what any provider was sent up to this moment may not all be counted."""
        self._database.query("INSERT INTO blind_spots VALUES ('', ?, ?)", (cause.value, stamp()))

    def _version_and_words(self, recipient: str, item: Item, time: str) -> tuple[str, int]:
        writing = OwnWriting.of(item.source, item.text if item.edited else None)
        if writing is None:
            return "", 0
        if known := self.exposure(recipient).wording_of(writing):
            return known.version, known.words
        return writing.version or f"{item.key}@{time}", writing.words


def _messages(item: Item) -> str:
    return json.dumps([(each.version, each.words) for each in item.writings if item.is_card])


def _wording(row: Row) -> Wording:
    _, text, request, first_sent, times, version, words, messages = row
    on_card = tuple(map(tuple, json.loads(messages)))
    return Wording(
        text, request, datetime.fromisoformat(first_sent), times, version, words, on_card
    )


def _items(rows: tuple[Row, ...]) -> tuple[tuple[ExposedItem, ...], int]:
    """The items in the order first sent, and the words in all the different writings."""
    items = [
        ExposedItem(key, tuple(map(_wording, wordings)))
        for key, wordings in groupby(rows, key=lambda row: row[0])
    ]
    lengths = {
        version: words
        for item in items
        for wording in item.wordings
        for version, words in wording.messages or [(wording.version, wording.words)]
    }
    return tuple(sorted(items, key=lambda item: item.first_sent)), sum(lengths.values())
