"""Telling the user, while they write a sample, that it will stay on this device."""

from collections.abc import Callable

from PySide6.QtCore import QTimer, SignalInstance

from aum_app import subject_phrases
from aum_app.widgets.notice import Notice
from aum_app.window.background.jobs import Jobs
from aum_core.domain.subjects import Subject

Check = Callable[[], tuple[Subject, ...]]

_TYPING_PAUSE_MS = 250


class SubjectNotice(Notice):
    """Shows while the sample that is being written is on a sensitive subject."""

    def __init__(self, jobs: Jobs, checker: Callable[[], Check], *changes: SignalInstance) -> None:
        """`checker` reads the widgets after any of `changes`, and returns the work to do."""
        super().__init__()
        self._jobs = jobs
        self._checker = checker
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._check)
        for change in changes:
            change.connect(self._wait)

    def _wait(self) -> None:
        self._pause.start()

    def _check(self) -> None:
        self._jobs.read(self, self._checker(), self._show)

    def _show(self, subjects: tuple[Subject, ...]) -> None:
        if subjects:
            way_out = self.tr("You can change that under My model.")
            self.tell(f"{subject_phrases.kept_home(subjects)} {way_out}")
        else:
            self.clear()
