"""People to choose among."""

from collections.abc import Sequence

from aum_app.phrases import counted
from aum_app.widgets.lists import Row, RowList
from aum_core.domain.people import Person


def matching(people: Sequence[Person], search: str) -> list[Person]:
    """Those who have each word of `search` in their name or an address."""
    words = search.casefold().split()
    return [
        person
        for person in people
        if all(
            word in " ".join([person.name, person.called, *person.addresses]).casefold()
            for word in words
        )
    ]


class PeopleList(RowList[str]):
    """Each row has a person's name, their address, and how the user greets them."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._people: dict[str, Person] = {}

    def show_people(self, people: Sequence[Person], *, with_voices: bool = False) -> None:
        self._people = {person.key: person for person in people}
        self.set_rows([self._row(person, with_voices) for person in people])

    def person(self) -> Person | None:
        return self._people.get(self.value() or "")

    def _row(self, person: Person, with_voice: bool) -> Row[str]:
        addresses = [address for address in person.addresses if address != person.known_as]
        manners = filter(None, [person.greeting, person.ending and person.ending.sign_off])
        quoted = " … ".join(f"“{words}”" for words in manners)
        detail = " · ".join(filter(None, [quoted, *addresses])) or self.tr("No greeting")
        voice = [person.audience or self.tr("No voice yet")] if with_voice else []
        aside = " · ".join([*voice, counted(person.messages, "message")])
        return Row(person.key, person.known_as, detail, aside)
