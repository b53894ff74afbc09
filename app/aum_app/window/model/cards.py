"""A card for each field and each sample. It saves as the user types."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame

from aum_app import phrases, subject_phrases
from aum_app.faults import describe
from aum_app.widgets.controls import Action, Button, Chooser, IconButton
from aum_app.widgets.dialogs import ask
from aum_app.widgets.layout import STRETCH, Part, column, row
from aum_app.widgets.notice import Notice
from aum_app.widgets.text import Label, LineEdit, TextEdit, set_role, tooltip
from aum_app.window.background.jobs import Jobs
from aum_app.window.model.past_dialogs import HistoryDialog
from aum_app.window.model.sample_dialog import task_chooser
from aum_app.window.page import Links
from aum_core.domain.profile import Entry, Field, Origin, Sample, Sharing, text_of
from aum_core.domain.subjects import Subject
from aum_core.services import reference
from aum_core.services.profile import ProfileService

_TYPING_PAUSE_MS = 300


class RuleChooser(Chooser[Sharing]):
    """A drop-down list of where an item may go: anywhere, this device only, or nowhere."""

    def __init__(self, name: str, on_choice: Callable[[Sharing], object]) -> None:
        super().__init__(name, phrases.RULES.items(), on_choice)


class Card(QFrame):
    """The base of the editors for one item. It saves after a pause in typing, and on leaving."""

    def __init__(
        self, key: str, placeholder: str, profile: ProfileService, jobs: Jobs, links: Links
    ) -> None:
        super().__init__()
        self._key = key
        self._label = reference.label(key)
        self._profile = profile
        self._jobs = jobs
        self._links = links
        self._edits = self._queued = self._saved = 0
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.save)
        self.text = TextEdit(self._label, placeholder, (2, 14))
        self.text.edited.connect(self._edited)
        self.text.left.connect(self.save)
        self.rule = RuleChooser(self._named(self.tr("Sharing rule for {item}")), self._set_rule)
        self.status = Label("", "small")
        self.notice = Notice()
        self.delete = IconButton("delete", self._named(self.tr("Delete {item}")), self._ask_delete)
        self.more = IconButton("more", self._named(self.tr("More for {item}")))
        self.setProperty("role", "card")

    @property
    def unsaved(self) -> bool:
        return self._saved != self._edits

    def show_entry(self, entry: Entry) -> None:
        """Show what is stored, unless that would overwrite what the user is typing."""
        if not self.unsaved and self.text.value().strip() != text_of(entry):
            self.text.set_value(text_of(entry))
        self.rule.choose(entry.sharing)
        self.delete.setEnabled(bool(text_of(entry)))
        reviewed = entry.reviewed_at and phrases.day(entry.reviewed_at)
        self.status.setText(self.tr("Reviewed {day}").format(day=reviewed) if reviewed else "")

    def save(self) -> None:
        self._pause.stop()
        if self._queued != self._edits:
            edits = self._queued = self._edits
            self._jobs.write(self, self._saver(), partial(self._stored, edits), self._not_stored)

    def discard(self) -> None:
        self._queued = self._edits
        self.hide()
        self.deleteLater()

    def _saver(self) -> Action:
        """Read the widgets, and return a function that stores their values from any thread."""
        raise NotImplementedError

    def _deleter(self) -> Action:
        raise NotImplementedError

    def _arrange(
        self, *above: Part, below: tuple[Part, ...] = (), beside: tuple[Part, ...] = ()
    ) -> None:
        footer = row(self.rule, self.status, *beside, self.more, self.delete, grow=self.status)
        self.setLayout(column(*above, self.text, *below, self.notice, footer, gap=6, margin=12))

    def _menu(self) -> dict[str, Action]:
        carried = partial(self._links.requests_with.emit, self._key, "")
        return {
            self.tr("Show the requests that carried it"): carried,
            self.tr("Forget everywhere…"): partial(self._links.forget.emit, self._key),
        }

    def _named(self, words: str) -> str:
        return words.format(item=self._label)

    def _edited(self) -> None:
        self._edits += 1
        self._pause.start()

    def _stored(self, edits: int, result: object) -> None:
        self._saved = edits
        self.notice.clear()

    def _not_stored(self, error: BaseException) -> None:
        self._queued = self._saved
        self.notice.tell(self.tr("Not saved. {cause}").format(cause=describe(error)), "error")

    def _write(self, work: Action) -> None:
        self._jobs.write(self, work, failed=self.notice.fail)

    def _set_rule(self, sharing: Sharing) -> None:
        self._write(partial(self._profile.set_sharing, self._key, sharing))

    def _ask_delete(self) -> None:
        text = self.tr("It will no longer be used. Requests that carried it stay in your log.")
        ask(self, self._named(self.tr("Delete “{item}”?")), text, self.tr("Delete"), self._delete)

    def _delete(self) -> None:
        self._queued = self._saved = self._edits
        self.notice.clear()
        self._write(self._deleter())


class FieldCard(Card):
    """Edits the answer to one question, and offers its earlier answers."""

    def __init__(self, field: Field, profile: ProfileService, jobs: Jobs, links: Links) -> None:
        spec = field.spec
        example = self.tr("For example: {example}").format(example=spec.example)
        super().__init__(field.key, example, profile, jobs, links)
        confirm = partial(self._write, partial(profile.confirm_field, field.key))
        self.still_true = Button(self.tr("Still true"), confirm, "link")
        self._typed = ""
        self.text.left.connect(self._stop_typing)
        history = partial(HistoryDialog, self, field.key, profile, jobs)
        self.more.offer({self.tr("Earlier answers…"): history} | self._menu())
        title = row(Label(spec.label, "strong", wrap=False), STRETCH)
        if spec.picks:
            picks = {pick.label: partial(self._pick, pick.text) for pick in spec.picks}
            title.addWidget(Button(self.tr("Quick picks"), role="link").offer(picks))
        heading = column(title, Label(spec.question, "muted"), gap=0)
        self._arrange(heading, beside=(self.still_true,))
        self.show_entry(field)

    def show_entry(self, entry: Entry) -> None:
        assert isinstance(entry, Field)
        super().show_entry(entry)
        due = entry.is_due(datetime.now(UTC))
        self.still_true.setVisible(due)
        if entry.origin:
            self.status.setText(f"{self.status.text()} · {phrases.ORIGINS[entry.origin]}")
        self.status.setToolTip(tooltip(entry.evidence) if entry.evidence else "")
        overruled = entry.rule is not entry.sharing
        if overruled:
            self.status.setText(self.tr("The section's stricter rule applies"))
        set_role(self.status, "alert" if due or overruled else "small")

    def _saver(self) -> Action:
        amending, self._typed = self._typed, self.text.value().strip()
        if self._typed:
            return partial(self._profile.set_field, self._key, self._typed, amending=amending)
        return partial(self._profile.delete_field, self._key, amending=amending)

    def _pick(self, text: str) -> None:
        self.save()
        self._write(partial(self._profile.set_field, self._key, text, origin=Origin.PICKED))

    def _stop_typing(self) -> None:
        """Treat the text as a finished answer, so that the next change puts it in the history."""
        self._typed = ""

    def _deleter(self) -> Action:
        return partial(self._profile.delete_field, self._key)


class SampleCard(Card):
    """Edits a sample's text, the request that it answers, and its kind. Marks it if sensitive."""

    def __init__(self, sample: Sample, profile: ProfileService, jobs: Jobs, links: Links) -> None:
        super().__init__(sample.key, "", profile, jobs, links)
        self._id = sample.id
        self._shown: Sample | None = None
        self._kept_for: tuple[Subject, ...] = ()
        self.subjects = Notice()
        self.task = task_chooser(self._named(self.tr("Kind of {item}")), lambda _: self._edited())
        self.request = LineEdit(self._named(self.tr("What {item} was written to do")))
        self.request.textEdited.connect(self._edited)
        self.more.offer(self._menu())
        self._arrange(
            row(Label(self._label, "strong", wrap=False), STRETCH, self.task),
            row(Label(self.tr("For"), "muted", wrap=False), self.request),
            below=(self.subjects,),
        )
        self.show_entry(sample)

    def show_entry(self, entry: Entry) -> None:
        assert isinstance(entry, Sample)
        super().show_entry(entry)
        if not self.unsaved:
            self.task.choose(entry.task)
            if self.request.text().strip() != entry.request:
                self.request.setText(entry.request)
                self.request.setCursorPosition(0)
        if entry != self._shown:
            self._shown = entry
            check = partial(self._profile.subjects_in, entry.request, entry.text)
            self._jobs.read(self, check, partial(self._mark, entry.sharing))

    def _mark(self, sharing: Sharing, subjects: tuple[Subject, ...]) -> None:
        if subjects and sharing is Sharing.ANYWHERE:
            keep = self.tr("Keep it on this device"), partial(self._set_rule, Sharing.LOCAL)
            self.subjects.tell(subject_phrases.mentions(subjects), "warning", *keep)
        elif subjects and sharing is Sharing.LOCAL:
            self.subjects.tell(subject_phrases.kept_home(subjects))
        elif self._kept_for and sharing is Sharing.LOCAL:
            # The sentence has gone again, or was only half typed, but the rule has changed.
            words = self.tr("It was set to stay on this device when it seemed to mention {what}.")
            undo = self.tr("Let it go anywhere"), partial(self._set_rule, Sharing.ANYWHERE)
            what = subject_phrases.listed(self._kept_for)
            self.subjects.tell(words.format(what=what), "info", *undo)
        else:
            self.subjects.clear()

    def _stored(self, edits: int, result: object) -> None:
        super()._stored(edits, result)
        assert isinstance(result, tuple)
        self._kept_for = result or self._kept_for

    def _set_rule(self, sharing: Sharing) -> None:
        self._kept_for = ()
        super()._set_rule(sharing)

    def _saver(self) -> Action:
        sample = (self._id, self.task.value(), self.request.text(), self.text.value())
        return partial(self._profile.edit_sample, *sample)

    def _deleter(self) -> Action:
        return partial(self._profile.delete_sample, self._id)
