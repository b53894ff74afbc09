"""The pages, and the way out."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QFrame

from aum_app.widgets.controls import Button
from aum_app.widgets.layout import STRETCH, column
from aum_app.widgets.text import Label


class Sidebar(QFrame):
    """A button for each page, and one that locks the vault or leaves the example."""

    left = Signal()

    def __init__(self, *, example: bool) -> None:
        super().__init__()
        self.pages = QButtonGroup(self)
        names = {
            "write": self.tr("Write"),
            "voices": self.tr("Voices"),
            "model": self.tr("My model"),
            "disclosures": self.tr("Disclosures"),
            "connections": self.tr("Connections"),
            "settings": self.tr("Settings"),
        }
        for index, (picture, text) in enumerate(names.items()):
            button = Button(text, role="nav", picture=picture)
            button.setCheckable(True)
            self.pages.addButton(button, index)
        note = Label(self.tr("This person is fictional. Nothing that you change is kept."), "alert")
        note.setContentsMargins(10, 0, 4, 6)
        words = self.tr("Leave example") if example else self.tr("Lock")
        leave = Button(words, self.left.emit, "nav", "lock")
        self.setProperty("role", "sidebar")
        self.setFixedWidth(156)
        self.setLayout(
            column(*self.pages.buttons(), STRETCH, note, leave, gap=4, margin=(10, 16, 10, 14))
        )
        note.setVisible(example)
