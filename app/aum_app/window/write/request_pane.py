"""Where the user says what they need."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from aum_app.widgets.controls import Button, Chooser
from aum_app.widgets.layout import STRETCH, column, row
from aum_app.widgets.notice import Notice
from aum_app.widgets.text import Label, TextEdit
from aum_core.domain.tasks import Route, TaskType
from aum_core.services import reference


class RequestPane(QWidget):
    changed = Signal()
    cleared = Signal()

    def __init__(self) -> None:
        super().__init__()
        example = self.tr("For example: ask Priya for three more days on the survey")
        self.text = TextEdit(self.tr("What do you need?"), example, (4, 9))
        self.text.edited.connect(self.changed)
        self.kind = Chooser[TaskType | None](
            self.tr("Kind of request"), on_choice=lambda _: self.changed.emit()
        ).shrinkable(24)
        self.unsure = Label(self.tr("Not sure. Please check."), "alert")
        self.nudge = Notice(closable=True)
        new = Button(self.tr("New request"), self.cleared.emit, "link")
        self.setLayout(
            column(
                row(Label(self.tr("What do you need?"), "title", wrap=False), STRETCH, new),
                self.text,
                row(self.kind, self.unsure, STRETCH),
                self.nudge,
                gap=8,
            )
        )
        self.show_route(None)

    def show_route(self, route: Route | None) -> None:
        tasks = reference.tasks()
        automatic = self.tr("Kind: automatic")
        if route:
            automatic = self.tr("{kind} (automatic)").format(kind=tasks[route.task].label)
        self.kind.set_options([(None, automatic), *((t, spec.label) for t, spec in tasks.items())])
        self.unsure.setVisible(route is not None and not route.sure and self.kind.value() is None)
