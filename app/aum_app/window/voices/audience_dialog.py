"""What the user sets by hand for a voice: its samples, its pinned fields and its writer."""

from functools import partial

from PySide6.QtWidgets import QWidget

from aum_app import phrases
from aum_app.widgets.controls import CheckBox, Chooser
from aum_app.widgets.dialogs import Dialog, form
from aum_app.widgets.layout import STRETCH, Part, column, scrolling
from aum_app.widgets.text import Label, LineEdit
from aum_app.window.background.jobs import Jobs
from aum_app.window.voices import wording
from aum_core.domain.audiences import Audience
from aum_core.domain.destinations import Destination
from aum_core.domain.profile import Profile
from aum_core.services.audiences import AudienceService
from aum_core.services.session import Session


def edit_audience(parent: QWidget, audience: Audience, session: Session, jobs: Jobs) -> None:
    """Open the dialog, once its choices have been read. An audience without a name is new."""
    jobs.read(
        parent,
        lambda: (session.profile.load(), session.destinations.writers()),
        lambda loaded: AudienceDialog(parent, audience, *loaded, session.audiences, jobs),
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
        heading = wording.title(audience.name) if audience.name else self.tr("A new voice")
        super().__init__(parent, heading, self.tr("Save"), 540)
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
