"""The programs that may ask AUM: setting each up, whether it works, and undoing it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from aum_app.connections import assistants, setup
from aum_app.connections.programs import Family, Program, programs
from aum_app.connections.setup import State, Status
from aum_app.widgets.controls import Button
from aum_app.widgets.dialogs import Dialog
from aum_app.widgets.layout import PAGE_MARGIN, STRETCH, column, row
from aum_app.widgets.notice import Notice
from aum_app.widgets.rows import setting, tab
from aum_app.widgets.text import Label, TextEdit
from aum_app.window.background.jobs import Jobs
from aum_app.window.connections.assistant_limits import AssistantLimits
from aum_app.window.connections.program_card import ProgramCard
from aum_app.window.page import Page
from aum_core.services.session import Session

_POLL_MS = 2000


class ConnectionsPage(Page):
    """Lists the programs that are on this computer, and the others on request."""

    def __init__(self, session: Session, jobs: Jobs, call_problem: str) -> None:
        super().__init__(jobs)
        self._statuses: list[Status] = []
        self.notice = Notice()
        self.notice.tell(call_problem, "error")
        self.cards = {name: ProgramCard(each, self._change) for name, each in programs().items()}
        self.limits = AssistantLimits(session, jobs)
        self._others = Button(self.tr("Show programs that were not found"), self._show, "link")
        self._others.setCheckable(True)
        self._none = Label(self.tr("AUM found no browser and no Thunderbird here."), "muted")
        # A connection starts to work when the other program starts, which nothing announces.
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(lambda: self.refresh() if self.isVisible() else None)
        self._poll.start()
        self._arrange()

    def refresh(self) -> None:
        self._jobs.read(self, lambda: list(map(setup.status, programs().values())), self._loaded)

    def _loaded(self, statuses: list[Status]) -> None:
        self._statuses = statuses
        self._show()

    def _show(self) -> None:
        everything = self._others.isChecked()
        for status in self._statuses:
            card = self.cards[status.program.name]
            card.show_status(status)
            card.setVisible(everything or status.state is not State.NOT_FOUND)
        self._none.setVisible(all(card.isHidden() for card in self._of(assistant=False)))
        self._others.setVisible(not everything)

    def _change(self, change: Callable[[Program], object], program: Program) -> None:
        card = self.cards[program.name]
        card.notice.clear()
        self._jobs.write(self, partial(change, program), lambda _: self.refresh(), card.notice.fail)

    def _show_entry(self) -> None:
        dialog = Dialog(self, self.tr("Another assistant"), "", 560)
        entry = TextEdit(self.tr("AUM's entry"), lines=(8, 18))
        entry.set_value(assistants.by_hand())
        entry.setReadOnly(True)
        copy = Button(self.tr("Copy"), partial(QGuiApplication.clipboard().setText, entry.value()))
        dialog.present(Label(self.tr("Add this to its MCP settings.")), entry, beside=(copy,))

    def _of(self, *, assistant: bool) -> list[QWidget]:
        cards = self.cards.values()
        return [card for card in cards if (card.program.family is Family.ASSISTANT) is assistant]

    def _arrange(self) -> None:
        lead = self.tr("A connected program can ask. Only you can approve, in AUM's own window.")
        boxes = self.tr("Type a note, press a key, approve, and the draft takes the note's place.")
        voice = self.tr("An assistant can ask how you write. It gets the text that you approve.")
        another = setting(
            self.tr("Another assistant"),
            self.tr("Any that can run an MCP server on this computer."),
            Button(self.tr("Show the entry…"), self._show_entry),
        )
        cards = tab(
            self.notice,
            column(Label(self.tr("Where you write"), "heading"), Label(boxes, "small"), gap=1),
            self._none,
            *self._of(assistant=False),
            10,
            column(Label(self.tr("AI assistants"), "heading"), Label(voice, "small"), gap=1),
            *self._of(assistant=True),
            another,
            self.limits,
            row(self._others, STRETCH),
        )
        title = Label(self.tr("Connections"), "title")
        self.setLayout(column(title, Label(lead, "muted"), cards, gap=4, margin=PAGE_MARGIN))
