"""A message in the flow of a page, with at most one thing to do about it."""

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from aum_app.faults import describe
from aum_app.widgets.controls import Action, Button, IconButton
from aum_app.widgets.layout import row
from aum_app.widgets.text import Label, set_role

_MARGINS = (10, 6, 8, 6)


class Notice(QFrame):
    """A coloured strip that screen readers announce. It takes no room while it is empty."""

    def __init__(self, *, closable: bool = False) -> None:
        super().__init__()
        self._action: Action | None = None
        self._label = Label()
        self.button = Button("", lambda: self._action and self._action(), "link")
        self.closer = IconButton("close", self.tr("Dismiss"), self.clear)
        self._row = row(self._label, self.button, self.closer, gap=4, margin=_MARGINS)
        self.setLayout(self._row)
        self._label.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.closer.setVisible(closable)
        self.clear()

    def add(self, control: Button) -> None:
        self._row.addWidget(control)

    def text(self) -> str:
        return self._label.text()

    def tell(
        self, text: str, role: str = "info", button: str = "", action: Action | None = None
    ) -> None:
        """`role` is plain, info, warning or error. With no text the notice goes away."""
        if text and text != self.text():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))
        self._action = action
        self._label.setText(text)
        self.button.setText(button)
        self.button.setVisible(bool(button))
        set_role(self, role)
        self._row.setContentsMargins(*((0, 0, 0, 0) if role == "plain" else _MARGINS))
        self.setVisible(bool(text))

    def fail(self, error: BaseException) -> None:
        self.tell(describe(error), "error")

    def clear(self) -> None:
        self.tell("")
