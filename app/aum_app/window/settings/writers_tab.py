"""The user's writers, and the ways to add one."""

from functools import partial

from PySide6.QtWidgets import QWidget

from aum_app import phrases, total_phrases
from aum_app.widgets.controls import Button, IconButton
from aum_app.widgets.dialogs import ask
from aum_app.widgets.layout import card, column, refill
from aum_app.widgets.rows import described, tab
from aum_app.widgets.text import Badge, Label
from aum_app.window.background.downloads import Downloads
from aum_app.window.background.jobs import Jobs
from aum_app.window.page import Page
from aum_app.window.settings.destination_dialog import DestinationDialog
from aum_app.window.settings.limits_dialog import LimitsDialog
from aum_app.window.settings.writer_choices import ModelCard, WriterChoices
from aum_core.domain.changes import Change
from aum_core.domain.destinations import Destination
from aum_core.services.models import EMBEDDER, FINDER
from aum_core.services.session import Session


class WritersTab(Page):
    """A card for each writer, with the limits in force for it."""

    shows = Change.WRITERS

    def __init__(self, session: Session, downloads: Downloads, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._session = session
        self._shown: list[Destination] | None = None
        self._list = column(gap=8)
        self.choices = WriterChoices(session.destinations, downloads, jobs)
        self.embedder = ModelCard(session.models.describe(EMBEDDER), downloads)
        self.finder = ModelCard(session.models.describe(FINDER), downloads)
        self.setLayout(
            tab(
                Label(self.tr("Your writers"), "heading"),
                self._list,
                10,
                Label(self.tr("Add a writer"), "heading"),
                self.choices,
                10,
                Label(self.tr("Choosing items, and finding private details"), "heading"),
                self.embedder,
                self.finder,
            )
        )

    def refresh(self) -> None:
        self.embedder.show_use(True)
        self.finder.show_use(True)
        self._jobs.read(self, self._session.destinations.writers, self._loaded)

    def _loaded(self, destinations: list[Destination]) -> None:
        if destinations != self._shown:
            self._shown = destinations
            cards = [self._card(to) for to in destinations]
            refill(self._list, cards or [Label(self.tr("None yet. Choose one below."), "muted")])

    def _card(self, to: Destination) -> QWidget:
        facts = [phrases.address(to), *total_phrases.terms(to)]
        edit = partial(DestinationDialog, self, self._session.destinations, self._jobs, to)
        limits = partial(LimitsDialog, self, to.name, self._session, self._jobs)
        remove = self.tr("Remove {writer}").format(writer=to.name)
        return card(
            described(
                to.name,
                " · ".join(facts),
                Badge(phrases.place(to), warn=not to.local),
                Button(self.tr("Limits…"), limits),
                Button(self.tr("Edit…"), edit),
                IconButton("delete", remove, partial(self._ask_remove, to.name, remove)),
            )
        )

    def _ask_remove(self, name: str, title: str) -> None:
        text = self.tr("Its key goes with it. Its provider's total and limits stay.")
        remove = partial(self._jobs.write, self, partial(self._session.destinations.remove, name))
        ask(self, f"{title}?", text, self.tr("Remove"), remove)
