"""One thing that could enter the model, to accept, edit or reject."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QTextEdit, QWidget

from aum_app import phrases
from aum_app.widgets.controls import Action, Button, Chooser
from aum_app.widgets.layout import STRETCH, Part, column, panel, row
from aum_app.widgets.notice import Notice
from aum_app.widgets.text import Badge, Label, LineEdit, TextEdit
from aum_app.widgets.theme import DARK, tint
from aum_app.window.background.jobs import Jobs
from aum_app.window.model.sample_dialog import task_chooser
from aum_app.window.model.subject_notice import SubjectNotice
from aum_core.domain.learning import Habits, MemoryLine, SampleOffer, Suggestion
from aum_core.services import reference
from aum_core.services.learning import LearningService, with_stand_ins


class Proposal(QFrame):
    """The base of the cards with Accept and No. Nothing is stored before Accept."""

    def __init__(self, service: LearningService, jobs: Jobs) -> None:
        super().__init__()
        self._service = service
        self._jobs = jobs
        self.settled = False
        self.notice = Notice()
        self.verdict = Badge()
        self.accept = Button(self.tr("Accept"), self._accept, "primary")
        self.reject = Button(self.tr("No"), partial(self._settle, self.tr("Left out")))
        self.setProperty("role", "card")

    def saver(self) -> Action:
        """Read the widgets, and return a function that stores their values from any thread."""
        raise NotImplementedError

    def _arrange(self, title: str, *parts: Part, foot: QWidget) -> None:
        for button in (self.accept, self.reject):
            button.setAccessibleDescription(title)
        footer = row(foot, self.reject, self.accept, grow=foot)
        self._body = panel(column(*parts, self.notice, footer, gap=6))
        heading = row(Label(title, "strong", wrap=False), STRETCH, self.verdict)
        self.setLayout(column(heading, self._body, gap=6, margin=12))
        self.verdict.hide()

    def _accept(self) -> None:
        accepted = self.tr("Accepted")
        self._jobs.write(self, self.saver(), lambda _: self._settle(accepted), self.notice.fail)

    def _settle(self, verdict: str) -> None:
        self.settled = True
        self.verdict.say(verdict)
        self._body.hide()


class SuggestionCard(Proposal):
    """Proposes an answer for a field, with its evidence and the answer that it would replace."""

    def __init__(
        self, suggestion: Suggestion, current: str, service: LearningService, jobs: Jobs
    ) -> None:
        super().__init__(service, jobs)
        self._suggestion = suggestion
        label = reference.label(suggestion.field)
        self.text = TextEdit(label, lines=(1, 6))
        self.text.set_value(suggestion.value)
        replaces = self.tr("\nReplaces: {value}").format(value=current) if current else ""
        self._arrange(label, self.text, foot=Label(suggestion.evidence + replaces, "small"))

    def saver(self) -> Action:
        return partial(self._service.accept, replace(self._suggestion, value=self.text.value()))


class OfferCard(Proposal):
    """Proposes one of the user's messages as a sample, with its private details marked."""

    def __init__(self, offer: SampleOffer, service: LearningService, jobs: Jobs) -> None:
        super().__init__(service, jobs)
        self._offer = offer
        self.task = task_chooser(self.tr("Kind of writing"), None)
        self.task.choose(offer.task)
        self.request = LineEdit(self.tr("What it was written to do"))
        self.text = TextEdit(self.tr("The sample"), lines=(2, 12))
        self.swap = Button(self.tr("Replace the marked details"), self._use_stand_ins, "link")
        self.swap.setEnabled(bool(offer.marks))
        # Replacing starts from the original text, so it would undo the user's edits.
        self.text.edited.connect(lambda: self.swap.setEnabled(False))
        self.subjects = SubjectNotice(
            jobs,
            lambda: partial(service.subjects_in, self.request.text(), self.text.value()),
            self.request.textChanged,
            self.text.textChanged,
        )
        asked = self.tr("Is this what it was written to do? Change it if not.")
        self._arrange(
            self.tr("A sample"),
            self.text,
            Label(asked, "small"),
            row(self.request, self.task, grow=self.request),
            self.subjects,
            foot=panel(row(self.swap, STRETCH)),
        )
        self._show(offer)

    def _show(self, offer: SampleOffer) -> None:
        if not self.request.isModified():
            self.request.setText(offer.request)
            self.request.setCursorPosition(0)
        self.text.set_value(offer.text)
        self.text.setExtraSelections([self._mark(offer.text, *span) for span in offer.marks])

    def _mark(self, text: str, start: int, end: int) -> QTextEdit.ExtraSelection:
        cursor = QTextCursor(self.text.document())
        # Qt counts in UTF-16, where an emoji takes two places.
        for index, mode in ((start, cursor.MoveMode.MoveAnchor), (end, cursor.MoveMode.KeepAnchor)):
            cursor.setPosition(len(text[:index].encode("utf-16-le")) // 2, mode)
        look = QTextCharFormat()
        look.setBackground(tint(DARK.warn))
        look.setFontUnderline(True)
        mark = QTextEdit.ExtraSelection()
        mark.cursor, mark.format = cursor, look
        return mark

    def _use_stand_ins(self) -> None:
        self._show(replace(with_stand_ins(self._offer), marks=()))
        self.swap.setEnabled(False)

    def saver(self) -> Action:
        offer = SampleOffer(self.task.value(), self.request.text(), self.text.value(), ())
        return partial(self._service.accept_offer, offer)


class HabitsCard(Proposal):
    """Proposes keeping the counts that drafts are checked against."""

    def __init__(self, habits: Habits, service: LearningService, jobs: Jobs) -> None:
        super().__init__(service, jobs)
        self._habits = habits
        about = self.tr(
            "Keeps counts, such as your usual length and sign-off, so that AUM can tell you when "
            "a draft does not sound like you. They are never sent."
        )
        self._arrange(self.tr("Check drafts against these habits"), foot=Label(about, "small"))

    def saver(self) -> Action:
        return partial(self._service.keep_habits, self._habits)


class MemoryCard(Proposal):
    """Proposes adding a line of another assistant's memory to a field that the user picks."""

    def __init__(self, line: MemoryLine, service: LearningService, jobs: Jobs) -> None:
        super().__init__(service, jobs)
        self.text = TextEdit(self.tr("The line"), lines=(1, 6))
        self.text.set_value(line.text)
        others = sorted(set(reference.fields()) - set(line.fields), key=reference.label)
        options = [(name, reference.label(name)) for name in (*line.fields, *others)]
        self.field = Chooser(self.tr("Field"), options)
        unsure = Label("" if line.sure else self.tr("A guess. Please check."), "alert")
        self._arrange(
            phrases.one_line(line.text, 50), self.text, foot=panel(row(self.field, unsure, STRETCH))
        )

    def saver(self) -> Action:
        return partial(self._service.accept_memory, self.field.value(), self.text.value())
