"""A voice card: all that a writer is shown of how the user writes to one audience."""

from dataclasses import dataclass
from datetime import datetime

from aum_core.domain.people import Ending
from aum_core.domain.sharing import Sharing

CARD_PREFIX = "card:"


def is_card_key(key: str) -> bool:
    return key.startswith(CARD_PREFIX)


@dataclass(frozen=True)
class CardMessage:
    """A message from the library, with stand-ins for its details and without the user's name."""

    id: int
    text: str
    version: str
    """Names the message in a provider's total, without giving its text away."""


@dataclass(frozen=True)
class Habit:
    """Something counted over all the messages to an audience, in the user's own person."""

    field: str
    """The field on the same subject. Where that may not go, the habit stays behind too."""
    text: str


@dataclass(frozen=True)
class Correction:
    """One kind of change that the user made to a draft."""

    kind: str
    before: str = ""
    after: str = ""
    """The few words that went and came, for a kind that is about particular words."""


@dataclass(frozen=True)
class Rule:
    """A correction that the user has told every writer to make from the start."""

    correction: Correction
    text: str


@dataclass(frozen=True)
class Card:
    """One item of the k. It changes only when the user changes it."""

    id: int
    audience: str
    messages: tuple[CardMessage, ...] = ()
    habits: tuple[Habit, ...] = ()
    rules: tuple[Rule, ...] = ()
    sharing: Sharing = Sharing.ANYWHERE
    reviewed_at: datetime | None = None
    """`None` until the user has accepted it. Until then it goes nowhere."""
    lender: str = ""
    """The key of the card whose audience lent it messages, since its own has too few."""
    formality: float = 0.0
    """How formal its audience's messages are, from -1 to 1."""
    protection_reduced: bool = False
    """Whether its details were looked for without the model that finds them."""
    ending: Ending | None = None
    """How messages to its audience usually end, for someone new."""
    language: str = ""
    """That of its messages and habits, or "" if they are too short to tell."""

    @property
    def key(self) -> str:
        return f"{CARD_PREFIX}{self.id}"

    @property
    def rule(self) -> Sharing:
        return self.sharing

    @property
    def text(self) -> str:
        return "\n\n".join(message.text for message in self.messages)

    @property
    def request(self) -> str:
        """Unlike a sample, a card's message answers no request."""
        return ""
