"""Work out what goes on a card, from the library and the models. It stores nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from aum_core.compose.rules import is_withheld_anywhere
from aum_core.details.disguising import Disguiser
from aum_core.domain import limits
from aum_core.domain.cards import Card, CardMessage
from aum_core.domain.learning import Habits
from aum_core.domain.library import Message
from aum_core.domain.sharing import Sharing
from aum_core.domain.work import Cancellation
from aum_core.language.detection import may_be_in, usual_language
from aum_core.language.frame import OwnForms
from aum_core.language.own_forms import own_forms
from aum_core.learning import cards, manners
from aum_core.learning.cards import MessageChooser
from aum_core.services.models import Models
from aum_core.style import tone
from aum_core.vault.stores import Stores

_FEW_MESSAGES = 5
"""A card with fewer borrows from the nearest audience's, until it has this many."""
_COMPARED_MESSAGES = 60
_TEXTS_FOR_FORMS = 5_000


def forms_of_library(stores: Stores) -> OwnForms:
    return own_forms(message.text for message in islice(stores.library.each(), _TEXTS_FOR_FORMS))


def in_usual_language(messages: Sequence[Message]) -> tuple[str, list[Message]]:
    """The language that most of them are in, and those that are not plainly in another."""
    language = usual_language(message.text for message in messages)
    return language, [message for message in messages if may_be_in(language, message.text)]


class CardMaker:
    """For the vault as it is now."""

    def __init__(self, stores: Stores, models: Models) -> None:
        self._stores = stores
        self._forms = forms_of_library(stores)
        self._own_name = stores.settings.load().own_name
        self._disguiser = Disguiser(
            models._finder(), models._subjects(), stores.people.name_words(), self._withheld()
        )

    def empty_card(self, audience: str) -> Card:
        latest = self._stores.library.latest_in(audience, cards.CANDIDATES)
        return Card(0, audience, language=usual_language(message.text for message in latest))

    def more_for(self, card: Card) -> Iterator[CardMessage]:
        """Messages of the card's own audience that can join those it has."""
        library = self._stores.library
        latest = library.latest_in(card.audience, cards.CANDIDATES)
        if latest := [message for message in latest if may_be_in(card.language, message.text)]:
            chooser = MessageChooser(latest, self._forms, self._disguiser, self._own_name)
            disguises = library.disguises([message.id for message in latest])
            yield from chooser.more(card.messages, self._most_words(), disguises)

    def completed(self, card: Card, cancellation: Cancellation) -> tuple[Card, Habits]:
        """The card with its habits and anything borrowed, and the counts behind those habits."""
        library = self._stores.library

        def every_message() -> Iterator[Message]:
            for message in library.each(audience=card.audience):
                cancellation.check()
                if may_be_in(card.language, message.text):
                    yield message

        counts = cards.counted_habits(every_message(), self._forms)
        latest = list(islice(every_message(), _COMPARED_MESSAGES))
        if not latest:
            return card, counts
        rates = tone.rates_of(latest, self._forms)
        card = replace(
            card,
            habits=cards.in_words(counts),
            formality=tone.formality(rates),
            protection_reduced=self._disguiser.reduced,
            ending=manners.usual_ending(latest, self._forms),
        )
        return self._borrowing(card, rates) if len(card.messages) < _FEW_MESSAGES else card, counts

    def _borrowing(self, card: Card, rates: tone.Rates) -> Card:
        library = self._stores.library
        theirs = {
            other: library.latest_in(other.audience, _COMPARED_MESSAGES)
            for other in self._stores.cards.all()
            if other.messages and not other.lender and other.sharing is Sharing.ANYWHERE
            if other.audience != card.audience and card.language in ("", other.language)
        }
        differences = {
            other: tone.difference(rates, tone.rates_of(messages, self._forms))
            for other, messages in theirs.items()
            if len(messages) >= _FEW_MESSAGES
        }
        if not differences:
            return card
        lender = min(differences, key=differences.__getitem__)
        borrowed = lender.messages[: _FEW_MESSAGES - len(card.messages)]
        return replace(card, messages=card.messages + borrowed, lender=lender.key)

    def _most_words(self) -> int:
        stores = self._stores
        voices = sum(bool(stores.library.latest_in(a.name, 1)) for a in stores.audiences.all())
        return min(limits.CARD_WORDS, limits.ALL_CARDS_WORDS // max(voices, 1))

    def _withheld(self) -> list[tuple[str, str]]:
        """Every answer, now or earlier, of each field that some writer may not have."""
        stores = self._stores
        denied = stores.providers.all_denied()
        return [
            (field.key, answer)
            for field in stores.profile.load().fields
            if is_withheld_anywhere(field, denied)
            for answer in (field.value, *(old.value for old in stores.profile.history(field.key)))
            if answer
        ]
