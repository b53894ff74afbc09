"""A small window for one draft, worked from the keyboard."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeySequence, QShortcut

from aum_app.widgets.controls import Button, keys_in_words
from aum_app.widgets.layout import column
from aum_app.widgets.text import Label
from aum_app.window.write.composer import SavedComposer
from aum_app.window.write.draft_pane import COPY_KEYS
from aum_app.window.write.preview_panel import SEND_KEYS
from aum_app.window.write.surroundings import Surroundings
from aum_core.domain.tasks import Form
from aum_core.services.drafting import PreviewOrigin

_ANSWER_KEYS = "Ctrl+R"


class QuickWindow(SavedComposer):
    """The compact composer. It starts afresh each time, unless a request is still unsent."""

    closed = Signal()

    def __init__(self, around: Surroundings) -> None:
        super().__init__(around, PreviewOrigin.QUICK_WINDOW)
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
            "  ·  ".join(f"{keys_in_words(key)} {does}" for key, does in keys.items()), "small"
        )
        lower = self._draft_over_preview()
        self.setLayout(column(self.request, lower, hint, margin=(14, 14, 14, 8), grow=lower))
        self.setMinimumWidth(540)
        self.resize(600, 680)
        QShortcut(QKeySequence(_ANSWER_KEYS), self, answer.click)
        QShortcut(QKeySequence.StandardKey.New, self, self.presenter.start_over)
        self.escaped.connect(self.close)

    def come_forward(self) -> None:
        # The last job's pasted text must not ride along with the next. Recent has its draft.
        if self.isHidden() and self.draft.entry and self.composition.answered:
            self.presenter.start_over()
        self.showNormal()
        self.raise_()
        self.activateWindow()
        self.request.set_folded(False)
        self.request.text.selectAll()
        self.setFocus()

    def _resumed(self) -> None:
        if self.composition.answered:
            self.composition.start_over()
        super()._resumed()

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        self.presenter.undo_choices()
        self.closed.emit()

    def _answer_clipboard(self) -> None:
        """The only place where AUM reads the clipboard's text."""
        copied = QGuiApplication.clipboard().text()
        self.request.show_request(Form.REPLY, self.request.text.value(), copied)
        self.request.text.selectAll()
        self.setFocus()
