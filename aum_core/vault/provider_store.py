"""What the user has chosen for each provider. All of its writers share it, and it outlasts them."""

import json

from aum_core.domain.destinations import Limits
from aum_core.vault.database import Database


class ProviderStore:
    """A provider's limits, whether details are hidden from it, and those that always go."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def names(self) -> list[str]:
        rows = self._database.query("SELECT name FROM providers UNION SELECT provider FROM let_go")
        return [name for (name,) in rows]

    def all_denied(self) -> frozenset[str]:
        """All that any provider is denied."""
        return frozenset(key for name in self.names() for key in self.limits(name).denied)

    def limits(self, provider: str) -> Limits:
        for cap, word_cap, denied in self._database.query(
            "SELECT cap, word_cap, denied FROM providers WHERE name = ?", (provider,)
        ):
            return Limits(cap, word_cap, frozenset(json.loads(denied)))
        return Limits()

    def set_limits(self, provider: str, limits: Limits) -> None:
        self._database.query(
            """INSERT INTO providers (name, cap, word_cap, denied) VALUES (?1, ?2, ?3, ?4)
            ON CONFLICT DO UPDATE SET (cap, word_cap, denied) = (?2, ?3, ?4)""",
            (provider, limits.cap, limits.word_cap, json.dumps(sorted(limits.denied))),
        )

    def tighten(self, provider: str, limits: Limits) -> None:
        """Apply `limits` wherever they are stricter than the provider's own."""
        with self._database.transaction():
            self.set_limits(provider, self.limits(provider).tightened(limits))

    def hiding(self, provider: str) -> bool | None:
        """`None` until the user chooses."""
        hide = self._database.value(
            "SELECT hide_details FROM providers WHERE name = ?", (provider,)
        )
        return None if hide is None else bool(hide)

    def set_hiding(self, provider: str, hide: bool | None) -> None:
        self._database.query(
            """INSERT INTO providers (name, hide_details) VALUES (?1, ?2)
            ON CONFLICT DO UPDATE SET hide_details = ?2""",
            (provider, hide),
        )

    def let_go(self, provider: str) -> frozenset[str]:
        rows = self._database.query("SELECT text FROM let_go WHERE provider = ?", (provider,))
        return frozenset(text for (text,) in rows)

    def set_let_go(self, provider: str, text: str, let_go: bool) -> None:
        self._database.query(
            "INSERT OR IGNORE INTO let_go VALUES (?, ?)"
            if let_go
            else "DELETE FROM let_go WHERE provider = ? AND text = ?",
            (provider, text.casefold()),
        )
