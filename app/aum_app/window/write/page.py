"""The request and the draft on one side, and what will be sent on the other."""

from PySide6.QtGui import QTextCursor

from aum_app.widgets.layout import PAGE_MARGIN, column, row
from aum_app.window.clipboard import Clipboard
from aum_app.window.downloads import Downloads
from aum_app.window.jobs import Jobs
from aum_app.window.page import Links, Page
from aum_app.window.write.draft_pane import DraftPane
from aum_app.window.write.presenter import WritePresenter
from aum_app.window.write.preview_panel import PreviewPanel
from aum_app.window.write.readiness import Readiness
from aum_app.window.write.request_pane import RequestPane
from aum_app.window.write.sender import Sender
from aum_core.domain.upkeep import Desk
from aum_core.services.session import Session


class WritePage(Page):
    def __init__(
        self, session: Session, jobs: Jobs, links: Links, downloads: Downloads, clipboard: Clipboard
    ) -> None:
        super().__init__(jobs)
        self.request = RequestPane()
        self.draft = DraftPane(clipboard)
        self.preview = PreviewPanel(Readiness(downloads, links))
        sender = Sender(self, session.drafting, jobs, self.draft, clipboard)
        self.presenter = WritePresenter(self, session, jobs, self.request, self.preview, sender)
        self.preview.atom.chosen.connect(links.field)
        left = column(self.request, self.draft, gap=14, grow=self.draft)
        layout = row(left, self.preview, gap=18, margin=PAGE_MARGIN)
        layout.setStretch(0, 10)
        layout.setStretch(1, 9)
        self.setLayout(layout)
        self.setFocusProxy(self.request.text)
        self._drafting = session.drafting
        self._restored = False
        self.restore()

    def flush(self) -> None:
        if self._restored:
            desk = Desk(self.request.text.value(), self.draft.text.value())
            self._jobs.write(self, lambda: self._drafting.keep_desk(desk))

    def restore(self) -> None:
        self._restored = False
        self._jobs.read(self, self._drafting.desk, self._show_desk)

    def _show_desk(self, desk: Desk) -> None:
        self._restored = True
        if desk.request:
            self.request.text.set_value(desk.request)
            self.request.text.moveCursor(QTextCursor.MoveOperation.End)
        self.draft.text.set_value(desk.draft)
        self.presenter.undo()

    def refresh(self) -> None:
        self.presenter.reload()
