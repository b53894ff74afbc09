"""Who a text is for."""

from dataclasses import dataclass

from aum_core.domain.cards import Card
from aum_core.domain.people import Person
from aum_core.domain.profile import is_sample_key


@dataclass(frozen=True)
class Audience:
    """A group of people to whom the user writes alike, with its samples and pinned fields.

    Its name is never sent, and it overrides no sharing rule.
    """

    name: str
    items: tuple[str, ...] = ()
    """The keys of its samples, and of the fields that are pinned for it."""
    destination: str = ""

    @property
    def samples(self) -> tuple[str, ...]:
        return tuple(key for key in self.items if is_sample_key(key))

    @property
    def fields(self) -> tuple[str, ...]:
        return tuple(key for key in self.items if not is_sample_key(key))


@dataclass(frozen=True)
class Voice:
    """One way in which the user writes: an audience, who is in it, and what shows its style."""

    audience: Audience
    people: tuple[Person, ...] = ()
    """Those with the most messages first."""
    messages: int = 0
    card: Card | None = None
    borrows_from: str = ""
    """The audience that lent messages to its card."""

    @property
    def is_empty(self) -> bool:
        return not (self.messages or self.card or self.audience.samples)

    @property
    def awaits_review(self) -> bool:
        return self.card is not None and self.card.reviewed_at is None
