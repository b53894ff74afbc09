"""Give each new person an audience, and learn how the user greets them."""

from collections.abc import Collection

from aum_core.domain.audiences import Audience
from aum_core.domain.learning import Register
from aum_core.domain.library import Message
from aum_core.domain.work import Cancellation, OnProgress, Progress
from aum_core.learning import grouping, manners
from aum_core.learning.grouping import Writing
from aum_core.services._card_maker import forms_of_library
from aum_core.style import tone
from aum_core.vault.stores import Stores

_LATEST_TO_A_PERSON = 30
_LATEST_IN_A_GROUP = 60


def sort_people(
    stores: Stores, changed: Collection[int], on_progress: OnProgress, cancellation: Cancellation
) -> None:
    """`changed` are the people whose messages are not what they were. Nobody is moved."""
    forms, library = forms_of_library(stores), stores.library
    people = [p for p in stores.people.all() if p.id in changed or not p.audience]
    readers: list[int | Register | None] = []
    writings: list[Writing] = []

    def compare(reader: int | Register | None, messages: list[Message], audience: str = "") -> None:
        if messages:
            readers.append(reader)
            writings.append(Writing(tone.rates_of(messages, forms), len(messages), audience))

    for number, person in enumerate(people):
        cancellation.check()
        on_progress(Progress("Finding your voices", number, len(people)))
        latest = library.latest_to(person.id, _LATEST_TO_A_PERSON)
        people[number] = manners.with_manners(person, latest, forms)
        if not person.audience:
            compare(person.id, latest or library.latest_with(person.id, _LATEST_TO_A_PERSON))
    for medium in Register:
        compare(medium, library.unsorted(medium, _LATEST_IN_A_GROUP))
    for audience in stores.audiences.all():
        compare(None, library.latest_in(audience.name, _LATEST_IN_A_GROUP), audience.name)
    groups = grouping.grouped(writings) if writings else []
    with stores.transaction():
        for person in people:
            stores.people.save(person, by_user=False)
        for group in groups:
            name = group.audience or _new_audience(stores, [writings[m] for m in group.members])
            members = [readers[member] for member in group.members]
            stores.people.move([each for each in members if isinstance(each, int)], name)
            for medium in (each for each in members if isinstance(each, Register)):
                library.sort(medium, name)


def _new_audience(stores: Stores, writings: list[Writing]) -> str:
    name = grouping.name_for(writings, [audience.name for audience in stores.audiences.all()])
    stores.audiences.save(Audience(name), "")
    return name
