"""Widgets that show and edit text. None of them ever interprets it as HTML or Markdown."""

import html
import re

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QFontDatabase, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QLabel, QLineEdit, QPlainTextEdit, QSizePolicy, QWidget

from aum_app.widgets.theme import icon
from aum_core.domain.text import reveal_invisible

_LONG_RUN = re.compile(r"[!-~]{20}(?=[!-~]{4})")
_ANY_HEIGHT = 2**24 - 1


def set_role(widget: QWidget, role: str) -> None:
    """Choose a look from the style sheet."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


def tooltip(text: str) -> str:
    """Plain text for a tooltip. Qt guesses whether one is HTML, so this makes it escaped HTML."""
    return f"<qt>{html.escape(text)}</qt>"


class Label(QLabel):
    """Always plain text. Long runs without spaces, such as addresses, wrap instead of clipping."""

    def __init__(self, text: str = "", role: str = "", *, wrap: bool = True) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setWordWrap(wrap)
        self.setText(text)

    def setText(self, text: str) -> None:
        # A label breaks only between words, and would clip a long address.
        super().setText(_LONG_RUN.sub("\\g<0>\u200b", text) if self.wordWrap() else text)

    def text(self) -> str:
        return super().text().replace("\u200b", "")

    def say(self, text: str) -> None:
        """Show the text. An empty text hides the label."""
        self.setText(text)
        self.setVisible(bool(text))


class Badge(Label):
    """A word or two of status on a small coloured background."""

    def __init__(self, text: str = "", *, warn: bool = False) -> None:
        super().__init__(text, "warn-badge" if warn else "badge", wrap=False)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)


class LineEdit(QLineEdit):
    """A one-line text box with a name for screen readers. It never cuts what is pasted."""

    def __init__(self, name: str, placeholder: str = "", *, secret: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        # Qt would silently cut text at its default limit. The services refuse it instead.
        self.setMaxLength(2**30)
        if secret:
            self.setEchoMode(QLineEdit.EchoMode.Password)


class SearchBox(LineEdit):
    """A one-line box with a magnifying glass, whose name is also its placeholder."""

    def __init__(self, name: str) -> None:
        super().__init__(name, name)
        self.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition).setText(name)


class TextEdit(QPlainTextEdit):
    """A plain-text editor. Given `lines`, it grows with its text between those two heights."""

    edited = Signal()
    """The user changed the text; `set_value` does not emit it."""
    left = Signal()

    def __init__(
        self, name: str, placeholder: str = "", lines: tuple[int, int] | None = None
    ) -> None:
        super().__init__()
        self._lines = lines
        self._setting = False
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.textChanged.connect(self._changed)
        self._fit()

    def value(self) -> str:
        """The exact text. `toPlainText` would turn no-break spaces into ordinary ones."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def set_value(self, text: str) -> None:
        if text != self.value():
            self._setting = True
            self.setPlainText(text)
            self._setting = False

    def set_lines(self, lines: tuple[int, int] | None) -> None:
        """With `None` it takes the room that the layout gives it."""
        self._lines = lines
        self.setMinimumHeight(0)
        self.setMaximumHeight(_ANY_HEIGHT)
        self._fit()

    def append_text(self, text: str) -> None:
        self._setting = True
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.insertPlainText(text)
        self._setting = False

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _changed(self) -> None:
        self._fit()
        if not self._setting:
            self.edited.emit()

    def _fit(self) -> None:
        if self._lines is None:
            return
        least, most = self._lines
        layout, block, height = self.document().documentLayout(), self.document().begin(), 0.0
        line = self.fontMetrics().lineSpacing() + 1
        while block.isValid() and height < most * line:
            height += layout.blockBoundingRect(block).height()
            block = block.next()
        self.setFixedHeight(int(min(max(height, least * line), most * line)) + 18)


class ExactText(QPlainTextEdit):
    """A body, character for character, with the invisible ones spelt out."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._shown = ""
        self.setAccessibleName(name)
        self.setProperty("role", "exact")
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        self.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        # A prompt reaches the clipboard only by way of the gate.
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)

    def show_text(self, text: str) -> None:
        if text != self._shown:
            self._shown = text
            self.setPlainText(reveal_invisible(text))
