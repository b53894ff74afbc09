"""What forgetting does to the library, its people and the cards. Call it in a transaction."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from aum_core.compose.render import lines_in, messages_in, said_in
from aum_core.details import vocabulary
from aum_core.details.words import words_of
from aum_core.domain.cards import Card
from aum_core.domain.destinations import THIS_DEVICE
from aum_core.domain.disclosures import Wording
from aum_core.domain.learning import Habits
from aum_core.domain.library import Message
from aum_core.domain.people import Person
from aum_core.domain.quotations import quotations
from aum_core.language.names import name_words
from aum_core.learning import cards
from aum_core.services._card_maker import forms_of_library
from aum_core.vault import message_forgetting
from aum_core.vault.copies import Originals
from aum_core.vault.database import Database
from aum_core.vault.forgetting import MEASURED, Erased
from aum_core.vault.stores import Stores

_BATCH = 500


@dataclass(frozen=True)
class Removal:
    """What was erased, and the remote providers that have had some of it."""

    erased: Erased
    providers: frozenset[str]


class LibraryForgetting:
    """Removes from the library and the cards, and finds what the log has of it."""

    def __init__(self, database: Database, stores: Stores) -> None:
        self._database = database
        self._stores = stores

    def person(self, person: Person, messages: Sequence[Message]) -> Removal:
        """A request that was for them loses all its text. Any other loses only their name.

        `messages` are all those that went to them.
        """
        entries = self._stores.log.delete_text_to(person.id)
        removal = self.messages(messages, person)
        erased = replace(removal.erased, entries=removal.erased.entries + entries)
        return replace(removal, erased=erased)

    def messages(self, messages: Sequence[Message], person: Person | None = None) -> Removal:
        stores, ids = self._stores, [message.id for message in messages]
        audiences, versions = stores.library.audiences_of(ids), {m.version for m in messages}
        texts = [*(message.text for message in messages), *stores.library.disguises(ids).values()]
        stores.cards.take_off(ids)
        stores.library.remove(ids, for_good=True)
        if person:
            stores.people.remove(person.id)
        stores.people.remove_those_without_messages()

        def sent(_: str, wording: Wording) -> list[str] | None:
            places = [n for n, (version, _) in enumerate(wording.messages) if version in versions]
            texts = messages_in(wording.text)
            return _in_each_form(texts[n] for n in places if n < len(texts)) if places else None

        removal = self._erase(texts, sent, self._names_of(person) if person else ())
        self._recount(audiences)
        self._clean_cards(removal.erased.originals)
        return removal

    def card(self, key: str) -> Removal:
        """Its messages stay in the library."""
        for card in self._stores.cards.all():
            if card.key == key:
                self._stores.library.forget_disguises([message.id for message in card.messages])
                self._stores.cards.remove(card.id)

        def sent(other: str, wording: Wording) -> list[str] | None:
            if other != key:
                return None
            return [*_in_each_form(messages_in(wording.text)), *lines_in(wording.text)]

        return self._erase((), sent)

    def withhold_copies(self, keys: Collection[str], erased: Erased) -> int:
        """Strike out each message that repeats or quotes forgotten items. Return how many do.

        Without the items' text, nothing would keep such a message off a card.
        """
        stores, answers = self._stores, [("", text) for text in erased.stored]
        ids, messages = set[int](), stores.library.each()
        while texts := {str(message.id): message.text for message in islice(messages, _BATCH)}:
            ids |= {int(key) for key, _ in quotations(texts, answers)}
            ids |= {int(key) for key, text in texts.items() if erased.originals.found_in(text)}
        stores.library.strike(ids)
        stores.library.forget_disguises(ids)
        stores.cards.take_off(ids)
        for card in stores.cards.all():
            kept = [h for h in card.habits if h.field not in keys or h.field not in MEASURED]
            stores.cards.set_habits(card.id, kept)
        self._clean_cards(erased.originals)
        return len(ids)

    def _erase(
        self,
        texts: Collection[str],
        sent_in: Callable[[str, Wording], list[str] | None],
        names: Collection[str] = (),
    ) -> Removal:
        """`sent_in` gives what to erase from a card's wording, or `None` if it had none of it."""
        sent, providers = dict[int, list[str]](), set[str]()
        for number, provider, key, wording in self._stores.totals.card_wordings():
            if (parts := sent_in(key, wording)) is not None:
                sent[number] = parts
                providers.update([provider] if wording.times else [])
        erased = message_forgetting.erase(self._database, texts, sent, names)
        return Removal(erased, frozenset(providers - {THIS_DEVICE}))

    def _names_of(self, person: Person) -> set[str]:
        """Their addresses and full name, and each word of it that means nobody and nothing else."""
        stores = self._stores
        taken = stores.people.name_words() | set(name_words(stores.settings.load().own_name))
        names = {
            spelling
            for word in words_of(f"{person.name.partition('@')[0]} {person.called}")
            if len(word.key) > 2 and word.is_lettered and not vocabulary.is_everyday(word.key)
            if taken.isdisjoint(name_words(word.text))
            for spelling in (word.text, " ".join(name_words(word.text)))
        }
        whole = {person.name, *person.addresses}
        return names | {
            name
            for name in whole
            if "@" in name or (len(name.split()) > 1 and not stores.people.named(name))
        }

    def _recount(self, audiences: Sequence[str]) -> None:
        """A habit may have been counted in the very messages that are gone."""
        stores = self._stores
        affected = [card for card in stores.cards.all() if card.audience in audiences]
        forms = forms_of_library(stores) if affected else None
        for card in affected:
            if forms is None or not stores.library.count(card.audience):
                self._empty(card)
                continue
            counts = cards.counted_habits(stores.library.each(audience=card.audience), forms)
            told = {habit.field for habit in card.habits}
            habits = tuple(habit for habit in cards.in_words(counts) if habit.field in told)
            stores.cards.fill(replace(card, habits=habits), counts)

    def _empty(self, card: Card) -> None:
        if card.rules:
            self._stores.cards.fill(Card(card.id, card.audience), Habits({}, {}))
        else:
            self._stores.cards.remove(card.id)

    def _clean_cards(self, originals: Originals) -> None:
        stores = self._stores
        stores.corrections.forget(originals.found_in)
        for card in stores.cards.all():
            messages = [each for each in card.messages if not originals.found_in(each.text)]
            stores.cards.set_messages(card.id, messages)
            habits = [habit for habit in card.habits if not originals.found_in(habit.text)]
            stores.cards.set_habits(card.id, habits)


def _in_each_form(messages: Iterable[str]) -> list[str]:
    return [form for message in messages for form in (message, said_in(message)) if form]
