"""All background work.

Quick work on the vault goes down one lane, in order. Long work gets a thread of its own. Either
way the callbacks run on the window's thread, and not at all once their owner or the jobs are gone.
"""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from aum_app.faults import describe
from aum_core.domain.errors import Cancelled, VaultError
from aum_core.domain.work import Cancellation, ignore

_T = TypeVar("_T")
OnFailure = Callable[[BaseException], object]
Report = Callable[[Any], None]


class Jobs(QObject):
    changed = Signal()
    """Something in the vault is different now."""
    failed = Signal(object)
    """Work failed, and whoever started it named no place to say so."""
    _arrived = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._lane = ThreadPoolExecutor(1, "vault")
        self._long: set[Cancellation] = set()
        self._unheard: list[BaseException] = []
        self._pending = 0
        self._closed = False
        self._arrived.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return self._pending == 0

    def read(
        self,
        owner: QObject,
        work: Callable[[], _T],
        done: Callable[[_T], object] = ignore,
        failed: OnFailure | None = None,
    ) -> None:
        if not self._closed:
            self._lane.submit(self._job(owner, work, done, failed))

    def write(
        self,
        owner: QObject,
        work: Callable[[], _T],
        done: Callable[[_T], object] = ignore,
        failed: OnFailure | None = None,
        *,
        quiet: bool = False,
    ) -> None:
        """Like `read`, and then emits `changed`, unless no other page could show the change."""

        def save() -> _T:
            try:
                return work()
            except Exception as error:
                self._unheard.append(error)
                raise

        def heard(error: BaseException) -> None:
            self._unheard.remove(error)
            (failed or self.failed.emit)(error)

        if not self._closed:
            self._lane.submit(
                self._job(owner, save, done, heard, None if quiet else self.changed.emit)
            )

    def start(
        self,
        owner: QObject,
        work: Callable[[Report, Cancellation], _T],
        done: Callable[[_T], object],
        failed: OnFailure | None = None,
        progress: Report = ignore,
    ) -> Cancellation:
        """Run long work. What it passes to its first argument arrives at `progress`."""
        cancellation = Cancellation()
        if self._closed:
            return cancellation
        self._long.add(cancellation)

        def report(value: object) -> None:
            self._post(owner, partial(progress, value))

        job = self._job(
            owner,
            partial(work, report, cancellation),
            done,
            failed,
            partial(self._long.discard, cancellation),
        )
        threading.Thread(target=job, daemon=True).start()
        return cancellation

    def close(self, last: Callable[[], object]) -> Callable[[], object]:
        """Cancel long work and drop all results. Queued edits are still saved, then `last` runs.

        Returns a function that waits for all that, and raises if an edit could not be saved.
        """
        self._closed = True
        for cancellation in self._long:
            cancellation.cancel()
        finished = self._lane.submit(last)
        self._lane.shutdown(wait=False)
        unheard, lost = self._unheard, self.tr("Your last edit was not saved. {cause}")

        def wait() -> None:
            finished.result()
            if unheard:
                raise VaultError(lost.format(cause=describe(unheard[-1])))

        return wait

    def _job(
        self,
        owner: QObject,
        work: Callable[[], _T],
        done: Callable[[_T], object],
        failed: OnFailure | None,
        after: Callable[[], object] | None = None,
    ) -> Callable[[], None]:
        self._pending += 1

        def finish(callback: Callable[[], object], fault: BaseException | None) -> None:
            self._pending -= 1
            if isValid(owner):
                callback()
            elif fault and not isinstance(fault, Cancelled):
                self.failed.emit(fault)
            if after:
                after()

        def run() -> None:
            try:
                outcome = partial(finish, partial(done, work()), None)
            except Exception as error:
                outcome = partial(finish, partial(failed or self.failed.emit, error), error)
            self._post(self, outcome)

        return run

    def _post(self, owner: QObject, callback: Callable[[], object]) -> None:
        if not self._closed:
            # The window may be tearing this object down at this very moment.
            with suppress(RuntimeError):
                self._arrived.emit((owner, callback))

    def _deliver(self, arrival: tuple[QObject, Callable[[], object]]) -> None:
        owner, callback = arrival
        if not self._closed and isValid(owner):
            callback()
