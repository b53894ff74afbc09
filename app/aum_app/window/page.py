"""What every page does: read from the vault when it is shown, and when what it shows changes."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from aum_app.window.background.jobs import Jobs
from aum_core.domain.changes import Change


class Links(QObject):
    """Requests from a page for something that reaches beyond it."""

    field = Signal(str)
    requests_with = Signal(str, str)
    """An item's key, and a provider or ""."""
    writers = Signal()
    write = Signal()
    learn = Signal()
    learn_from_mail = Signal()
    """Like `learn`, but it starts by asking for the files."""
    voices = Signal(str)
    """The audience whose card to show, or ""."""
    forget = Signal(str)
    delete_everything = Signal()


class Page(QWidget):
    """A view of some parts of the vault."""

    shows = Change.NOTHING
    """The parts whose change makes it read again."""
    keeps_ready = False
    """Whether it reads while hidden, and not on being shown, so as to appear at once."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        jobs.changed.connect(self._refresh_if_shown)

    def refresh(self) -> None:
        """Read what the page shows."""

    def flush(self) -> None:
        """Queue any edit that is still waiting, because the vault is about to lock."""

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self.keeps_ready:
            self.refresh()

    def _refresh_if_shown(self, change: Change) -> None:
        if change & self.shows and (self.keeps_ready or self.isVisible()):
            self.refresh()
