"""Starting without a mailbox: one message each to a friend, a manager and a stranger."""

from dataclasses import replace

from aum_core import bundled
from aum_core.domain.audiences import Audience
from aum_core.domain.tasks import Situation
from aum_core.services.profile import ProfileService
from aum_core.vault.stores import Stores


class FirstRunService:
    """Keeps each answer as a sample of its audience, so that "tell my boss" finds the right one."""

    def __init__(self, stores: Stores, profile: ProfileService) -> None:
        self._stores = stores
        self._profile = profile

    def situations(self) -> list[Situation]:
        return [situation for situation in bundled.situations() if situation.first_run]

    def answer(self, situation: Situation, text: str) -> None:
        """It takes the place of any earlier answer. The audience is added if it is missing."""
        audiences = self._stores.audiences
        with self._stores.transaction():
            self._profile.answer(situation, text)
            sample = next(s for s in self._profile.load().samples if s.request == situation.request)
            audience = audiences.find(situation.audience) or Audience(situation.audience)
            if sample.key not in audience.items:
                joined = replace(audience, items=(*audience.items, sample.key))
                audiences.save(joined, audience.name)

    def has_voices(self) -> bool:
        """Whether the user has accepted a card, which makes the invented situations needless."""
        return any(card.reviewed_at and card.messages for card in self._stores.cards.all())
