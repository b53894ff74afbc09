"""How the user corrected each draft, and which texts came from a website."""

from collections.abc import Callable, Iterable

from aum_core.domain.cards import Correction
from aum_core.vault.card_store import CardStore
from aum_core.vault.database import Database

TYPED = b""
"""Stands for the fingerprint where the user pasted no answer, but typed the text themselves."""


class CorrectionStore:
    """Each record belongs to a log entry, and goes when that entry's text does."""

    def __init__(self, database: Database, cards: CardStore) -> None:
        self._database = database
        self._cards = cards

    def set(self, entry: int, corrections: Iterable[Correction]) -> None:
        """In place of those that an earlier edit of the same draft showed."""
        with self._database.transaction():
            self._database.query("DELETE FROM corrections WHERE disclosure = ?", (entry,))
            for each in corrections:
                self._database.query(
                    """INSERT OR IGNORE INTO corrections
                    SELECT id, ?, ?, ? FROM disclosure_texts WHERE id = ?""",
                    (each.kind, each.before, each.after, entry),
                )

    def of(self, entry: int) -> list[Correction]:
        rows = self._database.query(
            "SELECT kind, before, after FROM corrections WHERE disclosure = ?", (entry,)
        )
        return [Correction(*row) for row in rows]

    def latest(self, audience: str, most: int) -> dict[int, list[Correction]]:
        """By log entry, for the last `most` of an audience's drafts that have any."""
        found: dict[int, list[Correction]] = {}
        for entry, *correction in self._database.query(
            """SELECT * FROM corrections WHERE disclosure IN (
                SELECT id FROM disclosures AS d
                WHERE audience = (SELECT id FROM audiences WHERE name = ?)
                    AND EXISTS (SELECT 1 FROM corrections WHERE disclosure = d.id)
                ORDER BY id DESC LIMIT ?)""",
            (audience, most),
        ):
            found.setdefault(entry, []).append(Correction(*correction))
        return found

    def remove(self, audience: str, unwanted: Callable[[Correction], bool]) -> None:
        with self._database.transaction():
            for entry, corrections in self.latest(audience, -1).items():
                if any(map(unwanted, corrections)):
                    self.set(entry, [each for each in corrections if not unwanted(each)])

    def forget(self, is_forgotten: Callable[[str], object]) -> None:
        """Erase each correction, and each rule on a card, that has a forgotten phrase."""

        def holds(*phrases: str) -> bool:
            return any(phrase and is_forgotten(phrase) for phrase in phrases)

        query = self._database.query
        with self._database.transaction():
            for phrases in query("SELECT DISTINCT before, after FROM corrections"):
                if holds(*phrases):
                    query("DELETE FROM corrections WHERE before = ? AND after = ?", phrases)
            for card in self._cards.all():
                kept = [r for r in card.rules if not holds(r.correction.before, r.correction.after)]
                if len(kept) < len(card.rules):
                    self._cards.set_rules(card.id, kept)

    def pasted(self, entry: int) -> bytes | None:
        """The answer's fingerprint, or `TYPED`, or `None` if nothing was noted."""
        fingerprint: bytes | None = self._database.value(
            "SELECT fingerprint FROM pasted_answers WHERE disclosure = ?", (entry,)
        )
        return fingerprint

    def set_pasted(self, entry: int, fingerprint: bytes) -> None:
        self._database.query(
            "REPLACE INTO pasted_answers SELECT id, ? FROM disclosure_texts WHERE id = ?",
            (fingerprint, entry),
        )

    def pasted_fingerprints(self) -> frozenset[bytes]:
        rows = self._database.query("SELECT fingerprint FROM pasted_answers")
        return frozenset(fingerprint for (fingerprint,) in rows) - {TYPED}
