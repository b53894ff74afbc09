"""Long work, where the user waits for it."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from aum_app.widgets.controls import Button, ProgressBar
from aum_app.widgets.layout import column, row
from aum_app.widgets.notice import Notice
from aum_app.widgets.text import Label
from aum_app.window.background.jobs import Jobs, Report
from aum_core.domain.errors import Cancelled
from aum_core.domain.work import Cancellation, Progress, ignore

_T = TypeVar("_T")


class WorkBar(QWidget):
    """Runs one job at a time, with its stage, its progress and a way to stop it."""

    def __init__(self, jobs: Jobs, notice: Notice, *held: QWidget) -> None:
        """A failure is told in `notice`. The `held` widgets are disabled while a job runs."""
        super().__init__()
        self._jobs = jobs
        self._notice = notice
        self._held = held
        self._running = Cancellation()
        self._stage = Label("", "muted")
        self._bar = ProgressBar(self.tr("Progress"))
        self._stop = Button(self.tr("Stop"), self.stop)
        words = column(self._stage, self._bar, gap=6)
        self.setLayout(row(words, self._stop, gap=14, grow=words))
        self.hide()

    @property
    def stopped(self) -> bool:
        return self._running.requested

    def run(
        self,
        stage: str,
        work: Callable[[Report, Cancellation], _T],
        done: Callable[[_T], object] = ignore,
        unfinished: Callable[[], object] = lambda: None,
        *,
        stoppable: bool = True,
    ) -> None:
        """`unfinished` is called in place of `done` if the work fails or is stopped."""
        focused = self.window().focusWidget()

        def end(then: Callable[[_T], object], result: _T) -> None:
            self._hold(False)
            if focused and isValid(focused) and focused.isVisible():
                focused.setFocus()
            then(result)

        def fail(error: object) -> None:
            unfinished()
            if isinstance(error, Exception) and not isinstance(error, Cancelled):
                self._notice.fail(error)

        self._notice.clear()
        self._running = self._jobs.start(
            self, work, partial(end, done), partial(end, fail), self._advance
        )
        self._advance(Progress(stage, 0, 0))
        self._stop.setVisible(stoppable)
        self._stop.setEnabled(True)
        self._hold(True)
        if stoppable:
            self._stop.setFocus()

    def stop(self) -> None:
        self._running.cancel()
        self._stop.setEnabled(False)
        self._stage.setText(self.tr("Stopping…"))
        self._bar.show_share(0, 0)

    def _hold(self, working: bool) -> None:
        self.setVisible(working)
        for widget in self._held:
            widget.setEnabled(not working)

    def _advance(self, progress: Progress) -> None:
        if not self._running.requested:
            self._stage.setText(f"{progress.stage}…")
            self._bar.show_share(progress.done, progress.total)
