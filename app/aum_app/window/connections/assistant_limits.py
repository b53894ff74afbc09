"""The total and the limits that assistants share, and those of any that is set apart."""

from functools import partial

from PySide6.QtWidgets import QWidget

from aum_app import total_phrases
from aum_app.widgets.controls import Button, Chooser
from aum_app.widgets.dialogs import Dialog
from aum_app.widgets.layout import column, refill
from aum_app.widgets.rows import setting
from aum_app.widgets.text import Label
from aum_app.window.background.jobs import Jobs
from aum_app.window.page import Page
from aum_app.window.settings.limits_dialog import LimitsDialog
from aum_core.domain.changes import Change
from aum_core.domain.destinations import Destination
from aum_core.services.session import Session


class AssistantLimits(Page):
    """A card for the shared total, and one for each assistant that has its own."""

    shows = Change.WRITERS | Change.LOG

    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._session = session
        self._names: list[str] = []
        self._apart = Button(self.tr("Set one apart…"), self._choose)
        self._about = Label("", "small")
        self._own = column(gap=8)
        limits = Button(self.tr("Limits…"), self._open_shared)
        shared = setting(self.tr("One total for all assistants"), self._about, self._apart, limits)
        self.setLayout(column(shared, self._own, gap=8))

    def refresh(self) -> None:
        assistants = self._session.assistants
        self._jobs.read(
            self, lambda: (assistants.all(), assistants.names_given()), lambda r: self._show(*r)
        )

    def _show(self, assistants: list[Destination], names: list[str]) -> None:
        self._names = names
        self._apart.setVisible(bool(names))
        terms = [term for to in assistants if not to.model for term in total_phrases.terms(to)]
        why = self.tr("An assistant can give any name, so they count as one provider.")
        self._about.setText("\n".join(filter(None, [why, " · ".join(terms).capitalize()])))
        refill(self._own, [self._card(to) for to in assistants if to.model])

    def _card(self, to: Destination) -> QWidget:
        share = partial(self._jobs.write, self, partial(self._session.destinations.remove, to.name))
        facts = [self.tr("Has its own total"), *total_phrases.terms(to)]
        return setting(
            to.name,
            " · ".join(facts),
            Button(self.tr("Count it with the others"), share),
            Button(self.tr("Limits…"), partial(self._open, to)),
        )

    def _open_shared(self) -> None:
        self._jobs.write(self, self._session.assistants.shared, self._open)

    def _open(self, to: Destination) -> None:
        LimitsDialog(self, to.name, self._session, self._jobs)

    def _choose(self) -> None:
        dialog = Dialog(self, self.tr("Give one its own total"), self.tr("Set it apart"))
        name = Chooser(self.tr("Assistant"), [(name, name) for name in self._names]).shrinkable()
        set_apart = self._session.assistants.set_apart
        dialog.accepted.connect(lambda: self._jobs.write(self, partial(set_apart, name.value())))
        about = self.tr(
            "Whatever gives this name will count apart, starting from nothing and with the same "
            "limits. What it has had so far stays in the shared total."
        )
        dialog.present(Label(about), name)
