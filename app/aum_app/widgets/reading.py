"""A page to read: headings, text and small print, built from plain strings."""

from collections.abc import Sequence
from enum import Enum, auto

from PySide6.QtCore import QEvent
from PySide6.QtGui import QColor, QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from aum_app.widgets.theme import colours
from aum_core.domain.text import reveal_invisible


class Style(Enum):
    """The part that a paragraph plays, which sets its weight, colour and spacing."""

    HEADING = auto()
    LABEL = auto()
    TEXT = auto()
    SMALL = auto()


Line = tuple[Style, str]
_SPACE_ABOVE = {Style.HEADING: 14, Style.LABEL: 8, Style.TEXT: 1, Style.SMALL: 1}


class Reading(QTextEdit):
    """Read-only styled text. It is inserted through a cursor, so it is never parsed as markup."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._lines: Sequence[Line] = ()
        self.setAccessibleName(name)
        self.setProperty("role", "reading")
        self.setReadOnly(True)
        self.setTabChangesFocus(True)

    def show_lines(self, lines: Sequence[Line]) -> None:
        if lines != self._lines:
            self._lines = lines
            self._write()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.PaletteChange:
            self._write()

    def _write(self) -> None:
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for style, text in self._lines:
            block = QTextBlockFormat()
            block.setTopMargin(_SPACE_ABOVE[style])
            if not cursor.atStart():
                cursor.insertBlock(block)
            cursor.insertText(reveal_invisible(text).replace("\n", "\u2028"), self._format(style))
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def _format(self, style: Style) -> QTextCharFormat:
        theme, look = colours(), QTextCharFormat()
        colour = {Style.HEADING: theme.accent_text, Style.SMALL: theme.muted}.get(style, theme.text)
        look.setForeground(QColor(colour))
        if style in (Style.HEADING, Style.LABEL):
            look.setFontWeight(QFont.Weight.DemiBold)
        return look
