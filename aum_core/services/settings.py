"""Reading and changing settings."""

from typing import Any

from aum_core.domain.settings import Settings
from aum_core.domain.text import checked_name
from aum_core.vault.settings_store import SettingsStore


class SettingsService:
    """Keeps the `Settings` in the vault. A change is checked before it is stored."""

    def __init__(self, store: SettingsStore) -> None:
        self._store = store

    def load(self) -> Settings:
        return self._store.load()

    def change(self, **changes: Any) -> Settings:
        """Change the named attributes of `Settings`, and leave the others as they are."""
        if "names" in changes:
            names = (checked_name(name, "A name") for name in changes["names"] if name.strip())
            changes["names"] = tuple(dict.fromkeys(names))
        if "own_name" in changes:
            name = changes["own_name"].strip()
            changes["own_name"] = name and checked_name(name, "Your name")
        return self._store.change(**changes)
