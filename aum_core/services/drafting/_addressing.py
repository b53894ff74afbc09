"""Work out who a request is for, from the user's choice or from the clues in what they typed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from aum_core.compose import closest, clues
from aum_core.compose.closest import Nearby
from aum_core.compose.clues import Clue
from aum_core.compose.conversation import Conversation
from aum_core.compose.voice import VoiceChoice, nearest_card
from aum_core.details import vocabulary
from aum_core.details.subjects import SubjectDetector
from aum_core.details.words import is_unspaced
from aum_core.domain.audiences import Audience
from aum_core.domain.disclosures import Disclosure
from aum_core.domain.outbound import Brief
from aum_core.domain.people import Addressee, Person
from aum_core.domain.profile import Profile
from aum_core.domain.quotations import holds
from aum_core.domain.settings import Mode, Settings
from aum_core.domain.tasks import Form
from aum_core.language.detection import may_be_in
from aum_core.language.names import name_words, unspaced_names, without_honorific
from aum_core.services.people import one_of, people_called
from aum_core.sources.pasted import trim
from aum_core.vault.stores import Stores

_SEARCHED_CHARS = 4_000
_FAMILIAR = 0.3
"""Someone who gets a less formal voice than this would hardly write "Dear Ms Varga"."""


class Addressing:
    """For one request. Use it inside a transaction."""

    def __init__(
        self, stores: Stores, brief: Brief, profile: Profile, audiences: Sequence[Audience]
    ) -> None:
        self._stores = stores
        self._brief = brief
        self._cards = [card for card in profile.cards if card.reviewed_at and card.messages]
        self._audiences = audiences

    def addressee(self, earlier: Sequence[Disclosure], settings: Settings) -> Addressee:
        """The user's choice comes first, then the turn before, then in voice mode the clues."""
        brief = self._brief
        if brief.person.strip():
            found = self._chosen(brief.person.strip())
        elif earlier:
            person = earlier[-1].person and self._stores.people.find(earlier[-1].person)
            found = Addressee(person or None, earlier[-1].audience)
        elif settings.mode is not Mode.VOICE:
            found = Addressee()
        elif readers := clues.in_to_line(brief.caller.addressed_to if brief.caller else ""):
            found = self._on_to_line(readers)
        else:
            found = self._from_clues(self._clues())
        pinned = [c.audience for c in self._cards if c.key in brief.pinned + brief.allowed_once]
        if chosen := brief.audience or next(iter(pinned), ""):
            name = self._stores.audiences.get(chosen).name
            # A person in another audience is not who the user means, unless they chose both.
            if not brief.person and found.audience != name:
                found = Addressee(name=found.name)
            return replace(found, audience=name, namesakes=())
        return found

    def _chosen(self, who: str) -> Addressee:
        if fitting := people_called(self._stores, who):
            person = one_of(fitting, who)
            return Addressee(person, person.audience, who)
        return Addressee(audience=self._audience_for(who.casefold()), name=who, unknown=True)

    def _on_to_line(self, readers: Sequence[Clue]) -> Addressee:
        """Several readers get the voice that they share, or else the one for someone new."""
        first, *others = (self._from_clues([reader]) for reader in readers)
        if not others:
            return first
        shared = all(other.audience == first.audience for other in others)
        return Addressee(audience=first.audience if shared else "")

    def _clues(self) -> Iterator[Clue]:
        brief = self._brief
        if Form(brief.form) is Form.REPLY:
            pasted = brief.material.strip()[-_SEARCHED_CHARS:]
            yield from clues.sender_of(pasted, trim(brief.material.strip()).text)
        yield from clues.in_request(brief.request)
        if Form(brief.form) is Form.REWRITE:
            yield from clues.greeted_in(brief.material)

    def _from_clues(self, found: Iterable[Clue]) -> Addressee:
        for clue in found:
            people, name, fits = self._people_for(clue)
            if len(people) > 1:
                people = self._told_apart(people)
            audiences = {person.audience for person in people}
            familiar = {card.audience for card in self._cards if card.formality < _FAMILIAR}
            fits &= not (clue.distant and len(clue.words) == 1 and audiences & familiar)
            audience = audiences.pop() if len(audiences) == 1 and fits else ""
            if people and clue.with_others:
                return Addressee(audience=audience)
            if len(people) == 1 and fits:
                return Addressee(people[0], audience, name)
            if people or clue.sure:
                audience = audience or self._audience_for(clue.role)
                return Addressee(None, audience, name, tuple(people))
        return Addressee()

    def _people_for(self, clue: Clue) -> tuple[list[Person], str, bool]:
        """Who it may be, the words that name them, and whether nothing speaks against it."""
        store, words = self._stores.people, clues.without_titles(clue.words)
        if clue.address:
            if person := store.at(clue.address):
                return [person], " ".join(words) or clue.address, True
            # A whole name at a new address may be a namesake's, unless AUM knew no address for it.
            name = " ".join(words)
            people = store.named(name) if len(words) > 1 else []
            elsewhere = any("@" in address for person in people for address in person.addresses)
            return people, name or clue.address, not elsewhere
        capitalised = 1 + next(
            (place for place, word in enumerate(words[1:]) if not word[0].isupper()), len(words) - 1
        )
        for size in range(len(words), 0, -1):
            if people := store.named(name := " ".join(words[:size])):
                # "Tom Weiss" is not Tom Baker, though he may be someone known only as Tom.
                unnamed = [person for person in people if len(name_words(person.name)) <= size]
                if size >= capitalised or unnamed:
                    return people if size >= capitalised else unnamed, name, True
                return people, " ".join(words[:capitalised]), False
        if not words and clue.role:
            # "my mum" is whoever the user calls Mum, and "my manager" is not "Sales Manager".
            called = [p for p in store.named(clue.role) if _goes_by(p, clue.role)]
            return called, clue.role, True
        return [], " ".join(words[:capitalised]), True

    def _told_apart(self, people: list[Person]) -> list[Person]:
        """A signature, say, may give the full name or the address of one of them."""
        text = f"{self._brief.request[:_SEARCHED_CHARS]}\n{self._brief.material[:_SEARCHED_CHARS]}"
        named = [
            person
            for person in people
            if any(
                len(name_words(name)) > 1 and holds(text, name)
                for name in (person.name, *person.addresses)
            )
        ]
        return named if len(named) == 1 else people

    def _audience_for(self, word: str) -> str:
        """The audience that is called so, or else the one that suits this role."""
        if not word:
            return ""
        with_cards = {card.audience for card in self._cards}
        usable = [a for a in self._audiences if a.samples or a.name in with_cards]
        role = clues.role_called(word)
        if named := _called(usable, word):
            return named
        if role and (card := nearest_card(self._cards, role.formality)):
            return card.audience
        return _called(usable, role.audience.casefold()) if role else ""


def known_names(
    stores: Stores, conversation: Conversation, voice: VoiceChoice, settings: Settings
) -> tuple[str, ...]:
    """For the finder. A word such as "Sales", from the name of a list, is left to its model."""
    texts = (text for turn in conversation.turns for text in (turn.request, turn.material))
    said = {word for text in texts for word in name_words(text)}
    pieces = {piece for word in said if not word.isascii() for piece in unspaced_names(word)}
    words = stores.people.name_words(said | pieces)
    names = sorted(without_honorific(word) for word in words if _is_telling(word))
    person, ending = voice.addressee.person, voice.ending
    certain = [person.called if person else "", ending.name if ending else "", settings.own_name]
    words_of_them = clues.without_titles(name_words(" ".join([*certain, voice.reader])))
    return (*names, *(word for word in words_of_them if len(word) > 1 and set(word) != {"x"}))


def nearby(stores: Stores, voice: VoiceChoice, subjects: SubjectDetector) -> Nearby | None:
    """The real messages for a writer on this device, if the request has a card."""
    if voice.card is None:
        return None
    person = voice.addressee.person
    own = person and person.audience == voice.card.audience
    to_person = stores.library.latest_to(person.id, closest.POOL) if person and own else []
    to_person = [each for each in to_person if may_be_in(voice.card.language, each.text)]
    on_card = partial(stores.library.get, [message.id for message in voice.card.messages])
    return Nearby(to_person, on_card, subjects)


def _is_telling(word: str) -> bool:
    return len(word) > (1 if is_unspaced(word) else 2) and not vocabulary.is_everyday(word)


def _called(audiences: Sequence[Audience], word: str) -> str:
    stem = word.removesuffix("s")
    return next((a.name for a in audiences if a.name.casefold().removesuffix("s") == stem), "")


def _goes_by(person: Person, word: str) -> bool:
    return [word] in (name_words(person.name), name_words(person.called))
