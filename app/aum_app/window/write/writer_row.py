"""Which writer a request goes to, and whether that is on this device."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from aum_app import phrases
from aum_app.widgets.controls import Chooser
from aum_app.widgets.layout import row
from aum_app.widgets.text import Badge, Label, set_role
from aum_core.domain.destinations import Destination


class WriterRow(QWidget):
    """If the chosen writer has gone, no other takes its place unasked."""

    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._writers: list[Destination] = []
        self._preferred, self._gone, self._fixed = "", False, False
        self.chooser = Chooser[Destination | None](
            self.tr("Writer"), [(None, "")], lambda _: self.chosen.emit()
        ).shrinkable()
        self.place = Badge()
        self._caption = Label(self.tr("Writer"), "muted", wrap=False)
        self.setLayout(row(self._caption, self.chooser, self.place, grow=self.chooser))

    @property
    def writer(self) -> Destination | None:
        return self.chooser.value()

    @property
    def has_any(self) -> bool:
        return bool(self._writers)

    def offer(self, writers: list[Destination], preferred: str) -> None:
        if self._fixed:
            return
        by_name = {to.name: to for to in writers}
        if before := self.writer:
            renamed = by_name.get(preferred) if before.name == self._preferred else None
            chosen = by_name.get(before.name, renamed)
        else:
            chosen = None if self._gone else by_name.get(preferred, next(iter(writers), None))
        self._preferred, self._gone = preferred, chosen is None and bool(writers)
        self._list(writers, chosen)
        self.chooser.setEnabled(bool(writers))

    def fix(self, to: Destination | None) -> None:
        """Leave no choice: an assistant's request can go only to that assistant."""
        self._fixed = True
        self._list([to] if to else [], to)
        self._caption.setText(self.tr("Counts towards"))
        self.chooser.setEnabled(False)

    def choose(self, name: str) -> None:
        if (index := self.chooser.findText(name)) >= 0:
            self.chooser.setCurrentIndex(index)

    def choose_preferred(self) -> None:
        self.choose(self._preferred)

    def show_place(self, to: Destination | None) -> None:
        self.place.setVisible(to is not None)
        if to:
            self.place.setText(phrases.place(to))
            set_role(self.place, "badge" if to.local else "warn-badge")

    def _list(self, writers: list[Destination], chosen: Destination | None) -> None:
        self._writers = writers
        options: list[tuple[Destination | None, str]] = [(to, to.name) for to in writers]
        none = self.tr("Choose a writer") if writers else self.tr("No writer yet")
        self.chooser.set_options(options if chosen else [(None, none), *options])
        self.chooser.choose(chosen)
