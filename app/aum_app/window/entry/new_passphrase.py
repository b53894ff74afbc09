"""Choosing a passphrase: typed twice, with a hint of its strength."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from aum_app.widgets.layout import column
from aum_app.widgets.text import Label, LineEdit


class NewPassphrase(QWidget):
    entered = Signal()

    def __init__(self) -> None:
        super().__init__()
        first, second = self.tr("Choose a passphrase"), self.tr("Type it again")
        self.first = LineEdit(first, first, secret=True)
        self.second = LineEdit(second, second, secret=True)
        self.hint = Label(self.tr("Four or five unrelated words make a good one."), "small")
        self.first.returnPressed.connect(self.second.setFocus)
        self.second.returnPressed.connect(self.entered)
        self.setLayout(column(self.first, self.second, self.hint, gap=8))
        self.setFocusProxy(self.first)

    def value(self) -> str:
        return self.first.text()

    def problem(self) -> str:
        if not self.value().strip():
            return self.tr("Choose a passphrase first.")
        return self.tr("The two passphrases differ.") if self.second.text() != self.value() else ""
