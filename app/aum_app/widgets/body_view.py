"""The exact text of a request: as text to read, or as the bytes that go."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QWidget

from aum_app.widgets.controls import CheckBox
from aum_app.widgets.layout import column
from aum_app.widgets.reading import Line, Reading, Style
from aum_app.widgets.text import ExactText
from aum_core.domain.bodies import parts_of
from aum_core.domain.text import size_in_words


class BodyView(QWidget):
    """Both forms come from the body alone, and neither can be copied."""

    def __init__(self) -> None:
        super().__init__()
        self._body = ""
        self.reading = Reading(self.tr("Exact text"))
        self.reading.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.reading.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.raw = ExactText(self.tr("Raw body"))
        self.as_raw = CheckBox(self.tr("Show the raw body"), lambda _: self._fill())
        texts = column(self.reading, self.raw)
        self.setLayout(column(texts, self.as_raw, gap=4, grow=texts))
        self._fill()

    def sizeHint(self) -> QSize:
        """A body is long, so it takes what room there is."""
        return QSize(300, 600)

    def show_body(self, body: str) -> None:
        if body != self._body:
            self._body = body
            self._fill()

    def _fill(self) -> None:
        parts = parts_of(self._body)
        is_plain = not parts[0].role
        raw = self.as_raw.isChecked() and not is_plain
        size = size_in_words(len(self._body.encode()))
        self.as_raw.setText(self.tr("Show the raw body ({size})").format(size=size))
        self.as_raw.setVisible(not is_plain)
        self.raw.setVisible(raw)
        self.reading.setVisible(not raw)
        headings = {
            "system": self.tr("Instructions"),
            "user": self.tr("Asked"),
            "assistant": self.tr("Answered"),
            "options": self.tr("Settings"),
        }
        lines: list[Line] = []
        for part in [] if raw else parts:
            lines += [(Style.HEADING, headings.get(part.role, part.role))] if part.role else []
            lines.append((Style.SMALL if part.role == "options" else Style.TEXT, part.text))
        self.reading.show_lines(lines)
        self.raw.show_text(self._body if raw else "")
