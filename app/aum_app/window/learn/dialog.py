"""From files or pasted text to suggestions: choose, say who you are, wait, then decide on each."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from aum_app import phrases
from aum_app.phrases import counted
from aum_app.widgets.controls import Button, CheckBox, ProgressBar
from aum_app.widgets.dialogs import Dialog, pick_files, pick_folder
from aum_app.widgets.layout import STRETCH, Part, card, column, panel, refill, row, scrolling
from aum_app.widgets.text import Label, LineEdit, TextEdit
from aum_app.window.background.jobs import Jobs, Report
from aum_app.window.learn.proposals import HabitsCard, MemoryCard, OfferCard, SuggestionCard
from aum_app.window.settings.rows import described
from aum_core.domain.coaching import WritingReport
from aum_core.domain.learning import MemoryLine
from aum_core.domain.profile import Profile
from aum_core.domain.work import Cancellation, Progress
from aum_core.domain.writing import Author
from aum_core.services import learning
from aum_core.services.learning import LearningService, Writing
from aum_core.services.profile import ProfileService

_AUTHORS_OFFERED = 10
_MEMORY_LINES_AT_ONCE = 20


class LearnDialog(Dialog):
    """Reads the user's writing on this device, and shows a card for each thing to accept."""

    def __init__(
        self, parent: QWidget, service: LearningService, profile: ProfileService, jobs: Jobs
    ) -> None:
        super().__init__(parent, self.tr("Learn from my writing"), "", 680)
        self._service, self._profile, self._jobs = service, profile, jobs
        self._running = Cancellation()
        self._pasted = ""
        self._step = column()
        self._scroll = scrolling(self._step)
        self._scroll.setFixedHeight(440)
        self._bar = ProgressBar(self.tr("Reading"))
        self._back = Button(self.tr("Start again"), self._show_sources, "link")
        self.finished.connect(lambda: self._running.cancel())
        self.present(self._scroll, self._bar, beside=(self._back,))
        self._show_sources()

    def choose_files(self) -> None:
        pick_files(self, self.tr("Choose your writing"), self.read)

    def read(self, writing: Writing) -> None:
        self._work(partial(learning.authors, writing), partial(self._ask_who, writing))

    def _show(self, *parts: Part, first: bool = False) -> None:
        self._bar.hide()
        self._back.setVisible(not first)
        refill(self._step, [panel(column(*parts, STRETCH, margin=(0, 0, 6, 0)))])
        self._scroll.verticalScrollBar().setValue(0)

    def _show_in_turn(self, parts: Iterator[QWidget]) -> None:
        """Add the cards gradually, since building many at once would freeze the window."""
        layout = column()
        self._show(layout)
        pause = QTimer(layout, singleShot=True)

        def add_next() -> None:
            if part := next(parts, None):
                layout.addWidget(part)
                pause.start()

        pause.timeout.connect(add_next)
        pause.start()

    def _show_sources(self) -> None:
        self._running.cancel()
        paste = TextEdit(self.tr("Pasted text"), self.tr("Paste here"), (7, 7))
        paste.set_value(self._pasted)
        paste.edited.connect(lambda: setattr(self, "_pasted", paste.value()))
        title = self.tr("Choose your writing")
        self._show(
            Label(
                self.tr(
                    "AUM reads it on this computer, keeps only your own words while it measures "
                    "them, and stores nothing until you accept it."
                ),
                "muted",
            ),
            card(
                described(
                    self.tr("Files"),
                    self.tr(
                        "Mail (mbox, .eml), WhatsApp, ChatGPT or Claude exports, or plain text."
                    ),
                    Button(
                        self.tr("Choose a folder…"),
                        lambda: pick_folder(self, title, self._read_folder),
                    ),
                    Button(
                        self.tr("Choose files…"),
                        lambda: pick_files(self, title, self.read),
                        "primary",
                    ),
                )
            ),
            card(
                described(
                    self.tr("Or paste"),
                    self.tr(
                        "Messages that you wrote, with a line of --- between them. Or the memory "
                        "list or custom instructions from another assistant."
                    ),
                ),
                paste,
                row(
                    STRETCH,
                    Button(self.tr("This is an assistant's memory"), self._match_memory),
                    Button(self.tr("This is my writing"), lambda: self.read(self._pasted)),
                ),
            ),
            first=True,
        )

    def _read_folder(self, folder: Path) -> None:
        self.read([folder])

    def _work(
        self, work: Callable[[Report, Cancellation], Any], done: Callable[[Any], None]
    ) -> None:
        def arrive(show: Callable[[Any], None], result: object) -> None:
            if not running.requested:
                show(result)

        self.notice.clear()
        stop = Button(self.tr("Cancel"), self._show_sources)
        self._show(row(Label(self.tr("Reading…"), "muted"), STRETCH, stop), first=True)
        self._bar.show_share(0, 0)
        running = self._running = self._jobs.start(
            self,
            work,
            partial(arrive, done),
            partial(arrive, self._give_up),
            partial(arrive, self._advance),
        )

    def _advance(self, progress: Progress) -> None:
        self._bar.show_share(progress.done, progress.total)

    def _give_up(self, error: BaseException) -> None:
        self._show_sources()
        self.notice.fail(error)

    def _ask_who(self, writing: Writing, authors: list[Author]) -> None:
        if len(authors) < 2:
            self._study(writing, [])
            return
        boxes = {
            author.name: CheckBox(
                f"{phrases.one_line(author.name, 60)} ({counted(author.count, 'message')})"
            )
            for author in authors[:_AUTHORS_OFFERED]
        }
        other = LineEdit(
            self.tr("Another address or name"), self.tr("Another address or name of yours")
        )

        def onward() -> None:
            me = [name for name, box in boxes.items() if box.isChecked()]
            if me := me + [name.strip() for name in other.text().split(",") if name.strip()]:
                self._study(writing, me)
            else:
                self.notice.tell(self.tr("Tick at least one."), "warning")

        self._show(
            Label(self.tr("Which of these are you?"), "strong"),
            *boxes.values(),
            other,
            row(STRETCH, Button(self.tr("Continue"), onward, "primary")),
        )
        next(iter(boxes.values())).setFocus()

    def _study(self, writing: Writing, me: list[str]) -> None:
        self._work(
            lambda *watch: (self._service.study(writing, me, *watch), self._profile.load()),
            lambda result: self._show_in_turn(self._proposals_from(*result)),
        )

    def _proposals_from(self, learned: WritingReport, profile: Profile) -> Iterator[QWidget]:
        study, service, jobs = learned.study, self._service, self._jobs
        values = {field.key: field.value for field in profile.fields}
        yield Label("\n".join(phrases.tally(learned.tally)[:8]), "muted")
        if study.suggestions:
            yield Label(self.tr("How you write"), "heading")
            yield from (
                SuggestionCard(s, values[s.field], service, jobs) for s in study.suggestions
            )
        elif study.habits.texts:
            yield Label(self.tr("There is nothing new to suggest, or too little to be sure."))
        if study.offers:
            yield Label(self.tr("Texts that could be samples"), "heading")
            yield from (OfferCard(offer, service, jobs) for offer in study.offers)
        if study.habits.texts:
            yield HabitsCard(study.habits, service, jobs)

    def _match_memory(self) -> None:
        self._work(lambda *_: self._service.match_memory(self._pasted), self._show_memory)

    def _show_memory(self, lines: list[MemoryLine]) -> None:
        now, later = lines[:_MEMORY_LINES_AT_ONCE], lines[_MEMORY_LINES_AT_ONCE:]
        lead = self.tr(
            "Check where each line belongs. It is added to what that field already says."
        )
        parts: list[Part] = [
            Label(lead if now else self.tr("There is nothing new in it."), "muted")
        ]
        parts += [MemoryCard(line, self._service, self._jobs) for line in now]
        if later:
            more = self.tr("Go on to the other {lines}").format(lines=counted(len(later), "line"))
            parts.append(Button(more, partial(self._show_memory, later)))
        self._show(*parts)
