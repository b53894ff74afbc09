"""Audiences: for each, its people, its samples, its pinned fields and its usual writer."""

from dataclasses import replace

from aum_core.domain.audiences import Audience, Voice
from aum_core.domain.cards import Card, is_card_key
from aum_core.domain.destinations import Limits
from aum_core.domain.errors import InvalidInput, NotFound
from aum_core.domain.profile import TIER_PREFIX
from aum_core.domain.text import checked_name
from aum_core.domain.work import Cancellation, OnProgress, ignore
from aum_core.services import reference
from aum_core.services.cards import CardService
from aum_core.vault.stores import Stores


class AudienceService:
    """Keeps the audiences, and checks that the items and the writer that they name exist."""

    def __init__(self, stores: Stores, cards: CardService) -> None:
        self._stores = stores
        self._cards = cards

    def all(self) -> list[Audience]:
        return self._stores.audiences.all()

    def get(self, name: str) -> Audience:
        return self._stores.audiences.get(name)

    def voices(self) -> list[Voice]:
        """Every audience with its people and its card. Those with the most messages come first."""
        stores = self._stores
        with stores.transaction(write=False):
            people, cards = stores.people.all(), stores.cards.all()
            voices = [
                Voice(
                    audience,
                    tuple(person for person in people if person.audience == audience.name),
                    stores.library.count(audience.name),
                    card := next((c for c in cards if c.audience == audience.name), None),
                    next((c.audience for c in cards if card and c.key == card.lender), ""),
                )
                for audience in self.all()
            ]
        return sorted(voices, key=lambda voice: (-voice.messages, voice.is_empty))

    def rename(self, name: str, new_name: str) -> None:
        with self._stores.transaction():
            self.save(replace(self.get(name), name=new_name), replacing=name)

    def merge(
        self,
        name: str,
        into: str,
        on_progress: OnProgress = ignore,
        cancellation: Cancellation | None = None,
    ) -> None:
        """Give one audience's people, items and rules to another, and remove it.

        The other's card takes the stricter sharing of the two. If it has been reviewed its messages
        stay as they are; otherwise it is made anew, which takes some seconds. Cancelling stops
        only that.
        """
        stores = self._stores
        with stores.transaction():
            gone, heir = self.get(name), self.get(into)
            if gone == heir:
                raise InvalidInput("Choose another audience to merge it into.")
            items = tuple(dict.fromkeys(heir.items + gone.items))
            stores.audiences.save(replace(heir, items=items), heir.name)
            stores.audiences.hand_over(gone.name, heir.name)
            if card := stores.cards.of(gone.name):
                self._hand_over(card, heir.name)
            stores.audiences.remove(gone.name)
        self._cards._make_unreviewed([heir.name], on_progress, cancellation)

    def save(self, audience: Audience, replacing: str = "") -> None:
        """Add an audience, or put it in the place of the one called `replacing`."""
        stores = self._stores
        name = checked_name(audience.name)
        items = tuple(dict.fromkeys(map(reference.subject, audience.items)))
        with stores.transaction():
            old = self.get(replacing) if replacing else None
            if stores.audiences.find(name) not in (None, old):
                raise InvalidInput(f"There is already an audience called {name!r}.")
            known = {*stores.profile.load().rules, *(old.items if old else ())}
            for key in items:
                if key not in known or key.startswith(TIER_PREFIX) or is_card_key(key):
                    raise NotFound(f"{key} is not one of your fields or samples.")
            to = audience.destination and stores.destinations.get(audience.destination).name
            stores.audiences.save(Audience(name, items, to), old.name if old else "")

    def remove(self, name: str) -> None:
        """Delete the audience. Its samples, fields, people and messages stay; its card goes."""
        self._stores.audiences.remove(self.get(name).name)

    def _hand_over(self, card: Card, audience: str) -> None:
        stores = self._stores
        heir = stores.cards.of(audience)
        if heir is None:
            stores.cards.give(card.id, audience)
            return
        stores.cards.set_rules(heir.id, tuple(dict.fromkeys(heir.rules + card.rules)))
        if card.sharing.strictness > heir.sharing.strictness:
            stores.cards.set_sharing(heir.id, card.sharing)
        for provider in stores.providers.names():
            if card.key in stores.providers.limits(provider).denied:
                stores.providers.tighten(provider, Limits(denied=frozenset({heir.key})))
