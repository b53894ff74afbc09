"""The voices on the left, and the chosen one on the right."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut

from aum_app.phrases import counted
from aum_app.widgets.controls import Button
from aum_app.widgets.layout import column, panel, row
from aum_app.widgets.lists import Row, RowList
from aum_app.widgets.notice import Notice
from aum_app.widgets.tabs import TAB_MARGIN
from aum_app.widgets.text import SearchBox
from aum_app.window.background.jobs import Jobs
from aum_app.window.page import Links, Page
from aum_app.window.voices import wording
from aum_app.window.voices.audience_dialog import edit_audience
from aum_app.window.voices.people_list import matching
from aum_app.window.voices.voice_pane import VoicePane
from aum_app.window.voices.work_bar import WorkBar
from aum_core.domain.audiences import Audience, Voice
from aum_core.domain.changes import Change
from aum_core.domain.people import Person
from aum_core.domain.profile import Sample
from aum_core.services.session import Session

_NO_VOICE = ""


class VoicesTab(Page):
    """Lists the voices, finds a person in any of them, and says what is left to do."""

    shows = Change.AUDIENCES | Change.MODEL | Change.LIBRARY | Change.WRITERS

    def __init__(self, session: Session, jobs: Jobs, links: Links) -> None:
        super().__init__(jobs)
        self._session = session
        self._links = links
        self._people: list[Person] = []
        self._samples: Sequence[Sample] = ()
        self._wanted = ""
        self.next_step = Notice()
        self.notice = Notice(closable=True)
        self.search = SearchBox(self.tr("Find a person"))
        self.search.textChanged.connect(self._show_chosen)
        self.list = RowList[str](self.tr("Your voices"))
        self.list.moved.connect(self._change_voice)
        self.list.clicked.connect(self._change_voice)
        add = partial(edit_audience, self, Audience(""), session, jobs)
        left = panel(column(self.search, self.list, Button(self.tr("Add a voice…"), add)))
        left.setFixedWidth(250)
        self.pane = VoicePane(session, jobs, links)
        self.list.itemActivated.connect(self.pane.open_card)
        body = panel(row(left, self.pane, gap=18, grow=self.pane))
        self._bar = WorkBar(jobs, self.notice, body, self.next_step)
        parts = (self.next_step, self.notice, self._bar, body)
        self.setLayout(column(*parts, margin=TAB_MARGIN, grow=body))
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)

    def refresh(self) -> None:
        session = self._session
        self._jobs.read(
            self,
            lambda: (
                session.audiences.voices(),
                session.people.all(),
                session.profile.load().samples,
                session.library.needs_sorting(),
            ),
            lambda loaded: self._loaded(*loaded),
        )

    def show_card(self, wanted: str) -> None:
        """By its audience's name or its own key. A voice that has no card is only chosen."""
        self._wanted = wanted
        self.refresh()

    def _loaded(
        self, voices: list[Voice], people: list[Person], samples: Sequence[Sample], unsorted: bool
    ) -> None:
        before = {voice.audience.name for voice in self.pane.voices}
        self.pane.voices, self._people, self._samples = voices, people, samples
        rows = [
            Row(
                voice.audience.name,
                voice.audience.name,
                wording.size(voice) or self.tr("No people or samples"),
                wording.state(voice),
                voice.awaits_review,
            )
            for voice in voices
        ]
        if waiting := sum(not person.audience for person in people):
            count = counted(waiting, "person", "people")
            rows.append(Row(_NO_VOICE, self.tr("No voice yet"), count))
        self.list.set_rows(rows)
        new = [voice for voice in voices if voice.audience.name not in before]
        if before and new:
            # It was just added, renamed or learned.
            self.list.choose(new[0].audience.name)
        self._show_chosen()
        self._say_next_step(voices, unsorted)
        self._open_wanted(voices)

    def _open_wanted(self, voices: list[Voice]) -> None:
        wanted, self._wanted = self._wanted, ""
        for voice in voices:
            if wanted in (voice.audience.name, voice.card and voice.card.key):
                self.list.choose(voice.audience.name)
                self._change_voice()
                self.pane.open_card()

    def _say_next_step(self, voices: list[Voice], unsorted: bool) -> None:
        session, tell = self._session, self.next_step.tell
        if unsorted:
            text = self.tr("Some of your messages are on no card or in no voice yet.")
            sort = partial(self._bar.run, self.tr("Finding your voices"), session.library.sort)
            tell(text, "warning", self.tr("Sort them"), sort)
        elif waiting := sum(voice.awaits_review for voice in voices):
            text = self.tr("You have {cards} to review.").format(cards=counted(waiting, "card"))
            accept = partial(self._jobs.write, self, session.cards.accept_all)
            tell(text, "info", self.tr("Accept all"), accept)
        elif not any(voice.messages for voice in voices):
            text = self.tr("From your sent mail or chats, AUM finds your voices and who gets each.")
            tell(text, "info", self.tr("Learn from my mail…"), self._links.learn.emit)
        else:
            self.next_step.clear()

    def _change_voice(self) -> None:
        self.search.clear()
        self._show_chosen()

    def _show_chosen(self) -> None:
        chosen = self.list.value()
        if search := self.search.text().strip():
            self.pane.show_people(self.tr("Search results"), matching(self._people, search))
        elif voice := next((v for v in self.pane.voices if v.audience.name == chosen), None):
            self.pane.show_voice(voice, [s for s in self._samples if s.key in voice.audience.items])
        else:
            waiting = [person for person in self._people if not person.audience]
            self.pane.show_people(self.tr("No voice yet"), waiting)
