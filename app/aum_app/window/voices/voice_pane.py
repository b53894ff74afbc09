"""One voice: what it is made from, its people, and all that can be done with it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from aum_app.phrases import counted, one_line
from aum_app.widgets.controls import Action, Button, IconButton
from aum_app.widgets.dialogs import ask
from aum_app.widgets.layout import STRETCH, card, column, panel, row
from aum_app.widgets.notice import Notice
from aum_app.widgets.reading import Line, Reading, Style
from aum_app.widgets.text import Label
from aum_app.window.background.jobs import Jobs
from aum_app.window.model.past_dialogs import forget_person
from aum_app.window.page import Links
from aum_app.window.voices import wording
from aum_app.window.voices.audience_dialog import edit_audience
from aum_app.window.voices.card_dialog import CardDialog
from aum_app.window.voices.people_list import PeopleList
from aum_app.window.voices.person_dialog import PersonDialog
from aum_app.window.voices.sorting_dialogs import MergeDialog, MoveDialog, RenameDialog
from aum_core.domain.audiences import Voice
from aum_core.domain.people import Person
from aum_core.domain.profile import Sample
from aum_core.services.session import Session

_SAMPLES_SHOWN = 20


class VoicePane(QWidget):
    """Shows one voice with its people, or some people whatever their voices."""

    messages_wanted = Signal(object)
    """The `Person` whose messages to show."""

    def __init__(self, session: Session, jobs: Jobs, links: Links) -> None:
        super().__init__()
        self.voices: Sequence[Voice] = ()
        self._session = session
        self._jobs = jobs
        self._links = links
        self._voice: Voice | None = None
        self._heading = Label("", "heading")
        self._about = Label("", "muted")
        self.state = Notice()
        self._card = Button(self.tr("Open card…"), self.open_card)
        self.more = IconButton("more", self.tr("More for this voice"))
        edit = Button(self.tr("Samples and writer…"), self._edit)
        self._for_voice = panel(row(self._card, edit, self.more))
        self.people = PeopleList(self.tr("People"))
        self.people.itemActivated.connect(lambda: self._with_person(self._edit_person))
        for_person = row(
            Button(
                self.tr("Greeting and sign-off…"), partial(self._with_person, self._edit_person)
            ),
            Button(self.tr("Move…"), partial(self._with_person, self._move_person)),
            Button(self.tr("Messages"), partial(self._with_person, self.messages_wanted.emit)),
            STRETCH,
            Button(self.tr("Forget…"), partial(self._with_person, self._forget_person)),
        )
        self._with_people = panel(column(self.people, for_person))
        self.samples = Reading(self.tr("Its samples"))
        self._with_samples = card(self.samples)
        self._with_neither = QWidget()
        header = row(self._heading, self._for_voice, grow=self._heading)
        layout = column(column(header, self._about, gap=2), self.state)
        for part in (self._with_people, self._with_samples, self._with_neither):
            layout.addWidget(part, 1)
        self.setLayout(layout)

    def show_voice(self, voice: Voice, samples: Sequence[Sample]) -> None:
        audience = voice.audience
        facts = [wording.size(voice)]
        if audience.fields:
            facts.append(counted(len(audience.fields), "pinned field"))
        if audience.destination:
            facts.append(self.tr("usually written by {name}").format(name=audience.destination))
        self._show(
            wording.title(audience.name), " · ".join(filter(None, facts)), voice.people, voice
        )
        if samples and not voice.people:
            self._show_samples(samples)
        self._card.setVisible(voice.card is not None)
        self._offer_more(voice)
        if voice.is_empty:
            empty = self.tr(
                "This voice is empty: nothing shows a writer how you write in it. Move a person "
                "here, give it a sample, or learn from your mail."
            )
            self.state.tell(empty)
        elif voice.awaits_review:
            waits = self.tr("Its card awaits your review, and goes to no writer until then.")
            self.state.tell(f"{waits} {wording.borrowing(voice)}".strip(), "warning")
        else:
            self.state.tell(wording.borrowing(voice))

    def show_people(self, heading: str, people: Sequence[Person]) -> None:
        self._show(heading, counted(len(people), "person", "people"), people, None)
        self.state.clear()

    def open_card(self) -> None:
        if self._voice and self._voice.card:
            CardDialog(self, self._voice.audience.name, self._session, self._jobs)

    def _show(
        self, heading: str, about: str, people: Sequence[Person], voice: Voice | None
    ) -> None:
        self._voice = voice
        self._heading.setText(heading)
        self._about.say(about)
        self._for_voice.setVisible(voice is not None)
        self.people.show_people(people, with_voices=voice is None)
        self._with_people.setVisible(bool(people))
        self._with_samples.hide()
        self._with_neither.setVisible(not people)

    def _show_samples(self, samples: Sequence[Sample]) -> None:
        lines: list[Line] = []
        for sample in samples[:_SAMPLES_SHOWN]:
            lines += [(Style.LABEL, one_line(sample.request, 140)), (Style.TEXT, sample.text)]
        if rest := len(samples[_SAMPLES_SHOWN:]):
            lines.append((Style.LABEL, self.tr("And {n:,} more, under My model.").format(n=rest)))
        self.samples.show_lines(lines)
        self._with_samples.show()
        self._with_neither.hide()

    def _offer_more(self, voice: Voice) -> None:
        name, session, jobs = voice.audience.name, self._session, self._jobs
        actions: dict[str, Action] = {
            self.tr("Rename…"): partial(RenameDialog, self, name, session, jobs)
        }
        if len(self.voices) > 1:
            merge = partial(MergeDialog, self, name, self.voices, session, jobs)
            actions[self.tr("Merge into another…")] = merge
        if voice.card:
            carried = partial(self._links.requests_with.emit, voice.card.key, "")
            actions[self.tr("Show the requests that carried its card")] = carried
            forget = partial(self._links.forget.emit, voice.card.key)
            actions[self.tr("Forget its card everywhere…")] = forget
        actions[self.tr("Remove…")] = partial(self._ask_remove, voice)
        self.more.offer(actions)

    def _ask_remove(self, voice: Voice) -> None:
        name = voice.audience.name
        text = self.tr("Its samples and fields stay in your model.")
        if voice.card or voice.people:
            text = self.tr(
                "Its card goes, with the rules on it. Its samples, fields and messages stay, and "
                "its people have no voice until you sort or move them."
            )
        remove = partial(self._jobs.write, self, partial(self._session.audiences.remove, name))
        title = self.tr("Remove your {name} voice?").format(name=name)
        ask(self, title, text, self.tr("Remove"), remove)

    def _edit(self) -> None:
        if self._voice:
            edit_audience(self, self._voice.audience, self._session, self._jobs)

    def _with_person(self, act: Callable[[Person], object]) -> None:
        if person := self.people.person():
            act(person)

    def _edit_person(self, person: Person) -> None:
        theirs = next((v.card for v in self.voices if v.audience.name == person.audience), None)
        usual = theirs.ending if theirs else None
        PersonDialog(self, person, usual, self._session.people, self._jobs)

    def _move_person(self, person: Person) -> None:
        if any(voice.audience.name != person.audience for voice in self.voices):
            MoveDialog(self, [person], self.voices, self._session, self._jobs)
        else:
            self.state.tell(self.tr("There is no other voice to move them to. Add one first."))

    def _forget_person(self, person: Person) -> None:
        forget_person(self, person, self._session.forgetting, self._jobs)
