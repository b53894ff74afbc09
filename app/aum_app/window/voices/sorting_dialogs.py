"""Correcting how people were sorted: rename a voice, merge two, or move a person."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from aum_app.phrases import one_line
from aum_app.widgets.controls import Chooser
from aum_app.widgets.dialogs import Dialog, form
from aum_app.widgets.layout import Part, column, panel
from aum_app.widgets.text import Label, LineEdit, SearchBox
from aum_app.window.background.jobs import Jobs, Report
from aum_app.window.voices import wording
from aum_app.window.voices.people_list import PeopleList, matching
from aum_app.window.voices.work_bar import WorkBar
from aum_core.domain.audiences import Voice
from aum_core.domain.people import Person
from aum_core.domain.work import Cancellation
from aum_core.services.session import Session


class RenameDialog(Dialog):
    """Gives a voice another name."""

    def __init__(self, parent: QWidget, audience: str, session: Session, jobs: Jobs) -> None:
        title = self.tr("Rename your {name} voice").format(name=audience)
        super().__init__(parent, title, self.tr("Rename"), 400)
        self._rename = partial(session.audiences.rename, audience)
        self._jobs = jobs
        self.name = LineEdit(self.tr("Name"))
        self.name.setText(audience)
        self.name.selectAll()
        self.name.returnPressed.connect(self.confirm.click)
        self.present(self.name, Label(self.tr("The name is for you. It is never sent."), "small"))

    def submit(self) -> None:
        self.save(self._jobs.write, partial(self._rename, self.name.text()))


class _Regrouping(Dialog):
    """The base of the dialogs that send people to another voice, after which cards are made."""

    def _arrange(self, jobs: Jobs, label: str, voices: Sequence[Voice], *above: Part) -> None:
        self.to = Chooser(label, [(v.audience.name, self._option(v)) for v in voices]).shrinkable()
        about = self.tr(
            "A card that you have accepted keeps its messages until you refresh it. One that you "
            "have not is made anew."
        )
        body = panel(column(*above, form((label, self.to)), Label(about, "small")))
        self._bar = WorkBar(jobs, self.notice, body, self.confirm, self.cancel)
        self.finished.connect(self._bar.stop)
        self.present(body, self._bar)

    def _option(self, voice: Voice) -> str:
        return f"{voice.audience.name} ({wording.size(voice) or self.tr('empty')})"

    def _run(self, work: Callable[[str, Report, Cancellation], None]) -> None:
        self._bar.run(
            self.tr("Making your cards"),
            partial(work, self.to.value()),
            lambda _: self.accept(),
            self._unfinished,
        )

    def _unfinished(self) -> None:
        # Stopping spares only the making of cards: the people have moved by then.
        if self._bar.stopped:
            self.accept()


class MergeDialog(_Regrouping):
    """Gives one voice's people, samples and rules to another."""

    def __init__(
        self, parent: QWidget, audience: str, voices: Sequence[Voice], session: Session, jobs: Jobs
    ) -> None:
        title = self.tr("Merge your {name} voice into another").format(name=audience)
        super().__init__(parent, title, self.tr("Merge"))
        self._merge = partial(session.audiences.merge, audience)
        lead = self.tr("Its people, messages, samples and rules all go to the other voice.")
        others = [voice for voice in voices if voice.audience.name != audience]
        self._arrange(jobs, self.tr("Into"), others, Label(lead))

    def submit(self) -> None:
        self._run(self._merge)


class MoveDialog(_Regrouping):
    """Puts a person in another voice. Given several people of one voice, it asks which."""

    def __init__(
        self,
        parent: QWidget,
        people: Sequence[Person],
        voices: Sequence[Voice],
        session: Session,
        jobs: Jobs,
    ) -> None:
        first, several = people[0], len(people) > 1
        who = self.tr("a person") if several else one_line(first.known_as, 40)
        title = self.tr("Move {who} to another voice").format(who=who)
        super().__init__(parent, title, self.tr("Move"), 520)
        self._move = session.people.move
        self._people = people
        self.search = SearchBox(self.tr("Find a person"))
        self.search.textChanged.connect(self._narrow)
        self.people = PeopleList(self.tr("People"))
        self.people.setFixedHeight(240)
        choice = panel(column(self.search, self.people))
        if not several:
            choice.hide()
        self._narrow("")
        others = [voice for voice in voices if voice.audience.name != first.audience]
        self._arrange(jobs, self.tr("To"), others, choice)

    def submit(self) -> None:
        if person := self.people.person():
            self._run(partial(self._move, person.key))

    def _narrow(self, search: str) -> None:
        self.people.show_people(matching(self._people, search))
        self.confirm.setEnabled(bool(self.people.rows))
