"""Keeping what the user is writing, so that no lock or crash loses it."""

from aum_core.domain.saved_work import InterruptedText, SavedWork
from aum_core.vault.saved_work_store import SavedWorkStore


class SavedWorkService:
    """Keeps the request and the draft being written. `place` tells one window from another."""

    def __init__(self, store: SavedWorkStore) -> None:
        self._store = store

    def load(self, place: str = "") -> SavedWork:
        """With an `entry`, the draft is that log entry's `latest`."""
        return self._store.load(place)

    def keep(self, desk: SavedWork, place: str = "") -> None:
        """Does nothing if text has been erased since the work was loaded. Load it again then."""
        self._store.save(place, desk)

    def keep_edit(self, entry: int, text: str) -> None:
        """Keep the user's version of a logged draft, where there is no other work to keep."""
        self._store.keep_edit(entry, text)

    def interrupted(self) -> list[InterruptedText]:
        """Oldest first."""
        return self._store.interrupted()

    def keep_interrupted(self, *texts: InterruptedText) -> None:
        self._store.add_interrupted(texts)

    def drop_interrupted(self, kept: InterruptedText) -> None:
        self._store.drop_interrupted(kept)

    def erasures(self) -> int:
        """How often text has been forgotten or deleted in this vault."""
        return self._store.erasures()
