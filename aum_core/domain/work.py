"""What long work shares with whoever waits for it: progress one way, cancellation the other."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from aum_core.domain.errors import Cancelled


@dataclass(frozen=True)
class Progress:
    """How far long work has got in its current stage. A `total` of 0 means that it is unknown."""

    stage: str
    done: int
    total: int


OnProgress = Callable[[Progress], None]


def ignore(_: object) -> None:
    """A callback that does nothing, for callers that want no updates."""


class Cancellation:
    """A request to stop, made from any thread."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._requested = False
        self._interrupts: list[Callable[[], None]] = []

    @property
    def requested(self) -> bool:
        return self._requested

    def cancel(self) -> None:
        with self._lock:
            if not self._requested:
                self._requested = True
                for interrupt in self._interrupts:
                    interrupt()

    def check(self) -> None:
        if self._requested:
            raise Cancelled

    @contextmanager
    def interrupting(self, interrupt: Callable[[], None]) -> Iterator[None]:
        """Call `interrupt`, which must not block, if cancelled before the block ends."""
        with self._lock:
            self._interrupts.append(interrupt)
            if self._requested:
                interrupt()
        try:
            yield
        finally:
            with self._lock:
                self._interrupts.remove(interrupt)
