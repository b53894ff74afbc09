"""A small window for one draft, worked from the keyboard."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeySequence, QShortcut

from aum_app.widgets.controls import Button, keys_in_words
from aum_app.widgets.layout import column, row, scrolling
from aum_app.widgets.text import Label
from aum_app.window.clipboard import Clipboard
from aum_app.window.downloads import Downloads
from aum_app.window.jobs import Jobs
from aum_app.window.page import Links
from aum_app.window.write.composer import Composer
from aum_app.window.write.draft_pane import COPY_KEYS
from aum_app.window.write.preview_panel import SEND_KEYS
from aum_core.domain.tasks import Form
from aum_core.domain.upkeep import Desk
from aum_core.services.session import Session

_ANSWER_KEYS = "Ctrl+R"


class QuickWindow(Composer):
    closed = Signal()

    def __init__(
        self, session: Session, jobs: Jobs, links: Links, downloads: Downloads, clipboard: Clipboard
    ) -> None:
        super().__init__(session, jobs, links, downloads, clipboard, compact=True)
        self.setWindowTitle(self.tr("Quick draft"))
        answer = Button(self.tr("Reply to what I copied"), self._answer_clipboard, "link")
        self.request.header.addWidget(answer)
        keys = {
            SEND_KEYS: self.tr("send"),
            COPY_KEYS: self.tr("copy"),
            _ANSWER_KEYS: self.tr("reply to what you copied"),
            "Esc": self.tr("close"),
        }
        hint = Label(
            "   ".join(f"{keys_in_words(key)} {does}" for key, does in keys.items()), "small"
        )
        parts = column(self.request, self.preview, self.draft, margin=14, grow=self.draft)
        self.setLayout(column(scrolling(parts), row(hint, margin=(14, 0, 14, 8)), gap=0))
        self.draft.text.setMinimumHeight(90)
        self.setMinimumWidth(500)
        self.resize(560, 600)
        QShortcut(QKeySequence(_ANSWER_KEYS), self, answer.click)
        QShortcut(QKeySequence.StandardKey.New, self, self.presenter.start_over)
        self.draft.escaped.connect(self.close)

    def come_forward(self) -> None:
        self.showNormal()
        self.raise_()
        self.activateWindow()
        self.request.text.selectAll()
        self.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        self.closed.emit()

    def _answer_clipboard(self) -> None:
        """The only place where AUM reads the clipboard's text."""
        copied = QGuiApplication.clipboard().text()
        self.request.show_request(Form.REPLY, self.request.text.value(), copied)
        self.request.text.selectAll()
        self.setFocus()

    def _desk_parts(self) -> dict[str, str]:
        return {
            "quick_request": self.request.text.value(),
            "quick_material": self.request.material.value(),
        }

    def _show_desk(self, desk: Desk) -> None:
        if desk.quick_request or desk.quick_material:
            form = Form.REPLY if desk.quick_material else Form.WRITE
            self.request.show_request(form, desk.quick_request, desk.quick_material)
