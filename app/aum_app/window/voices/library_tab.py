"""The library: the user's own messages, a page at a time."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut

from aum_app import phrases
from aum_app.phrases import counted
from aum_app.widgets.controls import Button, Chooser, ProgressBar
from aum_app.widgets.layout import STRETCH, card, column, panel, row
from aum_app.widgets.lists import Row, RowList
from aum_app.widgets.notice import Notice
from aum_app.widgets.reading import Line, Reading, Style
from aum_app.widgets.tabs import TAB_MARGIN
from aum_app.widgets.text import Label, SearchBox
from aum_app.window.background.jobs import Jobs
from aum_app.window.model.past_dialogs import forget_messages
from aum_app.window.page import Links, Page
from aum_app.window.voices import wording
from aum_core.domain.audiences import Audience
from aum_core.domain.changes import Change
from aum_core.domain.errors import NotFound
from aum_core.domain.library import Message
from aum_core.domain.people import Person
from aum_core.domain.work import Cancellation
from aum_core.services.session import Session

_PAGE = 50
_TYPING_PAUSE_MS = 250


class LibraryTab(Page):
    """Browses, searches and deletes. It never holds more than one page of messages."""

    shows = Change.LIBRARY | Change.AUDIENCES | Change.ERASURE

    def __init__(self, session: Session, jobs: Jobs, links: Links) -> None:
        super().__init__(jobs)
        self._session = session
        self._links = links
        self._person: Person | None = None
        self._messages: dict[int, Message] = {}
        # The last message of each page before the one that is shown.
        self._passed: list[Message] = []
        self._reading = Cancellation()
        self.search = SearchBox(self.tr("Search your messages"))
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._start_over)
        self.search.textChanged.connect(lambda: self._pause.start())
        self.voice = Chooser[str](self.tr("Voice"), [("", "")], lambda _: self._start_over())
        self._narrowed = Notice()
        self.empty = Notice()
        self._busy = ProgressBar(self.tr("Searching"))
        self._busy.setFixedWidth(80)
        self.list = RowList[int](self.tr("Your messages"))
        self.list.setSelectionMode(RowList.SelectionMode.ExtendedSelection)
        self.list.moved.connect(self._show_chosen)
        self.text = Reading(self.tr("The message"))
        self._place = Label("", "small", wrap=False)
        self._newer = Button(self.tr("Newer"), self._go_newer)
        self._older = Button(self.tr("Older"), self._go_older)
        self._delete = Button(self.tr("Delete…"), self._ask_delete)
        self._arrange()
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        delete = QShortcut(QKeySequence.StandardKey.Delete, self.list, self._ask_delete)
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.setFocusProxy(self.search)

    def refresh(self) -> None:
        self._jobs.read(self, self._session.audiences.all, self._show_voices)

    def show_messages_to(self, person: Person | None) -> None:
        self._narrow_to(person)
        self.search.clear()
        self.voice.choose("")
        self._start_over()

    def _narrow_to(self, person: Person | None) -> None:
        self._person = person
        only = self.tr("Only your messages to {name}.").format(name=person.label) if person else ""
        everyone = partial(self.show_messages_to, None)
        self._narrowed.tell(only, "info", self.tr("Show all"), everyone)

    def _show_voices(self, audiences: list[Audience]) -> None:
        self.voice.set_options(
            [("", self.tr("All voices")), *((a.name, a.name) for a in audiences)]
        )
        self._read()

    def _start_over(self) -> None:
        self._pause.stop()
        self._turn_to([])

    def _go_newer(self) -> None:
        self._turn_to(self._passed[:-1])

    def _go_older(self) -> None:
        self._older.setEnabled(False)
        self._turn_to([*self._passed, *list(self._messages.values())[-1:]])
        self.list.setFocus()

    def _turn_to(self, passed: list[Message]) -> None:
        self._passed = passed
        self.list.scrollToTop()
        self._read()

    def _read(self) -> None:
        """On a thread of its own, as a search may have to go through the whole library."""
        library = self._session.library
        page = partial(
            library.page,
            self.search.text(),
            person=self._person.key if self._person else "",
            audience=self.voice.value(),
            after=self._passed[-1] if self._passed else None,
            size=_PAGE + 1,
        )

        def arrive(show: Callable[..., None], *values: object) -> None:
            if not reading.requested:
                show(*values)

        self._reading.cancel()
        self._busy.show_share(0, 0)
        reading = self._reading = self._jobs.start(
            self,
            lambda _, cancellation: (page(cancellation=cancellation), library.count()),
            lambda loaded: arrive(self._loaded, *loaded),
            partial(arrive, self._failed),
        )

    def _failed(self, error: BaseException) -> None:
        self._busy.hide()
        if isinstance(error, NotFound) and self._person:
            # They have been forgotten.
            self.show_messages_to(None)
        else:
            self.empty.fail(error)

    def _loaded(self, found: list[Message], total: int) -> None:
        if self._passed and not found:
            self._go_newer()
            return
        self._busy.hide()
        self._messages = {message.id: message for message in found[:_PAGE]}
        self.list.set_rows([self._row(message) for message in self._messages.values()])
        self._newer.setEnabled(bool(self._passed))
        self._older.setEnabled(len(found) > _PAGE)
        first = len(self._passed) * _PAGE
        place = self.tr("{first:,} to {last:,} · {total:,} in your library")
        self._place.setText(
            place.format(first=first + 1, last=first + len(self._messages), total=total)
        )
        self._body.setVisible(bool(found))
        self._no_body.setVisible(not found)
        if total:
            none = self.tr("None of your {messages} matches.")
            self.empty.tell("" if found else none.format(messages=counted(total, "message")))
        else:
            text = self.tr("Your library is empty. It keeps your own messages, encrypted.")
            self.empty.tell(text, "info", self.tr("Learn from my mail…"), self._links.learn.emit)
        self._show_chosen()

    def _row(self, message: Message) -> Row[int]:
        day = phrases.day(message.sent_at) if message.sent_at else ""
        return Row(message.id, wording.readers(message.to, 1), wording.gist(message.text), day)

    def _show_chosen(self) -> None:
        lines: list[Line] = []
        if message := self._messages.get(self.list.value() or 0):
            when = phrases.moment(message.sent_at) if message.sent_at else self.tr("No date")
            lines = [
                (Style.LABEL, wording.readers(message.to, 12)),
                (Style.SMALL, f"{when}\n"),
                (Style.TEXT, message.text),
            ]
            if message.signature:
                lines.append((Style.SMALL, f"\n{message.signature}"))
        self.text.show_lines(lines)

    def _ask_delete(self) -> None:
        if chosen := self.list.values():
            forget_messages(self, chosen, self._session.forgetting, self._jobs)

    def _arrange(self) -> None:
        self.voice.shrinkable(14)
        left = panel(column(self.list, row(self._place, STRETCH, self._newer, self._older)))
        left.setFixedWidth(400)
        page = card(self.text)
        hint = Label(self.tr("Hold Shift to choose several."), "small")
        right = column(page, row(hint, self._delete, grow=hint), grow=page)
        self._body = panel(row(left, right, gap=14, grow=right))
        self._no_body = panel(column())
        filters = row(self.search, self._busy, self.voice, grow=self.search)
        layout = column(filters, self._narrowed, self.empty, margin=TAB_MARGIN)
        layout.addWidget(self._body, 1)
        layout.addWidget(self._no_body, 1)
        self.setLayout(layout)
        self._body.hide()
