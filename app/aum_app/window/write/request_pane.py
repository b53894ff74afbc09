"""Where the user says what they need."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QButtonGroup, QWidget

from aum_app.phrases import one_line
from aum_app.widgets.controls import Button, Chooser
from aum_app.widgets.layout import STRETCH, column, panel, row
from aum_app.widgets.notice import Notice
from aum_app.widgets.text import Label, TextEdit
from aum_app.window.write.addressing import Addressing
from aum_app.window.write.language_chooser import LanguageChooser
from aum_app.window.write.short_answers import ShortAnswers
from aum_core.domain.tasks import Form, Route, TaskType
from aum_core.services import reference

_MATERIAL_LINES = (3, 6)
_MESSAGE_WORDS = 12


class RequestPane(QWidget):
    """The boxes for the request and any pasted text, and the choices below them."""

    changed = Signal()
    cleared = Signal()

    def __init__(self, *, compact: bool) -> None:
        super().__init__()
        self.form = Form.WRITE
        self.is_compact = compact
        self._last_text = self._pasted = ""
        self.text = TextEdit(self.tr("What do you need?"), "", (2, 6))
        self.material = TextEdit(self.tr("Pasted text"), "", _MATERIAL_LINES if compact else None)
        self.answers = ShortAnswers()
        self.answers.chosen.connect(self._answer)
        self.kind = Chooser[TaskType | None](
            self.tr("Kind of request"), on_choice=lambda _: self.changed.emit()
        ).shrinkable(18)
        self.addressing = Addressing()
        self.language = LanguageChooser()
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
        tools = row(*self._forms.buttons(), STRETCH, self.recent, new, gap=6)
        self.tools, self.header = panel(tools), tools
        title = Label(self.tr("What do you need?"), "title")
        choices = row(self.kind, self.addressing.chooser)
        choices.setStretch(0, 3)
        choices.setStretch(1, 2)
        self._unfold = Button(
            self.tr("Change the request"), partial(self.set_folded, False), "link"
        )
        self._gist = Label("", "muted")
        self._folded = panel(row(self._gist, self._unfold, grow=self._gist))
        self._captions = [
            Label(text, "small") for text in (self.tr("In answer to"), self.tr("The request"))
        ]
        self._captioned = False
        answered, asked = self._captions
        boxes = column(answered, self.material, self.answers, asked, self.text, choices, gap=6)
        self._unfolded = panel(boxes)
        reader = row(self.addressing, self.language, grow=self.addressing)
        reader.setAlignment(self.language, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop)
        parts = (title, self.tools, self._folded, self._unfolded, reader)
        self.setLayout(column(*parts, self.unsure, self.nudge, gap=8, grow=self._unfolded))
        title.setVisible(not compact)
        self.text.edited.connect(self._typed)
        self.material.edited.connect(self._typed)
        self.show_request(Form.WRITE, "", "")
        self.show_route(None)

    def show_request(self, form: Form, request: str, material: str) -> None:
        self.text.set_value(request)
        self.material.set_value(material)
        self._last_text, self._pasted = request, ""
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

    def show_captions(self) -> None:
        """For text that the user did not put in these boxes themselves."""
        self._captioned = True

    def set_folded(self, folded: bool) -> None:
        """In a small window, the request gives way to its draft."""
        folded = folded and self.is_compact
        self._gist.setText(one_line(self.text.value() or self.material.value(), 60))
        self._unfolded.setVisible(not folded)
        self.language.setVisible(not folded)
        if self._unfold.hasFocus():
            self.text.setFocus()
        self._folded.setVisible(folded)

    def _typed(self) -> None:
        """Several lines that arrive at once in the empty box may be a message to answer."""
        text, before = self.text.value(), self._last_text
        if text != before:
            is_message = (
                "\n" in text.strip() or len(text.split(None, _MESSAGE_WORDS)) > _MESSAGE_WORDS
            )
            self._last_text, self._pasted = text, text if is_message and not before.strip() else ""
        self._offer_answers()
        self.changed.emit()

    def _offer_answers(self) -> None:
        request = self.text.value().strip()
        unanswered = self.material.value().strip() and (not request or self.answers.holds(request))
        offered = {Form.WRITE: self._pasted, Form.REPLY: unanswered}.get(self.form)
        self.answers.show_request(request)
        self.answers.setVisible(bool(offered) and not self.text.isReadOnly())

    def _answer(self, request: str) -> None:
        material = self._pasted if self.form is Form.WRITE else self.material.value()
        self.show_request(Form.REPLY, request, material)
        self.text.setFocus()
        self.text.moveCursor(QTextCursor.MoveOperation.End)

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
        fills = form is Form.WRITE and not self.is_compact
        self.text.set_lines(None if fills else (2, 6))
        self.set_folded(False)
        for caption in self._captions:
            caption.setVisible(self._captioned and form is not Form.WRITE)
        self._offer_answers()
        self._forms.button(list(Form).index(form)).setChecked(True)
        self.changed.emit()
