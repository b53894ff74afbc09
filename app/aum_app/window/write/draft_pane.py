"""Where the draft arrives."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QWidget

from aum_app.widgets.controls import Button, ProgressBar
from aum_app.widgets.layout import STRETCH, column, row
from aum_app.widgets.notice import Notice
from aum_app.widgets.text import Label, TextEdit
from aum_app.window.clipboard import Clipboard
from aum_core.domain.outbound import DraftUpdate


class DraftPane(QWidget):
    stopped = Signal()

    def __init__(self, clipboard: Clipboard) -> None:
        super().__init__()
        self._clipboard = clipboard
        self._replace_next = False
        self.text = TextEdit(self.tr("Draft"), self.tr("Your draft appears here. You can edit it."))
        self.notice = Notice()
        self.stop = Button(self.tr("Stop"), self.stopped.emit)
        self.copy = Button(self.tr("Copy"), self._copy, picture="copy")
        self._busy = ProgressBar(self.tr("The writer is working"))
        self._busy.setFixedWidth(70)
        self._copied = QTimer(self, singleShot=True, interval=1500)
        self._copied.timeout.connect(lambda: self.copy.setText(self.tr("Copy")))
        title = Label(self.tr("Draft"), "heading", wrap=False)
        header = row(title, self._busy, STRETCH, self.stop, self.copy)
        self.setLayout(column(header, self.notice, self.text, gap=8, grow=self.text))
        self.text.textChanged.connect(self._enable_copy)
        QShortcut(QKeySequence("Ctrl+Shift+C"), self, self.copy.click)
        QShortcut(QKeySequence("Esc"), self, self.stopped.emit)
        self.end()

    def begin(self) -> None:
        """The earlier draft stays until the new one has something to put in its place."""
        self._replace_next = True
        self.notice.clear()
        self.text.setReadOnly(True)
        self._busy.show_share(0, 0)
        self.stop.show()

    def extend(self, update: DraftUpdate) -> None:
        if self._replace_next or update.restart:
            self.text.set_value("")
        self._replace_next = False
        cursor = QTextCursor(self.text.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.insertText(update.text)
        self.text.setTextCursor(cursor)

    def end(self) -> None:
        self.text.setReadOnly(False)
        self._busy.hide()
        self.stop.hide()
        self._enable_copy()

    def clear(self) -> None:
        self.text.set_value("")
        self.notice.clear()

    def _enable_copy(self) -> None:
        self.copy.setEnabled(not self.text.document().isEmpty())

    def _copy(self) -> None:
        self._clipboard.copy(self.text.value())
        self.copy.setText(self.tr("Copied"))
        self._copied.start()
