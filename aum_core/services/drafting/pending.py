"""Previews that are waiting for the user to say yes."""

import itertools
import threading
from dataclasses import dataclass

from aum_core.domain.errors import ApprovalVoid
from aum_core.domain.origins import PreviewOrigin as PreviewOrigin
from aum_core.domain.outbound import Preview


@dataclass(frozen=True)
class PendingPreview:
    """A preview that has been neither approved nor withdrawn. No id is used twice in a session."""

    id: int
    origin: PreviewOrigin
    preview: Preview


class PendingPreviews:
    """All the pending previews of a session. Any thread may use it. Locking withdraws them all."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._ids = itertools.count(1)
        self._waiting: dict[int, PendingPreview] = {}

    def all(self) -> list[PendingPreview]:
        """Oldest first."""
        with self._lock:
            return list(self._waiting.values())

    def add(self, preview: Preview, origin: PreviewOrigin) -> PendingPreview:
        with self._lock:
            pending = PendingPreview(next(self._ids), origin, preview)
            self._waiting[pending.id] = pending
        return pending

    def take(self, preview_id: int, origin: PreviewOrigin) -> PendingPreview:
        """Remove a preview in order to approve it, so that it cannot be approved twice."""
        with self._lock:
            if preview_id in self._waiting and self._waiting[preview_id].origin is origin:
                return self._waiting.pop(preview_id)
        raise ApprovalVoid("That preview is out of date, so nothing was sent. Check the new one.")

    def withdraw(self, preview_id: int) -> None:
        with self._lock:
            self._waiting.pop(preview_id, None)

    def withdraw_all(self) -> None:
        with self._lock:
            self._waiting.clear()
