"""The screen of a locked vault."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPaintEvent

from aum_app.faults import describe
from aum_app.widgets.controls import Button
from aum_app.widgets.dialogs import Dialog
from aum_app.widgets.layout import STRETCH, row
from aum_app.widgets.text import Label, LineEdit
from aum_app.window.background.jobs import Jobs
from aum_app.window.entry.screen import EntryScreen
from aum_core.domain.errors import VaultDamaged
from aum_core.services.access import Access

if TYPE_CHECKING:
    from aum_core.domain.upkeep import Diagnosis
    from aum_core.services.session import Session


class UnlockScreen(EntryScreen):
    """Opens the vault by passphrase, system keyring or recovery code."""

    def __init__(self, access: Access, jobs: Jobs, *, try_keyring: bool) -> None:
        """`try_keyring` is false after a lock, or the keyring would unlock the vault at once."""
        super().__init__(access, jobs)
        self._try_keyring = try_keyring
        self.passphrase = LineEdit(self.tr("Passphrase"), self.tr("Passphrase"), secret=True)
        self.passphrase.returnPressed.connect(self._unlock)
        self._keyring = Button(self.tr("Unlock with the system keyring"), self._ask_keyring)
        forgot = Button(self.tr("I forgot my passphrase"), self._recover, "link")
        self._present(
            self.tr("Your vault is locked"),
            self.tr("Enter your passphrase to go on writing."),
            self.passphrase,
            self.notice,
            Button(self.tr("Unlock"), self._unlock, "primary"),
            self._keyring,
            row(forgot, STRETCH, self._restore_button()),
            row(STRETCH, self._example_button(), STRETCH),
        )
        self._keyring.hide()
        self.setFocusProxy(self.passphrase)
        self._painted = False

    def paintEvent(self, event: QPaintEvent) -> None:
        """Asking about the keyring loads the vault's libraries, so it waits for the first paint."""
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self._look_for_keyring)

    def _look_for_keyring(self) -> None:
        self._jobs.read(self, self._access.uses_keyring, self._offer_keyring, self._failed)

    def _unlock(self) -> None:
        passphrase = self.passphrase.text()
        self.passphrase.selectAll()
        self._open(lambda: (self._access.unlock(passphrase), ""))

    def _failed(self, error: BaseException) -> None:
        super()._failed(error)
        if isinstance(error, VaultDamaged) and (passphrase := self.passphrase.text()):
            self._jobs.read(self, lambda: self._access.check(passphrase), self._offer_backup)

    def _offer_backup(self, found: "Diagnosis") -> None:
        # Imported late, to keep most of the domain off the start-up path.
        from aum_app import phrases

        if good := found.last_good_backup:
            text = self.tr("{cause} The last good backup is from {time}.")
            self.notice.tell(
                text.format(cause=found.message, time=phrases.moment(good.made)),
                "error",
                self.tr("Restore it"),
                lambda: self._restore(good.path),
            )

    def _offer_keyring(self, possible: bool) -> None:
        self._keyring.setVisible(possible)
        if possible and self._try_keyring:
            self._ask_keyring()

    def _ask_keyring(self) -> None:
        """Ask on a separate thread, so that the passphrase still works if the keyring is slow."""
        self._jobs.start(
            self,
            lambda *_: self._access.unlock_with_keyring(),
            lambda session: self.opened.emit(session, ""),
            lambda error: self.notice.tell(
                self.tr("{cause} Use your passphrase.").format(cause=describe(error)), "warning"
            ),
        )

    def _recover(self) -> None:
        RecoveryDialog(self, self._access, self._jobs)


class RecoveryDialog(Dialog):
    """Takes the recovery code and a new passphrase, and opens the vault."""

    def __init__(self, screen: EntryScreen, access: Access, jobs: Jobs) -> None:
        from aum_app.window.entry.new_passphrase import NewPassphrase

        super().__init__(screen, self.tr("Use your recovery code"), self.tr("Unlock"))
        self._screen, self._access, self._jobs = screen, access, jobs
        self.code = LineEdit(self.tr("Recovery code"), "XXXX-XXXX-XXXX-XXXX-XXXX-XXXX-XXXX-XXXX")
        self.passphrase = NewPassphrase(jobs)
        self.passphrase.entered.connect(self.submit)
        lead = self.tr("Enter the code that you saved, and choose a new passphrase.")
        self.present(Label(lead, "muted"), self.code, self.passphrase)

    def submit(self) -> None:
        if problem := self.passphrase.problem():
            self.notice.tell(problem, "error")
            return
        code, passphrase = self.code.text(), self.passphrase.value()
        self.working()
        self._jobs.write(
            self, lambda: self._access.recover(code, passphrase), self._done, self.failed
        )

    def _done(self, session: "Session") -> None:
        self.accept()
        self._screen.opened.emit(session, "")
