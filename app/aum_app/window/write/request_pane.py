"""Where the user says what they need."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QWidget

from aum_app.widgets.controls import Button, Chooser
from aum_app.widgets.layout import STRETCH, column, row
from aum_app.widgets.notice import Notice
from aum_app.widgets.text import Label, TextEdit
from aum_app.window.write.addressing import Addressing
from aum_core.domain.tasks import Form, Route, TaskType
from aum_core.services import reference


class RequestPane(QWidget):
    """The boxes for the request and any pasted text, and the choices of kind and reader."""

    changed = Signal()
    cleared = Signal()

    def __init__(self, *, compact: bool) -> None:
        super().__init__()
        self.form = Form.WRITE
        self.text = TextEdit(self.tr("What do you need?"), "", (2, 6) if compact else (3, 7))
        self.material = TextEdit(self.tr("Pasted text"), "", (3, 5))
        self.kind = Chooser[TaskType | None](
            self.tr("Kind of request"), on_choice=lambda _: self.changed.emit()
        ).shrinkable(18)
        self.addressing = Addressing()
        self.unsure = Label(self.tr("AUM is not sure what kind this is. Please check."), "alert")
        self.nudge = Notice(closable=True)
        self.recent = Button(self.tr("Recent"), role="link")
        new = Button(self.tr("New"), self.cleared.emit, "link")
        self._forms = QButtonGroup(self)
        for index, (form, text) in enumerate(
            zip(Form, (self.tr("Write"), self.tr("Reply"), self.tr("Rewrite")), strict=True)
        ):
            button = Button(text, partial(self._choose_form, form), "chip")
            button.setCheckable(True)
            self._forms.addButton(button, index)
        self.header = row(*self._forms.buttons(), STRETCH, self.recent, new, gap=6)
        title = Label(self.tr("What do you need?"), "title")
        choices = row(self.kind, self.addressing.chooser)
        choices.setStretch(0, 3)
        choices.setStretch(1, 2)
        parts = (title, self.header, self.material, self.text, choices, self.addressing)
        self.setLayout(column(*parts, self.unsure, self.nudge, gap=8))
        title.setVisible(not compact)
        self.text.edited.connect(self.changed)
        self.material.edited.connect(self.changed)
        self.show_request(Form.WRITE, "", "")
        self.show_route(None)

    def show_request(self, form: Form, request: str, material: str) -> None:
        self.text.set_value(request)
        self.material.set_value(material)
        self._show_form(form)

    def show_route(self, route: Route | None) -> None:
        tasks = reference.tasks()
        automatic = self.tr("Kind: automatic")
        if route:
            automatic = self.tr("{kind} (automatic)").format(kind=tasks[route.task].label)
        self.kind.set_options([(None, automatic), *((t, spec.label) for t, spec in tasks.items())])
        self.unsure.setVisible(route is not None and not route.sure and self.kind.value() is None)

    def clear(self) -> None:
        for edit in (self.text, self.material):
            # Selecting and deleting, unlike clearing, can be undone.
            edit.selectAll()
            edit.textCursor().removeSelectedText()
        self.kind.choose(None)
        self._choose_form(Form.WRITE)

    def _choose_form(self, form: Form) -> None:
        self._show_form(form)
        (self.text if form is Form.WRITE or self.material.value() else self.material).setFocus()

    def _show_form(self, form: Form) -> None:
        self.form = form
        request, material = {
            Form.WRITE: (self.tr("For example: ask Priya for three more days on the survey"), ""),
            Form.REPLY: (
                self.tr("What should the answer say? For example: yes, but not before ten"),
                self.tr("Paste the message that you received."),
            ),
            Form.REWRITE: (
                self.tr("Anything else? Leave this empty to just put it in your voice."),
                self.tr("Paste the text to put in your voice."),
            ),
        }[form]
        self.text.setPlaceholderText(request)
        self.material.setPlaceholderText(material)
        self.material.setVisible(form is not Form.WRITE)
        self._forms.button(list(Form).index(form)).setChecked(True)
        self.changed.emit()
