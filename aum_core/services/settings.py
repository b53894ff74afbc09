"""Reading and changing settings."""

from typing import Any

from aum_core.domain import limits
from aum_core.domain.settings import Settings
from aum_core.domain.text import checked_text
from aum_core.vault.settings_store import SettingsStore


class SettingsService:
    def __init__(self, store: SettingsStore) -> None:
        self._store = store

    def load(self) -> Settings:
        return self._store.load()

    def change(self, **changes: Any) -> Settings:
        """Change the named attributes of `Settings`, and leave the others as they are."""
        if "names" in changes:
            names = (" ".join(name.split()) for name in changes["names"] if name.strip())
            unique = dict.fromkeys(checked_text(n, "A name", limits.NAME_CHARS) for n in names)
            changes["names"] = tuple(unique)
        return self._store.change(**changes)
