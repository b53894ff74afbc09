"""Give each new person an audience, and learn how the user greets them."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from aum_core.domain.audiences import Audience
from aum_core.domain.languages import language_name
from aum_core.domain.learning import Register
from aum_core.domain.library import Message
from aum_core.domain.work import Cancellation, OnProgress, Progress
from aum_core.learning import grouping, manners
from aum_core.learning.grouping import Writing
from aum_core.services._card_maker import forms_of_library, in_usual_language
from aum_core.style import tone
from aum_core.vault.stores import Stores

_LATEST_TO_A_PERSON = 30
_LATEST_IN_A_GROUP = 60
_Reader = int | Register | None
"""A person, the messages to nobody in one medium, or `None` for an audience that exists."""


def sort_people(
    stores: Stores, changed: Collection[int], on_progress: OnProgress, cancellation: Cancellation
) -> None:
    """`changed` are the people whose messages are not what they were. Nobody is moved."""
    forms, library = forms_of_library(stores), stores.library
    people = [p for p in stores.people.all() if p.id in changed or not p.audience]
    by_language = defaultdict[str, list[tuple[_Reader, Writing]]](list)

    def compare(reader: _Reader, messages: list[Message], audience: str = "") -> None:
        language, messages = in_usual_language(messages)
        if messages:
            writing = Writing(tone.rates_of(messages, forms), len(messages), audience)
            by_language[language].append((reader, writing))

    for number, person in enumerate(people):
        cancellation.check()
        on_progress(Progress("Finding your voices", number, len(people)))
        latest = library.latest_to(person.id, _LATEST_TO_A_PERSON)
        language, usual = in_usual_language(latest)
        people[number] = replace(manners.with_manners(person, usual, forms), language=language)
        if not person.audience:
            compare(person.id, latest or library.latest_with(person.id, _LATEST_TO_A_PERSON))
    for medium in Register:
        compare(medium, library.unsorted(medium, _LATEST_IN_A_GROUP))
    for audience in stores.audiences.all():
        compare(None, library.latest_in(audience.name, _LATEST_IN_A_GROUP), audience.name)
    # An audience has one language. Those whose messages tell none go with the user's main one.
    untold = by_language.pop("", [])
    main = max(by_language, key=lambda x: sum(w.messages for _, w in by_language[x]), default="")
    by_language[main] += untold
    groups = [
        ("" if language == main else language, [compared[m] for m in group.members], group.audience)
        for language, compared in sorted(by_language.items(), key=lambda pair: pair[0] != main)
        if compared
        for group in grouping.grouped([writing for _, writing in compared])
    ]
    with stores.transaction():
        for person in people:
            stores.people.save(person, by_user=False)
        for language, members, existing in groups:
            name = existing or _new_audience(stores, [writing for _, writing in members], language)
            stores.people.move([each for each, _ in members if isinstance(each, int)], name)
            for medium in (each for each, _ in members if isinstance(each, Register)):
                library.sort(medium, name)


def _new_audience(stores: Stores, writings: list[Writing], language: str) -> str:
    """`language` is to stand in its name, unless it is ""."""
    ending = language and f" ({language_name(language)})"
    taken = [a.name.removesuffix(ending) for a in stores.audiences.all() if a.name.endswith(ending)]
    name = grouping.name_for(writings, taken) + ending
    stores.audiences.save(Audience(name), "")
    return name
