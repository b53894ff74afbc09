"""The people whom the user writes to."""

from collections.abc import Sequence
from dataclasses import replace

from aum_core.domain import limits
from aum_core.domain.errors import InvalidInput, NotFound
from aum_core.domain.people import Ending, Person
from aum_core.domain.text import checked_name, checked_text, storable
from aum_core.domain.work import Cancellation, OnProgress, ignore
from aum_core.services.cards import CardService
from aum_core.vault.stores import Stores

_MOST_LISTED = 8


class PeopleService:
    """Lists people, moves them between audiences, and corrects how they are greeted."""

    def __init__(self, stores: Stores, cards: CardService) -> None:
        self._stores = stores
        self._cards = cards

    def all(self) -> list[Person]:
        """Those with the most messages first."""
        return self._stores.people.all()

    def get(self, who: str) -> Person:
        """By a name, an address or a `Person.key`. A name that fits several is refused."""
        return one_of(people_called(self._stores, who), who)

    def move(
        self,
        who: str,
        audience: str,
        on_progress: OnProgress = ignore,
        cancellation: Cancellation | None = None,
    ) -> None:
        """Put a person in another audience. A card that has been reviewed stays as it is.

        The others are made anew, which takes some seconds. Cancelling stops only that.
        """
        with self._stores.transaction():
            person, to = self.get(who), self._stores.audiences.get(audience)
            self._stores.people.move([person.id], to.name)
        self._cards._make_unreviewed([person.audience, to.name], on_progress, cancellation)

    def edit(self, who: str, name: str, greeting: str, ending: Ending) -> None:
        """Set their name, and how a message to them begins and ends. No import changes it again."""
        name = checked_name(name)
        greeting, sign_off, own_name, signature = (
            checked_text(text, what, limit) if text.strip() else ""
            for text, what, limit in (
                (greeting, "The greeting", limits.NAME_CHARS),
                (ending.sign_off, "The sign-off", limits.NAME_CHARS),
                (ending.name, "Your name", limits.NAME_CHARS),
                (ending.signature, "The signature", limits.SIGNATURE_CHARS),
            )
        )
        # Imported late, to keep the word lists off the start-up path.
        from aum_core.language.frame import frame_of

        with self._stores.transaction():
            person = self.get(who)
            changed = replace(
                person,
                name=name,
                called=frame_of(f"{greeting}\n\nYes.").addressee or person.called,
                greeting=greeting,
                ending=Ending(sign_off, own_name, signature, ending.gap),
            )
            self._stores.people.save(changed, by_user=True)


def people_called(stores: Stores, who: str) -> list[Person]:
    """Everyone whom a name, an address or a `Person.key` may mean. A whole name beats a part."""
    who = storable(who).strip()
    if who.startswith("#") and who[1:].isdecimal() and len(who) < 16:
        return [stores.people.get(int(who[1:]))]
    if "@" in who:
        address = who.rpartition("<")[2].rstrip(">").strip()
        return list(filter(None, [stores.people.at(address)]))
    people = stores.people.named(who)
    exact = [person for person in people if person.name.casefold() == who.casefold()]
    return exact or people or list(filter(None, [stores.people.at(who)]))


def one_of(people: Sequence[Person], who: str) -> Person:
    if not people:
        raise NotFound(f"AUM knows nobody called {who!r}.")
    if len(people) > 1:
        listed = "; ".join(person.label for person in people[:_MOST_LISTED])
        more = "; …" if len(people) > _MOST_LISTED else ""
        raise InvalidInput(f"{who!r} fits {listed}{more}. Give a full name or an address.")
    return people[0]
