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
from aum_core.services.access import Access


class RestoreDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        access: Access,
        jobs: Jobs,
        then: Callable[[], object],
        backup: Path | None = None,
    ) -> None:
        super().__init__(parent, self.tr("Restore a backup"), self.tr("Check and restore"), 520)
        self._access = access
        self._jobs = jobs
        self.file = LineEdit(self.tr("Backup file"), self.tr("Backup file"))
        self.file.setText(str(backup or ""))
        secret = self.tr("Its passphrase or recovery code")
        self.secret = LineEdit(secret, secret, secret=True)
        lead = self.tr(
            "The backup is checked first. A vault that is already on this computer is not "
            "overwritten: it moves, with its backups, to a folder of its own inside {home}."
        ).format(home=access.home)
        self.accepted.connect(then)
        self.present(
            Label(lead, "muted"),
            row(self.file, Button(self.tr("Choose…"), self._pick)),
            self.secret,
        )

    def submit(self) -> None:
        restore = partial(
            self._access.restore, Path(self.file.text()), self.secret.text(), set_aside=True
        )
        self.save(self._jobs.write, restore)

    def _pick(self) -> None:
        kinds = self.tr("AUM backups (*.aumbackup);;All files (*)")
        pick_file(self, self.windowTitle(), kinds, lambda path: self.file.setText(str(path)))
