"""Audiences."""

import json

from aum_core.domain.audiences import Audience
from aum_core.domain.errors import NotFound
from aum_core.vault.database import Database


class AudienceStore:
    """Each audience's name, items and usual writer."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Audience]:
        rows = self._database.query(
            """SELECT a.name, items, ifnull(d.name, '') FROM audiences AS a
            LEFT JOIN destinations AS d ON d.id = a.destination ORDER BY a.id"""
        )
        return [Audience(name, tuple(json.loads(items)), to) for name, items, to in rows]

    def find(self, name: str) -> Audience | None:
        return next((a for a in self.all() if a.name.casefold() == name.casefold()), None)

    def get(self, name: str) -> Audience:
        if found := self.find(name):
            return found
        known = ", ".join(audience.name for audience in self.all()) or "none"
        raise NotFound(f"There is no audience called {name!r} (you have: {known}).")

    def save(self, audience: Audience, replacing: str) -> None:
        self._database.query(
            # REPLACE would delete the row first, and its card with it.
            """INSERT INTO audiences VALUES ((SELECT id FROM audiences WHERE name = ?), ?, ?,
                (SELECT id FROM destinations WHERE name = ?))
            ON CONFLICT (id) DO UPDATE
            SET name = excluded.name, items = excluded.items, destination = excluded.destination""",
            (replacing, audience.name, json.dumps(audience.items), audience.destination),
        )

    def hand_over(self, name: str, heir: str) -> None:
        """Give its people, its messages and its part of the log to another audience."""
        for table in ("people", "messages", "disclosures"):
            self._database.query(
                f"""UPDATE {table} SET audience = (SELECT id FROM audiences WHERE name = ?)
                WHERE audience = (SELECT id FROM audiences WHERE name = ?)""",
                (heir, name),
            )

    def remove(self, name: str) -> None:
        self._database.query("DELETE FROM audiences WHERE name = ?", (name,))
