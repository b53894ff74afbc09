"""Destinations and their API keys."""

import json
from dataclasses import asdict
from functools import lru_cache

from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.errors import NotFound
from aum_core.vault.database import Database


class DestinationStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._parsed = lru_cache(maxsize=64)(_parsed)

    def all(self) -> list[Destination]:
        rows = self._database.query("SELECT name, json FROM destinations ORDER BY id")
        return [self._parsed(name, text) for name, text in rows]

    def find(self, name: str) -> Destination | None:
        """Names are told apart without regard to case."""
        return next((d for d in self.all() if d.name.casefold() == name.casefold()), None)

    def get(self, name: str) -> Destination:
        if found := self.find(name):
            return found
        known = ", ".join(destination.name for destination in self.all()) or "none yet"
        raise NotFound(f"There is no destination called {name!r} (you have: {known}).")

    def api_key(self, name: str) -> str:
        return (
            self._database.value("SELECT api_key FROM destinations WHERE name = ?", (name,)) or ""
        )

    def add(self, destination: Destination, api_key: str) -> None:
        self._database.query(
            "INSERT INTO destinations (name, json, api_key) VALUES (?, ?, ?)",
            (destination.name, _serialised(destination), api_key),
        )

    def replace(self, name: str, destination: Destination, api_key: str) -> None:
        self._database.query(
            "UPDATE destinations SET name = ?, json = ?, api_key = ? WHERE name = ?",
            (destination.name, _serialised(destination), api_key, name),
        )

    def remove(self, name: str) -> None:
        self._database.query("DELETE FROM destinations WHERE name = ?", (name,))


def _serialised(destination: Destination) -> str:
    terms = asdict(destination)
    del terms["name"]
    return json.dumps(terms, default=sorted)


def _parsed(name: str, text: str) -> Destination:
    terms = json.loads(text)
    terms["kind"] = Kind(terms["kind"])
    terms["allowed"] = frozenset(terms["allowed"])
    terms["denied"] = frozenset(terms["denied"])
    return Destination(name=name, **terms)
