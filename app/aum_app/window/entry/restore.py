"""Restoring a backup from the welcome or unlock screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from aum_app.widgets.controls import Button
from aum_app.widgets.dialogs import Dialog, pick_file
from aum_app.widgets.layout import row
from aum_app.widgets.text import Label, LineEdit
from aum_app.window.background.jobs import Jobs
from aum_core.domain.errors import WrongSecret
from aum_core.domain.upkeep import Restored
from aum_core.services.access import Access


class _OtherSecretNeeded(WrongSecret):
    """Stops the restore before it changes anything, so that the dialog can ask."""


class RestoreDialog(Dialog):
    """Restores a backup, and passes `then` what the user should know about the totals."""

    def __init__(
        self,
        parent: QWidget,
        access: Access,
        jobs: Jobs,
        then: Callable[[str], object],
        backup: Path | None = None,
    ) -> None:
        super().__init__(parent, self.tr("Restore a backup"), self.tr("Check and restore"), 520)
        self._access = access
        self._jobs = jobs
        self._then = then
        self.file = LineEdit(self.tr("Backup file"), self.tr("Backup file"))
        self.file.setText(str(backup or ""))
        secret = self.tr("Its passphrase or recovery code")
        self.secret = LineEdit(secret, secret, secret=True)
        other = self.tr("The passphrase of the vault that is here")
        self.other_secret = LineEdit(other, other, secret=True)
        self.other_secret.hide()
        lead = self.tr(
            "The backup is checked first. A vault that is already on this computer is not "
            "overwritten: it moves, with its backups, to a folder of its own inside {home}."
        ).format(home=access.home)
        self.present(
            Label(lead, "muted"),
            row(self.file, Button(self.tr("Choose…"), self._pick)),
            self.secret,
            self.other_secret,
        )

    def submit(self) -> None:
        other = self.other_secret.text() if self.other_secret.isVisible() else None

        def ask_secret() -> str:
            if other is None:
                raise _OtherSecretNeeded
            return other

        backup, secret = Path(self.file.text()), self.secret.text()
        restore = partial(
            self._access.restore, backup, secret, set_aside=True, ask_secret=ask_secret
        )
        self.working()
        self._jobs.write(self, restore, self._restored, self.failed)

    def failed(self, error: BaseException) -> None:
        if not isinstance(error, _OtherSecretNeeded):
            super().failed(error)
            return
        self.notice.tell(
            self.tr(
                "The vault that is here has another passphrase. Type it, so that what was sent "
                "from that vault still counts, or leave it empty to restore without that."
            )
        )
        self.other_secret.show()
        self.other_secret.setFocus()
        self.confirm.setEnabled(True)

    def _restored(self, result: Restored) -> None:
        self.accept()
        self._then(result.message)

    def _pick(self) -> None:
        kinds = self.tr("AUM backups (*.aumbackup);;All files (*)")
        pick_file(self, self.windowTitle(), kinds, lambda path: self.file.setText(str(path)))
