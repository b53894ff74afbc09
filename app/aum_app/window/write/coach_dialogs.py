"""Answering the one question after a draft, and keeping an edited draft as a sample."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from aum_app.widgets.controls import Button
from aum_app.widgets.dialogs import Dialog
from aum_app.widgets.text import Label, LineEdit, TextEdit
from aum_app.window.background.jobs import Jobs
from aum_app.window.model.subject_notice import SubjectNotice
from aum_core.domain.disclosures import Disclosure
from aum_core.domain.learning import Contradiction
from aum_core.domain.profile import FieldSpec, Profile
from aum_core.services import reference
from aum_core.services.coaching import CoachingService
from aum_core.services.profile import ProfileService


class AnswerDialog(Dialog):
    """Fills in the empty field that would have helped a draft most."""

    def __init__(
        self, parent: QWidget, spec: FieldSpec, profile: ProfileService, jobs: Jobs
    ) -> None:
        super().__init__(parent, spec.label, self.tr("Save"))
        self._store = partial(profile.set_field, spec.name)
        self._jobs = jobs
        example = self.tr("For example: {example}").format(example=spec.example)
        self.text = TextEdit(spec.question, example, (3, 8))
        picks = {pick.label: partial(self.text.set_value, pick.text) for pick in spec.picks}
        beside = (Button(self.tr("Quick picks"), role="link").offer(picks),) if picks else ()
        self.present(Label(spec.question), self.text, beside=beside)
        self.text.setFocus()

    def submit(self) -> None:
        self.save(self._jobs.write, partial(self._store, self.text.value()))


class ContradictionDialog(Dialog):
    """Offers to change a field that the user's edits keep going against."""

    def __init__(
        self,
        parent: QWidget,
        found: Contradiction,
        coaching: CoachingService,
        profile: ProfileService,
        jobs: Jobs,
    ) -> None:
        super().__init__(parent, reference.label(found.field), self.tr("Change my answer"), 520)
        self._found, self._coaching, self._jobs = found, coaching, jobs
        self.text = TextEdit(self.tr("New answer"), lines=(3, 8))
        self.text.set_value(found.value)
        self._now = Label("", "muted")
        note = partial(self.save, jobs.write, partial(coaching.log_contradiction, found))
        beside = (Button(self.tr("Keep it, and note the difference"), note, "link"),)
        self.present(Label(found.evidence), self._now, self.text, beside=beside)
        jobs.read(self, profile.load, self._show_current)

    def submit(self) -> None:
        self.save(self._jobs.write, partial(self._coaching.adopt, self._found, self.text.value()))

    def _show_current(self, profile: Profile) -> None:
        value = next(field.value for field in profile.fields if field.key == self._found.field)
        now = self.tr("Your model says: “{value}” It could say:").format(value=value)
        self._now.setText(now if value else self.tr("Your model could say:"))


class KeepDialog(Dialog):
    """Keeps an edited draft as a sample."""

    def __init__(
        self,
        parent: QWidget,
        entry: Disclosure,
        edited: str,
        store: Callable[[str, str], object],
        profile: ProfileService,
        jobs: Jobs,
    ) -> None:
        super().__init__(parent, self.tr("Keep this as a sample"), self.tr("Keep"), 520)
        self._store = store
        self._jobs = jobs
        purpose = self.tr("What it was written to do")
        self.request = LineEdit(purpose, purpose)
        self.request.setText(
            "" if entry.follows or entry.material else " ".join(entry.request.split())
        )
        self.text = TextEdit(self.tr("The sample"), lines=(4, 12))
        self.subjects = SubjectNotice(
            jobs,
            lambda: partial(profile.subjects_in, self.request.text(), self.text.value()),
            self.request.textChanged,
            self.text.textChanged,
        )
        self.text.set_value(edited)
        lead = self.tr("A sample goes along with later requests, so change real names and facts.")
        self.present(Label(lead, "muted"), self.request, self.text, self.subjects)

    def submit(self) -> None:
        self.save(self._jobs.write, partial(self._store, self.request.text(), self.text.value()))
