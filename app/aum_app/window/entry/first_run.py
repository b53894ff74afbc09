"""The first five minutes: a name, a mailbox or else three short messages, and a writer."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QStackedWidget, QWidget

from aum_app.widgets.controls import Action, Button, ProgressBar
from aum_app.widgets.layout import STRETCH, Part, card, centred, column, panel, row
from aum_app.widgets.notice import Notice
from aum_app.widgets.rows import described
from aum_app.widgets.text import Label, LineEdit, TextEdit, tooltip
from aum_app.window.background.jobs import Jobs
from aum_app.window.model.subject_notice import SubjectNotice
from aum_app.window.page import Links, Page
from aum_core.domain.changes import Change
from aum_core.domain.profile import FieldSpec, Origin
from aum_core.domain.settings import Settings
from aum_core.domain.tasks import Situation
from aum_core.services import reference
from aum_core.services.profile import ProfileService
from aum_core.services.session import Session


class _Step(QWidget):
    def _present(self, title: str, lead: str, *parts: Part) -> None:
        self.setLayout(centred(Label(title, "title"), Label(lead, "muted"), 2, *parts, width=700))

    def saver(self) -> Action:
        """Read the widgets, and return a function that stores their values from any thread."""
        return lambda: None


class NameStep(_Step):
    """Asks the user's name, and offers to learn from their mail in place of the next steps."""

    def __init__(self, session: Session, jobs: Jobs, links: Links) -> None:
        super().__init__()
        self._settings = session.settings
        self.name = LineEdit(self.tr("Your name"), self.tr("As you sign a message"))
        learn = Button(self.tr("Learn from my mail…"), links.learn_from_mail.emit, "primary")
        about = self.tr(
            "From a file of your sent mail or a chat export, AUM finds how you write to each "
            "person. It reads it on this computer."
        )
        elsewhere = Button(self.tr("I have no file: use my mailbox…"), links.learn.emit, "link")
        otherwise = self.tr(
            "Or press Next, and write three short messages: to a friend, a manager and a stranger."
        )
        self._present(
            self.tr("What is your name?"),
            self.tr("AUM puts it under your drafts, on this computer."),
            self.name,
            12,
            card(
                described(self.tr("The quickest way to sound like you"), about, learn),
                row(elsewhere, STRETCH),
            ),
            Label(otherwise, "muted"),
        )
        self.setFocusProxy(self.name)
        jobs.read(self, self._settings.load, self._loaded)

    def saver(self) -> Action:
        if not self.name.isModified():
            return super().saver()
        return partial(self._settings.change, own_name=self.name.text())

    def _loaded(self, settings: Settings) -> None:
        if not self.name.isModified():
            self.name.setText(settings.own_name)


class SituationStep(_Step):
    """Asks for a message in an invented situation, and keeps the answer as a sample."""

    def __init__(self, situation: Situation, session: Session, jobs: Jobs, links: Links) -> None:
        super().__init__()
        self._answer = partial(session.first_run.answer, situation)
        titles = {
            "turn-down-a-friend": self.tr("What would you write to a friend?"),
            "own-up-to-a-slip": self.tr("What would you write to a manager?"),
            "report-a-broken-lamp": self.tr("What would you write to a stranger?"),
        }
        hint = self.tr("Type it just as you would send it, with your own habits and shortcuts.")
        self.answer = TextEdit(self.tr("Your message"), hint, (6, 12))
        self.subjects = SubjectNotice(
            jobs,
            lambda: partial(session.profile.subjects_in, situation.request, self.answer.value()),
            self.answer.textChanged,
        )
        self._present(
            titles.get(situation.id, self.tr("What would you write?")),
            self.tr(
                "This is made up, so your answer shows your voice and tells nothing about you."
            ),
            card(Label(situation.scene, "heading")),
            self.answer,
            self.subjects,
            row(
                Button(self.tr("Or learn from my mail and chats…"), links.learn.emit, "link"),
                STRETCH,
            ),
        )
        self.setFocusProxy(self.answer)

    def saver(self) -> Action:
        return partial(self._save, self.answer.value())

    def _save(self, text: str) -> None:
        if text.strip():
            self._answer(text)


class VoiceStep(_Step):
    """Offers ready answers to the voice questions, and stores each as it is picked."""

    def __init__(self, profile: ProfileService, jobs: Jobs) -> None:
        super().__init__()
        self._profile = profile
        self._jobs = jobs
        grid = QGridLayout()
        grid.setSpacing(6)
        for index, spec in enumerate(s for s in reference.fields().values() if s.is_voice):
            self._add_question(grid, 2 * index, spec)
        self._present(
            self.tr("How do you usually write?"),
            self.tr("Pick whatever is closest. You can put it in your own words later."),
            grid,
        )

    def _add_question(self, grid: QGridLayout, line: int, spec: FieldSpec) -> None:
        question = Label(spec.question, "strong")
        question.setContentsMargins(0, 8, 0, 0)
        grid.addWidget(question, line, 0, 1, len(spec.picks))
        group = QButtonGroup(self)
        for place, pick in enumerate(spec.picks):
            store = partial(self._profile.set_field, spec.name, pick.text, origin=Origin.PICKED)
            button = Button(pick.label, partial(self._jobs.write, self, store))
            button.setCheckable(True)
            button.setToolTip(tooltip(pick.text))
            button.setAccessibleDescription(pick.text)
            group.addButton(button)
            grid.addWidget(button, line + 1, place)
            grid.setColumnStretch(place, 1)


class WriterStep(_Step):
    """The last step: download a writer or connect to one."""

    def __init__(self, choices: QWidget) -> None:
        super().__init__()
        self._present(
            self.tr("Who should do the writing?"),
            self.tr("A writer on this computer needs no account. You can add others at any time."),
            choices,
        )


class FirstRun(Page):
    """Leads a new user through the steps. Any can be skipped, and each is saved on leaving it."""

    finished = Signal()
    shows = Change.MODEL

    def __init__(self, session: Session, jobs: Jobs, links: Links, choices: QWidget) -> None:
        super().__init__(jobs)
        self._service = session.first_run
        name = NameStep(session, jobs, links)
        name.name.returnPressed.connect(partial(self._move, 1))
        self._by_hand: list[_Step] = [
            name,
            *(SituationStep(s, session, jobs, links) for s in self._service.situations()),
            VoiceStep(session.profile, jobs),
            WriterStep(choices),
        ]
        self.steps = self._by_hand
        self.step: _Step = name
        self._stack = QStackedWidget()
        for step in self.steps:
            self._stack.addWidget(step)
        self.notice = Notice()
        self._count = Label("", "small", wrap=False)
        self._progress = ProgressBar(self.tr("Set-up"))
        self._progress.setFixedWidth(140)
        self._back = Button(self.tr("Back"), partial(self._move, -1))
        self._skip = Button(self.tr("Skip this step"), partial(self._move, 1), "link")
        self._next = Button("", partial(self._move, 1), "primary")
        rest = Button(self.tr("Finish later"), partial(self._move, len(self.steps)), "link")
        buttons = (rest, self._skip, self._back, self._next)
        footer = row(self._progress, self._count, STRETCH, *buttons, margin=(22, 12, 22, 12))
        notice = row(self.notice, margin=(22, 0, 22, 6))
        self.setLayout(column(self._stack, notice, panel(footer, "ruled"), gap=0))
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self, self._next.click)
        self._show_step(0)

    def refresh(self) -> None:
        self._jobs.read(self, self._service.has_voices, self._choose_steps)

    def flush(self) -> None:
        self._jobs.write(self, self.step.saver())

    def _choose_steps(self, has_voices: bool) -> None:
        """With voices learned from real messages, only the writer is left to choose."""
        steps = [self._by_hand[0], self._by_hand[-1]] if has_voices else self._by_hand
        if steps != self.steps:
            self.flush()
            self.steps = steps
            self._show_step(1 if has_voices else 0)

    def _move(self, by: int) -> None:
        target = self.steps.index(self.step) + by
        self._jobs.write(
            self, self.step.saver(), lambda _: self._show_step(target), self.notice.fail
        )

    def _show_step(self, index: int) -> None:
        total = len(self.steps)
        if index >= total:
            self.finished.emit()
            return
        last = index == total - 1
        self.notice.clear()
        self.step = self.steps[index]
        self._stack.setCurrentWidget(self.step)
        self._count.setText(self.tr("Step {n} of {total}").format(n=index + 1, total=total))
        self._progress.show_share(index + 1, total)
        self._back.setEnabled(index > 0)
        self._skip.setVisible(not last)
        self._next.setText(self.tr("Start writing") if last else self.tr("Next"))
        self.setFocusProxy(self.step)
        self.step.setFocus()
