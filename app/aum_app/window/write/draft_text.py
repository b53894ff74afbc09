"""The box that holds the draft, with the parts that remarks are about highlighted."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from aum_app.widgets.text import TextEdit
from aum_app.widgets.theme import DARK, tint
from aum_core.domain.learning import Remark


class DraftText(TextEdit):
    """Highlights lie over the text and are no part of it, so nothing of them is copied."""

    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__(name, placeholder)
        self._pasted_chars = 0

    @property
    def is_being_replaced(self) -> bool:
        """Whether the edit that is being announced is a paste that makes up most of the text."""
        return 2 * self._pasted_chars > len(self.value())

    def highlight(self, remarks: Sequence[Remark], current: Remark | None) -> None:
        """The parts of the remark on show stand out from those of the others."""
        text, marks = self.value(), []
        for remark in remarks:
            for start, end in remark.spans:
                mark = QTextEdit.ExtraSelection()
                mark.cursor = self._cursor(text, start, end)
                mark.format = _format(remark, remark is current)
                marks.append(mark)
        self.setExtraSelections(marks)

    def reveal(self, remark: Remark) -> None:
        """Move to where the remark's first part starts."""
        for start, _ in remark.spans[:1]:
            self.setTextCursor(self._cursor(self.value(), start, start))

    def insertFromMimeData(self, source: QMimeData) -> None:
        self._pasted_chars = len(source.text())
        try:
            super().insertFromMimeData(source)
        finally:
            self._pasted_chars = 0

    def _cursor(self, text: str, start: int, end: int) -> QTextCursor:
        # Qt counts an emoji as two characters, and Python as one.
        first, last = (len(text[:index].encode("utf-16-le")) // 2 for index in (start, end))
        cursor = QTextCursor(self.document())
        cursor.setPosition(first)
        cursor.setPosition(last, QTextCursor.MoveMode.KeepAnchor)
        return cursor


def _format(remark: Remark, is_current: bool) -> QTextCharFormat:
    """A warning differs from a remark on style in its line, and not only in its colour."""
    look, lines = QTextCharFormat(), QTextCharFormat.UnderlineStyle
    warning = remark.kind.is_warning
    colour = DARK.warn if warning else DARK.accent_text
    look.setUnderlineStyle(lines.WaveUnderline if warning else lines.SingleUnderline)
    look.setUnderlineColor(QColor(colour).darker(130))
    wash = tint(colour)
    if not is_current:
        wash.setAlpha(wash.alpha() // 3)
    look.setBackground(wash)
    return look
