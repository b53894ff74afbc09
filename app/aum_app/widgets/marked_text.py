"""Text with some stretches highlighted, which can be clicked or reached with the keyboard."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from PySide6.QtCore import QEvent, Qt, QUrl, Signal
from PySide6.QtGui import QColor, QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser

from aum_app.widgets.text import tooltip
from aum_app.widgets.theme import DARK, colours, tint
from aum_core.domain.text import reveal_invisible


class Look(Enum):
    """Each differs in more than colour."""

    PLAIN = auto()
    CAPTION = auto()
    STRUCK = auto()
    """Does not go."""
    FLAGGED = auto()
    """Goes, although it is private."""


@dataclass(frozen=True)
class Stretch:
    """A piece of the text. One with a `value` can be chosen, and `hint` says what that does."""

    text: str
    look: Look = Look.PLAIN
    hint: str = ""
    value: object = None
    wavy: bool = False


class MarkedText(QTextBrowser):
    """Never reads its text as HTML, and opens no link. It grows up to `most_lines`."""

    chosen = Signal(object)
    """The `value` of the stretch that the user chose."""

    def __init__(self, name: str, most_lines: int | None = None) -> None:
        super().__init__()
        self._stretches: Sequence[Stretch] = ()
        self._most_lines = most_lines
        self.setAccessibleName(name)
        self.setProperty("role", "marked")
        self.setOpenLinks(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.LinksAccessibleByMouse | flags.LinksAccessibleByKeyboard)
        if most_lines is None:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(0)
        self.anchorClicked.connect(self._clicked)

    def show_stretches(self, stretches: Sequence[Stretch]) -> None:
        if stretches != self._stretches:
            self._stretches = stretches
            self._fill()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.PaletteChange:
            self._fill()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fill(self) -> None:
        """The place that is scrolled to stays, and so does the stretch that has the focus."""
        scrolled, focus = self.verticalScrollBar().value(), self.textCursor()
        start, end = focus.selectionStart(), focus.selectionEnd()
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for index, stretch in enumerate(self._stretches):
            cursor.insertText(reveal_invisible(stretch.text), _format(stretch, index))
        cursor.endEditBlock()
        if end >= self.document().characterCount() or not self.hasFocus():
            start = end = 0
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)
        self._fit()
        self.verticalScrollBar().setValue(scrolled)

    def _clicked(self, url: QUrl) -> None:
        self.chosen.emit(self._stretches[int(url.fragment())].value)

    def _fit(self) -> None:
        document, line = self.document(), self.fontMetrics().lineSpacing() + 1
        # A long text is laid out bit by bit, which asking for its size would undo.
        if self._most_lines and document.characterCount() > 200 * self._most_lines:
            height = self._most_lines * line
        else:
            height = int(document.size().height())
        if self._most_lines:
            height = min(height, self._most_lines * line)
        self.setFixedHeight(height + 2 * self.frameWidth() + 2)


def _format(stretch: Stretch, index: int) -> QTextCharFormat:
    look = QTextCharFormat()
    if stretch.look is Look.CAPTION:
        look.setForeground(QColor(colours().muted))
    elif stretch.look is Look.STRUCK:
        look.setBackground(tint(DARK.accent_text))
        look.setFontStrikeOut(True)
    elif stretch.look is Look.FLAGGED:
        look.setBackground(tint(DARK.warn))
        look.setFontWeight(600)
    if stretch.wavy:
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        look.setUnderlineColor(QColor(colours().danger))
    if stretch.hint:
        look.setToolTip(tooltip(stretch.hint))
    if stretch.value is not None:
        look.setAnchor(True)
        look.setAnchorHref(f"#{index}")
    return look
