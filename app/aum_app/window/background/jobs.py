"""All background work.

Quick work on the vault goes down one lane, in order, and previews down another, so that a slow one
never holds up a save. Long work gets a thread of its own. Callbacks always run on the window's
thread, and not at all once their owner or the jobs are gone.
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
from aum_core import diagnostics
from aum_core.domain.changes import Change
from aum_core.domain.errors import Cancelled, VaultError
from aum_core.domain.work import Cancellation, ignore

_T = TypeVar("_T")
OnFailure = Callable[[BaseException], object]
Report = Callable[[Any], None]


class Jobs(QObject):
    """Runs work off the window's thread, and says what that work changed in the vault."""

    changed = Signal(object)
    """The `Change` that some work made."""
    failed = Signal(object)
    """Work failed, and whoever started it named no place to say so."""
    _arrived = Signal(object)

    def __init__(
        self, parent: QObject, take_changes: Callable[[], Change] = lambda: Change.NOTHING
    ) -> None:
        super().__init__(parent)
        self._take_changes = take_changes
        self._previews = ThreadPoolExecutor(1, "previews")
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
        """For work that changes nothing, in the vault or anywhere else."""
        if not self._closed:
            self._lane.submit(self._job(owner, work, done, failed))

    def preview(
        self,
        owner: QObject,
        work: Callable[[], _T],
        done: Callable[[_T], object],
        failed: OnFailure,
    ) -> None:
        """For work that runs the models on this device."""
        if not self._closed:
            self._previews.submit(self._job(owner, work, done, failed))

    def write(
        self,
        owner: QObject,
        work: Callable[[], _T],
        done: Callable[[_T], object] = ignore,
        failed: OnFailure | None = None,
    ) -> None:
        """For work that changes something. It is done even if the vault is about to lock."""

        def save() -> _T:
            try:
                return work()
            except Exception as error:
                self._unheard.append(error)
                raise

        def heard(error: BaseException) -> None:
            self._unheard.remove(error)
            (failed or self.failed.emit)(error)
            # Some control may be showing a choice that was not stored.
            self.changed.emit(Change.EVERYTHING)

        if not self._closed:
            self._lane.submit(self._job(owner, save, done, heard, self._announce_changes))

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

        def after() -> None:
            self._long.discard(cancellation)
            self._announce_changes()

        job = self._job(owner, partial(work, report, cancellation), done, failed, after)
        threading.Thread(target=job, daemon=True).start()
        return cancellation

    def look_for_changes(self, failed: OnFailure) -> None:
        """Emit `changed` if anything has. This follows all work that may write."""
        self.read(self, self._take_changes, self._emit, failed)

    def close(self, last: Callable[[], object]) -> Callable[[], object]:
        """Cancel long work and drop all results. Queued edits are still saved, then `last` runs.

        Returns a function that waits for all that, and raises if an edit could not be saved.
        """
        self._closed = True
        for cancellation in self._long:
            cancellation.cancel()
        finished = self._lane.submit(last)
        self._lane.shutdown(wait=False)
        self._previews.shutdown(wait=False, cancel_futures=True)
        unheard, lost = self._unheard, self.tr("Your last edit was not saved. {cause}")

        def wait() -> None:
            finished.result()
            if unheard:
                raise VaultError(lost.format(cause=describe(unheard[-1])))

        return wait

    def _announce_changes(self) -> None:
        self.look_for_changes(failed=ignore)

    def _emit(self, change: Change) -> None:
        if change:
            self.changed.emit(change)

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
                diagnostics.error(error)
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
