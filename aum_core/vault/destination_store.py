"""Writers and their API keys."""

import json
from dataclasses import replace
from functools import lru_cache

from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.errors import NotFound
from aum_core.vault.database import Database
from aum_core.vault.provider_store import ProviderStore

_OWN_TERMS = ("kind", "url", "model", "local", "preset", "proxy", "allow_http", "allowed")


class DestinationStore:
    """Saves a writer's own terms, and returns it with its provider's terms filled in."""

    def __init__(self, database: Database, providers: ProviderStore) -> None:
        self._database = database
        self._providers = providers
        self._parsed = lru_cache(maxsize=64)(_parsed)

    def all(self) -> list[Destination]:
        with self._database.transaction(write=False):
            return [self._in_force(writer) for writer in self._saved()]

    def find(self, name: str) -> Destination | None:
        """Names are told apart without regard to case."""
        with self._database.transaction(write=False):
            named = (to for to in self._saved() if to.name.casefold() == name.casefold())
            return next(map(self._in_force, named), None)

    def get(self, name: str) -> Destination:
        if found := self.find(name):
            return found
        known = ", ".join(writer.name for writer in self._saved()) or "none yet"
        raise NotFound(f"There is no writer called {name!r} (you have: {known}).")

    def api_key(self, name: str) -> str:
        return (
            self._database.value("SELECT api_key FROM destinations WHERE name = ?", (name,)) or ""
        )

    def add(self, destination: Destination, api_key: str) -> None:
        self._database.query(
            "INSERT INTO destinations (name, json, api_key, hides_by_default) VALUES (?, ?, ?, 1)",
            (destination.name, _serialised(destination), api_key),
        )

    def replace(self, name: str, destination: Destination, api_key: str) -> None:
        self._database.query(
            "UPDATE destinations SET name = ?, json = ?, api_key = ? WHERE name = ?",
            (destination.name, _serialised(destination), api_key, name),
        )

    def set_allowed(self, name: str, allowed: frozenset[str]) -> None:
        self._database.query(
            "UPDATE destinations SET json = json_set(json, '$.allowed', json(?)) WHERE name = ?",
            (json.dumps(sorted(allowed)), name),
        )

    def hide_by_default(self, name: str) -> None:
        self._database.query("UPDATE destinations SET hides_by_default = 1 WHERE name = ?", (name,))

    def remove(self, name: str) -> None:
        self._database.query("DELETE FROM destinations WHERE name = ?", (name,))

    def _saved(self) -> list[Destination]:
        rows = self._database.query(
            "SELECT name, json, hides_by_default FROM destinations ORDER BY id"
        )
        return [self._parsed(*row) for row in rows]

    def _in_force(self, writer: Destination) -> Destination:
        provider = writer.recipient
        limits, chosen = self._providers.limits(provider), self._providers.hiding(provider)
        return replace(
            writer,
            cap=limits.cap,
            word_cap=limits.word_cap,
            denied=limits.denied,
            allowed=writer.allowed - limits.denied,
            hide_details=not writer.local and (writer.hide_details if chosen is None else chosen),
            let_go=self._providers.let_go(provider),
        )


def _serialised(destination: Destination) -> str:
    return json.dumps({term: getattr(destination, term) for term in _OWN_TERMS}, default=sorted)


def _parsed(name: str, text: str, hides_by_default: int) -> Destination:
    terms = json.loads(text)
    terms["kind"] = Kind(terms["kind"])
    terms["allowed"] = frozenset(terms["allowed"])
    return Destination(name=name, hide_details=bool(hides_by_default), **terms)
