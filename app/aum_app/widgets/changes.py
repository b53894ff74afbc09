"""Two texts as one, with what was cut struck through and what was added underlined."""

import difflib
import re

from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from aum_app.widgets.theme import DARK, tint

# Comparing takes quadratic time, so longer texts are compared a line at a time.
_MOST_CHARS_BY_WORD = 6000


class Changes(QTextEdit):
    """A read-only view of what differs between two versions of a text."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setReadOnly(True)
        self.setTabChangesFocus(True)

    def show_changes(self, before: str, after: str) -> None:
        kept, cut, added = QTextCharFormat(), QTextCharFormat(), QTextCharFormat()
        cut.setFontStrikeOut(True)
        cut.setForeground(QColor(DARK.faint))
        added.setFontUnderline(True)
        added.setBackground(tint(DARK.accent_text))
        by_word = len(before) + len(after) <= _MOST_CHARS_BY_WORD
        old, new = (
            re.findall(r"\S+\s*" if by_word else r".+\s*", f"{t} ") for t in (before, after)
        )
        matcher = difflib.SequenceMatcher(None, [p.strip() for p in old], [p.strip() for p in new])
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for kind, old_start, old_end, start, end in matcher.get_opcodes():
            if kind != "equal":
                cursor.insertText("".join(old[old_start:old_end]), cut)
            cursor.insertText("".join(new[start:end]), kept if kind == "equal" else added)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)
