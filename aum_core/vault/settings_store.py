"""Settings, a row each, so that two programs changing different ones lose neither."""

import json
from dataclasses import replace
from typing import Any

from aum_core.domain.settings import Settings
from aum_core.vault.database import Database

_TYPES = {name: type(default) for name, default in vars(Settings()).items()}


class SettingsStore:
    """The user's settings. One that was never changed has no row."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def load(self) -> Settings:
        rows = self._database.query("SELECT name, json FROM settings")
        stored: dict[str, Any] = {
            name: _TYPES[name](json.loads(text)) for name, text in rows if name in _TYPES
        }
        return Settings(**stored)

    def change(self, **changes: Any) -> Settings:
        with self._database.transaction():
            typed = {name: _TYPES[name](value) for name, value in changes.items()}
            changed = replace(self.load(), **typed)
            for name, value in typed.items():
                self._database.query(
                    "INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value))
                )
        return changed
