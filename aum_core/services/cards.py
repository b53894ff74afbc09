"""Voice cards: making one, reviewing it, and changing the messages on it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from aum_core.domain import limits
from aum_core.domain.cards import Card, CardMessage
from aum_core.domain.errors import InvalidInput, NotFound
from aum_core.domain.library import Message
from aum_core.domain.work import Cancellation, OnProgress, Progress, ignore
from aum_core.services.models import Models
from aum_core.vault.stores import Stores

if TYPE_CHECKING:
    from aum_core.services._card_maker import CardMaker


class CardService:
    """A card goes to no writer until it is accepted, and changes only through these calls.

    Those that choose messages run the models on this device, and take some seconds.
    """

    def __init__(self, stores: Stores, models: Models) -> None:
        self._stores = stores
        self._models = models

    def all(self) -> list[Card]:
        return self._stores.cards.all()

    def get(self, audience: str) -> Card:
        name = self._stores.audiences.get(audience).name
        if card := self._stores.cards.of(name):
            return card
        raise NotFound(f"“{name}” has no card yet.")

    def originals(self, audience: str) -> dict[int, Message]:
        """The real message behind each one on the card, by id."""
        ids = [message.id for message in self.get(audience).messages]
        return {message.id: message for message in self._stores.library.get(ids)}

    def accept(self, audience: str) -> None:
        self._stores.cards.mark_reviewed(self.get(audience).id)

    def accept_all(self) -> int:
        """Accept every card that awaits review, and return how many did."""
        with self._stores.transaction():
            waiting = [card for card in self.all() if not card.reviewed_at]
            for card in waiting:
                self._stores.cards.mark_reviewed(card.id)
        return len(waiting)

    def strike(self, audience: str, message: int) -> None:
        """Take a message off the card. It stays in the library, and goes to no writer again."""
        with self._stores.transaction():
            if all(each.id != message for each in self.get(audience).messages):
                raise NotFound(f"Message {message} is not on that card.")
            self._stores.library.strike([message])
            self._stores.cards.take_off([message])

    def swap(self, audience: str, message: int) -> CardMessage | None:
        """Strike a message out, and put another in its place. `None` if no other is fit."""
        before = [each.id for each in self.get(audience).messages]
        self.strike(audience, message)
        card = self.get(audience)
        other = next(self._maker().more_for(card), None)
        if other is None:
            return None
        with self._stores.transaction():
            messages = list(self.get(audience).messages)
            messages.insert(before.index(message), other)
            self._keep_messages(card, messages)
        return other

    def refresh(
        self,
        audience: str,
        on_progress: OnProgress = ignore,
        cancellation: Cancellation | None = None,
    ) -> Card:
        """Make the card anew from the library. Its rules stay, and so does its acceptance."""
        name = self._stores.audiences.get(audience).name
        if not self._stores.library.count(name):
            raise InvalidInput(f"“{name}” has no messages to make a card from.")
        self._make([name], on_progress, cancellation or Cancellation())
        return self.get(name)

    def _make_unreviewed(
        self,
        audiences: Iterable[str],
        on_progress: OnProgress = ignore,
        cancellation: Cancellation | None = None,
    ) -> None:
        """For the other services. A card with nothing left to show, or to tell, goes."""
        stores, names = self._stores, []
        for name in dict.fromkeys(filter(None, audiences)):
            card = stores.cards.of(name)
            if card and card.reviewed_at and (card.messages or card.habits):
                continue
            if stores.library.count(name):
                names.append(name)
            elif card and not card.rules:
                stores.cards.remove(card.id)
        self._make(names, on_progress, cancellation or Cancellation())

    def _make(
        self, names: Sequence[str], on_progress: OnProgress, cancellation: Cancellation
    ) -> None:
        """The largest first, so that a small one can borrow."""
        if not names:
            return
        stores, maker = self._stores, self._maker()
        total = len(names) * limits.CARD_MESSAGES
        for number, name in enumerate(sorted(names, key=lambda n: -stores.library.count(n))):
            messages: list[CardMessage] = []
            empty = maker.empty_card(name)
            for message in islice(maker.more_for(empty), limits.CARD_MESSAGES):
                cancellation.check()
                messages.append(message)
                done = number * limits.CARD_MESSAGES + len(messages)
                on_progress(Progress("Making your cards", done, total))
            made, counts = maker.completed(replace(empty, messages=tuple(messages)), cancellation)
            with stores.transaction():
                card = stores.cards.ensure(name)
                # A card that held rules alone was accepted without any message.
                if not (card.messages or card.habits):
                    stores.cards.mark_reviewed(card.id, False)
                stores.cards.fill(replace(made, id=card.id), counts)
                self._keep_messages(card, made.messages)

    def _keep_messages(self, card: Card, messages: Sequence[CardMessage]) -> None:
        """A message may have been deleted while it was being disguised."""
        usable = self._stores.library.usable([message.id for message in messages])
        kept = [message for message in messages if message.id in usable]
        self._stores.cards.set_messages(card.id, kept)
        for message in kept:
            self._stores.library.set_disguise(message.id, message.text)

    def _maker(self) -> "CardMaker":
        # Imported late, to keep numpy off the start-up path.
        from aum_core.services._card_maker import CardMaker

        return CardMaker(self._stores, self._models)
