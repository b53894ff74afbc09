"""Writing a new sample, for an invented situation or for a request of the user's own."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from aum_app.widgets.controls import Button, Chooser
from aum_app.widgets.dialogs import Dialog
from aum_app.widgets.layout import STRETCH, row
from aum_app.widgets.text import Label, LineEdit, TextEdit
from aum_app.widgets.typed_text import Box
from aum_app.window.background.jobs import Jobs
from aum_app.window.model.subject_notice import SubjectNotice
from aum_core.domain.tasks import Situation, TaskType
from aum_core.services import reference
from aum_core.services.profile import ProfileService


def task_chooser(name: str, on_choice: Callable[[TaskType], object] | None) -> Chooser[TaskType]:
    options = [(task, spec.label) for task, spec in reference.tasks().items() if not task.simple]
    return Chooser(name, options, on_choice)


class SampleDialog(Dialog):
    """Suggests a situation that has no answer yet, and stores what the user writes."""

    def __init__(
        self, parent: QWidget, profile: ProfileService, jobs: Jobs, task: TaskType
    ) -> None:
        super().__init__(parent, self.tr("Add a sample of your writing"), self.tr("Add"), 520)
        self._profile = profile
        self._jobs = jobs
        self._situations: list[Situation] = []
        self.task = task_chooser(self.tr("Kind of writing"), self._load)
        self.task.choose(task)
        self.scene = Label()
        purpose = self.tr("What it was written to do, as you would ask for it")
        self.request = LineEdit(purpose, purpose)
        hint = self.tr("Type it just as you would send it.")
        self.text = TextEdit(self.tr("Your own words"), hint, (5, 12))
        self.subjects = SubjectNotice(
            jobs,
            lambda: partial(profile.subjects_in, self.request.text(), self.text.value()),
            self.request.textChanged,
            self.text.textChanged,
        )
        self._another = Button(self.tr("Another situation"), self._next, "link")
        self._own = Button(self.tr("Use a text of my own"), partial(self._show, []), "link")
        self._show([])
        self.present(
            row(self.task, STRETCH, self._another, self._own),
            self.scene,
            self.request,
            self.text,
            self.subjects,
        )
        self.text.setFocus()
        # Text from before a lock is back already, with the request that it answers.
        if not self.text.value():
            self._load(task)

    def typed(self) -> list[Box]:
        boxes: list[Box] = [self.request, self.text]
        return boxes if super().typed() else []

    def submit(self) -> None:
        sample = (self.task.value(), self.request.text(), self.text.value())
        self.save(self._jobs.write, partial(self._profile.add_sample, *sample))

    def _load(self, task: TaskType) -> None:
        self._jobs.read(self, partial(self._profile.unanswered_situations, task), self._show)

    def _next(self) -> None:
        self._show(self._situations[1:] + self._situations[:1])

    def _show(self, situations: list[Situation]) -> None:
        self._situations = situations
        own = self.tr("A sample is sent as it stands, so leave out real names and private facts.")
        self.scene.setText(situations[0].scene if situations else own)
        self.request.setText(situations[0].request if situations else "")
        self.request.setVisible(not situations)
        self._own.setVisible(bool(situations))
        self._another.setVisible(len(situations) > 1)
