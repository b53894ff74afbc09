"""Who the draft is for: what AUM has worked out, and the ways to say otherwise."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from aum_app import phrases, voice_phrases
from aum_app.widgets.controls import Button, Chooser
from aum_app.widgets.dialogs import Dialog
from aum_app.widgets.layout import column
from aum_app.widgets.lists import Row, RowList
from aum_app.widgets.text import Label, SearchBox
from aum_app.window.voices.people_list import matching
from aum_core.domain.audiences import Audience
from aum_core.domain.outbound import Outbound
from aum_core.domain.people import Person

_NAMESAKES_OFFERED = 3
_MOST_LISTED = 200
_AUTOMATIC = Audience("")


class Addressing(QWidget):
    """A line such as "To Tom, in your Formal voice". Whoever holds it places `chooser`."""

    audience_chosen = Signal(object)
    """An `Audience`, whose name is "" to leave it to AUM."""
    person_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._audiences: Sequence[Audience] = ()
        self._people: Sequence[Person] = ()
        self._namesakes: Sequence[Person] = ()
        self._choice: Audience | Person = _AUTOMATIC
        self.chooser = Chooser[Audience | Person | None](
            self.tr("Who it is for"), on_choice=self._chosen
        ).shrinkable()
        self.line = Label("", "strong")
        self._buttons = [
            Button("", partial(self._choose_namesake, place), "link")
            for place in range(_NAMESAKES_OFFERED)
        ]
        layout = column(self.line, *self._buttons, gap=0)
        for button in self._buttons:
            layout.setAlignment(button, Qt.AlignmentFlag.AlignLeft)
        self.setLayout(layout)
        self.show_choice("", "")
        self.show_outbound(None)

    def offer(self, audiences: Sequence[Audience], people: Sequence[Person]) -> None:
        self._audiences, self._people = audiences, people

    def show_choice(self, audience: str, person: str) -> bool:
        """`person` is a key. Return whether what was chosen is still on offer."""
        chosen = next((each for each in self._people if each.key == person), None)
        named = next((each for each in self._audiences if each.name == audience), _AUTOMATIC)
        self._choice = chosen or named
        words = self.tr("For: {name}")
        options: list[tuple[Audience | Person | None, str]] = [
            (_AUTOMATIC, words.format(name=self.tr("automatic"))),
            *((one, words.format(name=phrases.one_line(one.known_as))) for one in [chosen] if one),
            *((each, words.format(name=each.name)) for each in self._audiences),
            *([(None, self.tr("Choose a person…"))] if self._people else []),
        ]
        self.chooser.set_options(options)
        self.chooser.choose(self._choice)
        return self._choice is not _AUTOMATIC or not (audience or person)

    def show_outbound(self, outbound: Outbound | None) -> None:
        to = outbound.addressee if outbound and not outbound.task.simple else None
        self._namesakes = to.namesakes if to else ()
        line = voice_phrases.addressed(outbound) if outbound else ""
        if to and to.namesakes:
            line = self.tr("Which {name} do you mean?").format(name=phrases.one_line(to.name, 40))
        self.line.say(line)
        for place, button in enumerate(self._buttons):
            button.setVisible(place < len(self._namesakes))
            if self._opens_list(place):
                button.setText(self.tr("Another…"))
            elif place < len(self._namesakes):
                person = self._namesakes[place]
                button.setText(phrases.one_line(person.label, 60))
        self.setVisible(bool(line))

    def _opens_list(self, place: int) -> bool:
        return place == _NAMESAKES_OFFERED - 1 and len(self._namesakes) > _NAMESAKES_OFFERED

    def _choose_namesake(self, place: int) -> None:
        if self._opens_list(place):
            PersonDialog(self.window(), self._namesakes, self.person_chosen.emit)
        else:
            self.person_chosen.emit(self._namesakes[place])

    def _chosen(self, choice: Audience | Person | None) -> None:
        if isinstance(choice, Audience):
            self.audience_chosen.emit(choice)
        elif choice is None:
            self.chooser.choose(self._choice)
            PersonDialog(self.window(), self._people, self.person_chosen.emit)


class PersonDialog(Dialog):
    """Finds one person by a part of their name or address."""

    def __init__(
        self, parent: QWidget, people: Sequence[Person], then: Callable[[Person], None]
    ) -> None:
        super().__init__(parent, self.tr("Who is it for?"), self.tr("Write to them"))
        self._people, self._then = people, then
        self.search = SearchBox(self.tr("Name or address"))
        self.list = RowList[Person](self.tr("People"))
        self.list.setFixedHeight(300)
        self.search.textChanged.connect(self._fill)
        self.search.returnPressed.connect(self.confirm.click)
        self.list.activated.connect(self.confirm.click)
        self.present(self.search, self.list)
        self._fill()
        self.search.setFocus()

    def submit(self) -> None:
        if chosen := self.list.value():
            self._then(chosen)
        self.accept()

    def _fill(self) -> None:
        rows = [
            Row(person, person.known_as, ", ".join(person.addresses), person.audience)
            for person in matching(self._people, self.search.text())
        ]
        self.list.set_rows(rows[:_MOST_LISTED])
        self.confirm.setEnabled(bool(rows))
