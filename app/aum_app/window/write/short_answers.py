"""Yes, no, later and thanks: enough to answer most messages with."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from aum_app.widgets.controls import Button
from aum_app.widgets.layout import STRETCH, row
from aum_app.widgets.text import Label


class ShortAnswers(QWidget):
    """A button for each. Choosing one gives the request that the user would have typed."""

    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        requests = {
            self.tr("Yes"): self.tr("say yes"),
            self.tr("No"): self.tr("say no, politely"),
            self.tr("Later"): self.tr("say that I will get back to them later"),
            self.tr("Thanks"): self.tr("say thanks"),
        }
        self._buttons = {
            request: Button(name, partial(self.chosen.emit, request), "chip")
            for name, request in requests.items()
        }
        for button in self._buttons.values():
            button.setCheckable(True)
        caption = Label(self.tr("Answer it:"), "muted", wrap=False)
        self.setLayout(row(caption, *self._buttons.values(), STRETCH, gap=6))

    def holds(self, request: str) -> bool:
        return request in self._buttons

    def show_request(self, request: str) -> None:
        for each, button in self._buttons.items():
            button.setChecked(each == request)
