"""Watch an open vault: for changes made by the command line, and for the moment to lock it."""

from PySide6.QtCore import QObject, QTimer, Signal

from aum_app.window.background.jobs import Jobs
from aum_app.window.desktop.auto_lock import AutoLock
from aum_core.domain.changes import Change
from aum_core.domain.errors import VaultLocked
from aum_core.domain.settings import Settings
from aum_core.services.session import Session

_POLL_MS = 1000


class VaultWatch(QObject):
    """Asks for changes once a second, and says when the vault should lock."""

    lock_due = Signal()

    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._session = session
        self._jobs = jobs
        self.auto_lock = AutoLock(self)
        self.auto_lock.due.connect(self.lock_due)
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(lambda: jobs.look_for_changes(self._failed))
        self._poll.start()
        jobs.changed.connect(self._vault_changed)
        self._vault_changed(Change.SETTINGS)

    def _vault_changed(self, change: Change) -> None:
        if change & Change.SETTINGS:
            self._jobs.read(self, self._session.settings.load, self._apply, self._failed)

    def _apply(self, settings: Settings) -> None:
        self.auto_lock.idle_minutes = settings.idle_minutes

    def _failed(self, error: BaseException) -> None:
        """Lock if another program has changed the key. Other faults show where the user works."""
        if isinstance(error, VaultLocked):
            self.lock_due.emit()
