"""Choosing a passphrase: typed twice, with a hint of its strength."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from aum_app.widgets.layout import column
from aum_app.widgets.text import Label, LineEdit, set_role
from aum_app.window.background.jobs import Jobs
from aum_core.domain.upkeep import Strength
from aum_core.services.keys import strength


class NewPassphrase(QWidget):
    """Two boxes that must match, and a rating that follows the typing."""

    entered = Signal()

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        first, second = self.tr("Choose a passphrase"), self.tr("Type it again")
        self.first = LineEdit(first, first, secret=True)
        self.second = LineEdit(second, second, secret=True)
        self.hint = Label(self.tr("Four or five unrelated words make a good one."), "small")
        self.first.textEdited.connect(self._rate)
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

    def _rate(self, passphrase: str) -> None:
        self._jobs.read(self, lambda: strength(passphrase), self._show_strength)

    def _show_strength(self, rated: Strength) -> None:
        self.hint.setText(rated.advice)
        set_role(self.hint, "small" if rated.score >= 3 else "alert")
