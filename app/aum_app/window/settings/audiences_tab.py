"""Audiences, and the dialog that sets one up."""

from functools import partial

from PySide6.QtWidgets import QWidget

from aum_app import phrases
from aum_app.phrases import counted
from aum_app.widgets.controls import Button, CheckBox, Chooser, IconButton
from aum_app.widgets.dialogs import Dialog, ask, form
from aum_app.widgets.layout import STRETCH, Part, column, refill, row, scrolling
from aum_app.widgets.text import Label, LineEdit
from aum_app.window.background.jobs import Jobs
from aum_app.window.page import Page
from aum_app.window.settings.rows import setting, tab
from aum_core.domain.audiences import Audience
from aum_core.domain.changes import Change
from aum_core.domain.destinations import Destination
from aum_core.domain.profile import Profile
from aum_core.services.audiences import AudienceService
from aum_core.services.session import Session


class AudiencesTab(Page):
    """Lists the audiences, with a way to add, edit and remove each."""

    shows = Change.AUDIENCES | Change.WRITERS

    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._session = session
        self._shown: list[Audience] | None = None
        self._list = column(gap=8)
        lead = self.tr(
            "You write differently to different people. Pick an audience beside a request, and it "
            "brings its own samples, fields and writer. Your sharing rules still apply."
        )
        add = Button(self.tr("Add an audience…"), partial(self._edit, Audience("")))
        self.setLayout(tab(Label(lead, "muted"), self._list, row(add, STRETCH)))

    def refresh(self) -> None:
        self._jobs.read(self, self._session.audiences.all, self._loaded)

    def _loaded(self, audiences: list[Audience]) -> None:
        if audiences != self._shown:
            self._shown = audiences
            refill(self._list, [self._card(audience) for audience in audiences])

    def _card(self, audience: Audience) -> QWidget:
        facts = [
            counted(len(audience.samples), "sample"),
            counted(len(audience.fields), "pinned field"),
        ]
        if audience.destination:
            facts.append(self.tr("to {writer}").format(writer=audience.destination))
        title = self.tr("Remove {audience}").format(audience=audience.name)
        remove = partial(
            self._jobs.write, self, partial(self._session.audiences.remove, audience.name)
        )
        stay = self.tr("Its samples and fields stay in your model.")
        return setting(
            audience.name,
            " · ".join(facts),
            Button(self.tr("Edit…"), partial(self._edit, audience)),
            IconButton(
                "delete", title, partial(ask, self, f"{title}?", stay, self.tr("Remove"), remove)
            ),
        )

    def _edit(self, audience: Audience) -> None:
        session = self._session
        self._jobs.read(
            self,
            lambda: (session.profile.load(), session.destinations.all()),
            lambda loaded: AudienceDialog(self, audience, *loaded, session.audiences, self._jobs),
        )


class AudienceDialog(Dialog):
    """Edits an audience's name, its usual writer, and the items that go with it."""

    def __init__(
        self,
        parent: QWidget,
        audience: Audience,
        profile: Profile,
        destinations: list[Destination],
        service: AudienceService,
        jobs: Jobs,
    ) -> None:
        super().__init__(parent, audience.name or self.tr("A new audience"), self.tr("Save"), 540)
        self._store = partial(service.save, replacing=audience.name)
        self._jobs = jobs
        self.name = LineEdit(self.tr("Name"))
        self.name.setText(audience.name)
        writers = [
            ("", self.tr("Whichever is chosen")),
            *((to.name, to.name) for to in destinations),
        ]
        self.destination = Chooser(self.tr("Writer"), writers).shrinkable()
        self.destination.choose(audience.destination)
        samples = {s.key: CheckBox(phrases.one_line(s.text, 68)) for s in profile.samples}
        fields = {field.key: CheckBox(field.spec.label) for field in profile.filled}
        self.boxes = samples | fields
        for key, box in self.boxes.items():
            box.setChecked(key in audience.items)
        parts: list[Part] = []
        for title, boxes in ((self.tr("Its samples"), samples), (self.tr("Fields to pin"), fields)):
            none = [] if boxes else [Label(self.tr("You have none yet. See My model."), "muted")]
            parts += [Label(title, "strong"), *boxes.values(), *none, 6]
        choices = scrolling(column(*parts, STRETCH, gap=6))
        choices.setFixedHeight(300)
        self.present(
            form((self.tr("Name"), self.name), (self.tr("Writer"), self.destination)), choices
        )

    def submit(self) -> None:
        items = tuple(key for key, box in self.boxes.items() if box.isChecked())
        audience = Audience(self.name.text(), items, self.destination.value())
        self.save(self._jobs.write, partial(self._store, audience))
