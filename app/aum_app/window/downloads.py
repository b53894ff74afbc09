"""Model downloads. They belong to the workspace, so they go on while the user changes page."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from aum_app.faults import describe
from aum_app.window.jobs import Jobs, Report
from aum_core.domain.errors import Cancelled
from aum_core.domain.work import Cancellation, Progress
from aum_core.services.destinations import DestinationService
from aum_core.services.models import EMBEDDER, Models


class Downloads(QObject):
    moved = Signal()

    def __init__(self, models: Models, destinations: DestinationService, jobs: Jobs) -> None:
        super().__init__(jobs)
        self.models = models
        self.progress: dict[str, Progress] = {}
        self.errors: dict[str, str] = {}
        self._destinations = destinations
        self._jobs = jobs
        self._running: dict[str, Cancellation] = {}

    def start(self, name: str, folder: Path | None = None) -> None:
        """A writer becomes a destination as soon as it has arrived."""
        if name in self._running:
            return

        def install(report: Report, cancellation: Cancellation) -> None:
            self.models.install(name, report, cancellation, folder)
            if name != EMBEDDER:
                self._destinations.add_writer(name)

        self.errors.pop(name, None)
        self._running[name] = self._jobs.start(
            self,
            install,
            partial(self._end, name),
            partial(self._end, name),
            partial(self._move, name),
        )
        self._move(name, Progress(self.tr("Starting"), 0, 0))

    def remove(self, name: str) -> None:
        self._jobs.write(self, partial(self.models.remove, name), lambda _: self.moved.emit())

    def cancel(self, name: str) -> None:
        if name in self._running:
            self._running[name].cancel()

    def _move(self, name: str, progress: Progress) -> None:
        self.progress[name] = progress
        self.moved.emit()

    def _end(self, name: str, error: BaseException | None) -> None:
        del self._running[name], self.progress[name]
        if error and not isinstance(error, Cancelled):
            self.errors[name] = describe(error)
        self.moved.emit()
        self._jobs.changed.emit()
