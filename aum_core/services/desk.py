"""Keeping what the user is writing, so that no lock or crash loses it."""

from aum_core.domain.desk import Desk
from aum_core.vault.desk_store import DeskStore


class DeskService:
    """`place` tells one window's desk from another's."""

    def __init__(self, store: DeskStore) -> None:
        self._store = store

    def load(self, place: str = "") -> Desk:
        """With an `entry`, the draft is that log entry's `latest`."""
        return self._store.load(place)

    def keep(self, desk: Desk, place: str = "") -> None:
        """Does nothing if text has been erased since the desk was loaded: load it again then."""
        self._store.save(place, desk)

    def erasures(self) -> int:
        return self._store.erasures()
