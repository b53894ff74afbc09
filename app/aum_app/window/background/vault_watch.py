"""Watch an open vault: for changes made by the command line, and for the moment to lock it."""

from PySide6.QtCore import QObject, QTimer, Signal

from aum_app.window.background.jobs import Jobs
from aum_app.window.desktop.auto_lock import AutoLock
from aum_core.domain.errors import VaultLocked
from aum_core.domain.settings import Settings
from aum_core.services.session import Session

_POLL_MS = 1000


class VaultWatch(QObject):
    lock_due = Signal()

    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._session = session
        self._jobs = jobs
        self._version: int | None = None
        self.auto_lock = AutoLock(self)
        self.auto_lock.due.connect(self.lock_due)
        self._poll = QTimer(self, singleShot=True, interval=_POLL_MS)
        self._poll.timeout.connect(self._look)
        jobs.changed.connect(self._read_settings)
        self._read_settings()
        self._look()

    def _read_settings(self) -> None:
        self._jobs.read(self, self._session.settings.load, self._apply, self._failed)

    def _apply(self, settings: Settings) -> None:
        self.auto_lock.idle_minutes = settings.idle_minutes

    def _look(self) -> None:
        self._jobs.read(self, self._session.version, self._compare, self._failed)

    def _compare(self, version: int) -> None:
        if self._version not in (None, version):
            self._jobs.changed.emit()
        self._version = version
        self._poll.start()

    def _failed(self, error: BaseException) -> None:
        """Another program has changed the key. Other faults show where the user is working."""
        if isinstance(error, VaultLocked):
            self.lock_due.emit()
        self._poll.start()
