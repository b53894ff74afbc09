"""The search box and the filters above the log."""

from datetime import datetime

from PySide6.QtCore import QDate, QTimer, Signal
from PySide6.QtWidgets import QDateEdit, QWidget

from aum_app import phrases
from aum_app.widgets.controls import Button, Chooser
from aum_app.widgets.layout import STRETCH, column, panel, row
from aum_app.widgets.text import Label, SearchBox
from aum_core.domain.disclosures import LogFilter, Outcome
from aum_core.domain.tasks import TaskType
from aum_core.services import reference

_CUSTOM = -1


class Filters(QWidget):
    """The controls that together make a `LogFilter`."""

    changed = Signal()

    def __init__(self, beside_search: QWidget) -> None:
        super().__init__()
        self._recipient = ""
        self._pause = QTimer(self, singleShot=True, interval=200)
        self._pause.timeout.connect(self.changed)
        self.search = SearchBox(self.tr("Search all that was sent or drafted"))
        self.search.textEdited.connect(lambda: self._pause.start())
        self.destination = Chooser(self.tr("Writer"), [("", self.tr("Any writer"))], self._chosen)
        self.item = Chooser(self.tr("Field"), self._items(""), self._chosen)
        kinds = [(task, spec.label) for task, spec in reference.tasks().items()]
        self.task = Chooser[TaskType | None](
            self.tr("Kind"), [(None, self.tr("Any kind")), *kinds], self._chosen
        )
        outcomes = phrases.OUTCOMES.items()
        self.outcome = Chooser[Outcome | None](
            self.tr("Outcome"), [(None, self.tr("Any outcome")), *outcomes], self._chosen
        )
        periods = {
            0: self.tr("Any time"),
            1: self.tr("Today"),
            7: self.tr("Last 7 days"),
            30: self.tr("Last 30 days"),
            _CUSTOM: self.tr("Choose dates"),
        }
        self.period = Chooser(self.tr("Period"), periods.items(), self._chosen)
        self.first, self.last = self._day(self.tr("From"), -30), self._day(self.tr("Until"), 0)
        self._dates = panel(row(STRETCH, self.first, Label("–", "muted"), self.last))
        self._host = Label("", "small")
        self._clear = Button(self.tr("Show all"), lambda: self.only("", ""), "link")
        self._choosers = (self.destination, self.item, self.task, self.outcome, self.period)
        self.setLayout(
            column(
                row(self.search, self._clear, beside_search),
                row(*(chooser.shrinkable() for chooser in self._choosers)),
                self._dates,
                self._host,
                gap=8,
            )
        )
        self.changed.connect(self._show_state)
        self._show_state()

    def value(self) -> LogFilter:
        days = self.period.value()
        since = until = None
        if days == _CUSTOM:
            since, until = _midnight(self.first.date()), _midnight(self.last.date().addDays(1))
        elif days:
            since = _midnight(QDate.currentDate().addDays(1 - days))
        return LogFilter(
            self.search.text().strip(),
            self.destination.value(),
            self._recipient,
            self.item.value(),
            self.task.value(),
            self.outcome.value(),
            since,
            until,
        )

    def show_destinations(self, names: list[str]) -> None:
        self.destination.set_options([("", self.tr("Any writer")), *((n, n) for n in names)])

    def only(self, item: str, recipient: str) -> None:
        self.search.clear()
        self.item.set_options(self._items(item))
        for chooser in self._choosers:
            chooser.setCurrentIndex(0)
        self.item.choose(item)
        self._recipient = recipient
        self.changed.emit()

    def _items(self, extra: str) -> list[tuple[str, str]]:
        keys = sorted({*reference.fields(), extra} - {""}, key=reference.label)
        return [("", self.tr("Any field")), *((key, reference.label(key)) for key in keys)]

    def _day(self, name: str, offset: int) -> QDateEdit:
        edit = QDateEdit(QDate.currentDate().addDays(offset))
        edit.setAccessibleName(name)
        edit.setDisplayFormat("d MMM yyyy")
        edit.dateChanged.connect(self._chosen)
        return edit

    def _chosen(self, _: object) -> None:
        self.changed.emit()

    def _show_state(self) -> None:
        self._dates.setVisible(self.period.value() == _CUSTOM)
        self._clear.setVisible(self.value() != LogFilter())
        only = self.tr("Only requests to {provider}.").format(provider=self._recipient)
        self._host.say(only if self._recipient else "")


def _midnight(day: QDate) -> datetime:
    return datetime(day.year(), day.month(), day.day()).astimezone()
