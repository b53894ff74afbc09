"""How a message to one person begins and ends."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from aum_app.phrases import one_line
from aum_app.widgets.dialogs import Dialog, form
from aum_app.widgets.text import Label, LineEdit, TextEdit
from aum_app.window.background.jobs import Jobs
from aum_core.domain.people import Ending, Person
from aum_core.services.people import PeopleService


class PersonDialog(Dialog):
    """Edits a person's name, and the greeting, sign-off, name and signature that they get."""

    def __init__(
        self,
        parent: QWidget,
        person: Person,
        usual: Ending | None,
        people: PeopleService,
        jobs: Jobs,
    ) -> None:
        """`usual` is their voice's ending, which they get while they have none of their own."""
        title = self.tr("Writing to {name}").format(name=one_line(person.known_as, 40))
        super().__init__(parent, title, self.tr("Save"), 500)
        self._edit = partial(people.edit, person.key)
        self._jobs = jobs
        self._ending = ending = person.ending or usual or Ending()
        self.name = self._line(self.tr("Their name"), person.name)
        self.greeting = self._line(self.tr("Greeting"), person.greeting)
        self.sign_off = self._line(self.tr("Sign-off"), ending.sign_off)
        self.own_name = self._line(self.tr("Your name"), ending.name)
        self.signature = TextEdit(self.tr("Signature"), self.tr("None"), (4, 8))
        self.signature.set_value(ending.signature)
        boxes = (self.name, self.greeting, self.sign_off, self.own_name, self.signature)
        about = self.tr(
            "Your name and signature are added to a draft on this computer. No import changes "
            "what you save here."
        )
        self.present(
            Label(one_line(", ".join(person.addresses), 200), "muted"),
            form(*((box.accessibleName(), box) for box in boxes)),
            Label(about, "small"),
        )
        self.greeting.setFocus()

    def submit(self) -> None:
        ending = replace(
            self._ending,
            sign_off=self.sign_off.text(),
            name=self.own_name.text(),
            signature=self.signature.value(),
        )
        edit = partial(self._edit, self.name.text(), self.greeting.text(), ending)
        self.save(self._jobs.write, edit)

    def _line(self, name: str, text: str) -> LineEdit:
        box = LineEdit(name, self.tr("None"))
        box.setText(text)
        return box
