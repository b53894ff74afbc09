"""Model downloads. They hold nothing of the user's, so they go on while the vault is locked."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from aum_app.faults import describe
from aum_app.window.background.jobs import Jobs
from aum_core.domain.errors import Cancelled
from aum_core.domain.work import Cancellation, Progress
from aum_core.services.models import EMBEDDER, FINDER, Models


class Downloads(QObject):
    """Runs the downloads, and keeps each one's progress and last error, by the model's name."""

    moved = Signal()
    ended = Signal()

    def __init__(self, models: Models, jobs: Jobs) -> None:
        super().__init__(jobs)
        self.models = models
        self.progress: dict[str, Progress] = {}
        self.errors: dict[str, str] = {}
        self._jobs = jobs
        self._running: dict[str, Cancellation] = {}
        self._arrived: list[str] = []

    def start(self, name: str, folder: Path | None = None) -> None:
        if name in self._running:
            return
        self.errors.pop(name, None)
        self._running[name] = self._jobs.start(
            self,
            partial(self.models.install, name, folder=folder),
            partial(self._arrive, name),
            partial(self._end, name),
            partial(self._move, name),
        )
        self._move(name, Progress(self.tr("Starting"), 0, 0))

    def cancel(self, name: str) -> None:
        if name in self._running:
            self._running[name].cancel()

    def remove(self, name: str) -> None:
        end = partial(self._end, name)
        if name not in self._running:
            self._jobs.write(self, partial(self.models.remove, name), end, end)

    def take_writers(self) -> list[str]:
        """Those that have arrived since this was last asked, to become destinations."""
        arrived, self._arrived = self._arrived, []
        return arrived

    def _move(self, name: str, progress: Progress) -> None:
        self.progress[name] = progress
        self.moved.emit()

    def _arrive(self, name: str, _: Path) -> None:
        if name not in (EMBEDDER, FINDER):
            self._arrived.append(name)
        self._end(name, None)

    def _end(self, name: str, error: BaseException | None) -> None:
        self._running.pop(name, None)
        self.progress.pop(name, None)
        if error and not isinstance(error, Cancelled):
            self.errors[name] = describe(error)
        self.moved.emit()
        self.ended.emit()
