"""What the welcome and unlock screens share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QWidget

from aum_app.widgets.controls import Button, ProgressBar
from aum_app.widgets.layout import Part, centred
from aum_app.widgets.notice import Notice
from aum_app.widgets.text import Label
from aum_app.widgets.theme import icon
from aum_app.window.background.jobs import Jobs
from aum_core.services.access import Access

if TYPE_CHECKING:
    from aum_core.services.session import Session


class EntryScreen(QWidget):
    """The base of the screens shown while no vault is open. Emits `opened` when one is."""

    opened = Signal(object, str)
    """The session, and a recovery code if the vault is new."""
    restored = Signal(str)

    def __init__(self, access: Access, jobs: Jobs) -> None:
        super().__init__()
        self._access = access
        self.notice = Notice()
        self.waiting = Notice()
        """Names a program that waits for the vault to open."""
        self._jobs = jobs
        self._busy = ProgressBar(self.tr("Opening the vault"))

    def _present(self, title: str, lead: str, *parts: Part) -> None:
        logo = QLabel()
        logo.setPixmap(icon("aum").pixmap(52, 52))
        heading = (logo, Label(title, "hero"), Label(lead, "muted"), self.waiting)
        self.setLayout(centred(*heading, 6, *parts, self._busy))

    def _open(self, work: Callable[[], tuple["Session", str]]) -> None:
        if self._busy.isHidden():
            self.notice.clear()
            self._busy.show_share(0, 0)
            self._jobs.write(self, work, lambda result: self.opened.emit(*result), self._failed)

    def _example_button(self) -> Button:
        text = self.tr("Look around with an example person")
        return Button(text, lambda: self._open(lambda: (self._access.open_example(), "")), "link")

    def _restore_button(self) -> Button:
        return Button(self.tr("Restore a backup"), self._restore, "link")

    def _restore(self, backup: Path | None = None) -> None:
        # Imported late, to keep it off the start-up path.
        from aum_app.window.entry.restore import RestoreDialog

        RestoreDialog(self, self._access, self._jobs, self.restored.emit, backup)

    def _failed(self, error: BaseException) -> None:
        self._busy.hide()
        self.notice.fail(error)
        self.setFocus()
