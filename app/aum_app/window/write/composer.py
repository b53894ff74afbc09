"""The parts of writing, wired together. The Write page and the quick window arrange them."""

from dataclasses import replace

from PySide6.QtGui import QTextCursor

from aum_app.window.clipboard import Clipboard
from aum_app.window.downloads import Downloads
from aum_app.window.jobs import Jobs
from aum_app.window.page import Links, Page
from aum_app.window.write.coach import Coach
from aum_app.window.write.draft_pane import DraftPane
from aum_app.window.write.presenter import WritePresenter
from aum_app.window.write.preview_panel import PreviewPanel
from aum_app.window.write.readiness import Readiness
from aum_app.window.write.request_pane import RequestPane
from aum_app.window.write.sender import Sender
from aum_core.domain.upkeep import Desk
from aum_core.services.session import Session


class Composer(Page):
    def __init__(
        self,
        session: Session,
        jobs: Jobs,
        links: Links,
        downloads: Downloads,
        clipboard: Clipboard,
        *,
        compact: bool,
    ) -> None:
        super().__init__(jobs)
        self._session = session
        self._restored = False
        self.request = RequestPane(compact=compact)
        self.draft = DraftPane(clipboard)
        self.preview = PreviewPanel(Readiness(downloads, links), compact=compact)
        self.coach = Coach(self.draft, session, jobs)
        sender = Sender(self, session.drafting, jobs, self.draft, clipboard)
        self.presenter = WritePresenter(self, session, jobs, self.request, self.preview, sender)
        sender.finished.connect(self.coach.ask)
        self.coach.asked.connect(self.presenter.withdraw_offer)
        self.preview.atom.chosen.connect(links.field)
        self.setFocusProxy(self.request.text)
        self.restore()

    def refresh(self) -> None:
        self.presenter.reload()

    def restore(self) -> None:
        """Show what was here when the vault was last locked."""
        self._restored = False
        self._jobs.read(self, self._session.drafting.desk, self._restore)

    def flush(self) -> None:
        self.coach.note_edit()
        if self._restored:
            drafting, parts = self._session.drafting, self._desk_parts()
            self._jobs.write(self, lambda: drafting.keep_desk(replace(drafting.desk(), **parts)))

    def _desk_parts(self) -> dict[str, str]:
        raise NotImplementedError

    def _show_desk(self, desk: Desk) -> None:
        raise NotImplementedError

    def _restore(self, desk: Desk) -> None:
        self._restored = True
        self.draft.clear()
        self._show_desk(desk)
        self.request.text.moveCursor(QTextCursor.MoveOperation.End)
        self.presenter.undo()
