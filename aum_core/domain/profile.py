"""The user's model: 60 fields in six tiers, samples of their writing, and sharing rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from aum_core.domain.cards import Card, is_card_key
from aum_core.domain.sharing import Sharing as Sharing
from aum_core.domain.tasks import TaskType

CROSS_SHELL = "CrossShell"
SAMPLE_PREFIX = "sample:"
TIER_PREFIX = "tier:"


class Origin(StrEnum):
    """Where a field's answer came from."""

    UNKNOWN = ""
    TYPED = "typed"
    PICKED = "picked"
    IMPORTED = "imported"
    WRITING = "writing"
    MEMORY = "memory"
    EDITS = "edits"
    RESTORED = "restored"


@dataclass(frozen=True)
class Tier:
    """A group of fields, such as the Nucleus. Its answers are due a look after `review_days`."""

    key: str
    label: str
    about: str
    review_days: int

    @property
    def subject(self) -> str:
        """The name under which rules and exceptions refer to this tier."""
        return TIER_PREFIX + self.key


@dataclass(frozen=True)
class Pick:
    """A ready answer to a voice question."""

    label: str
    text: str


@dataclass(frozen=True)
class FieldSpec:
    """What is fixed about a field, the same for every user: its question, tier and first rule."""

    name: str
    tier: Tier
    label: str
    question: str
    example: str
    default_sharing: Sharing
    source: str
    picks: tuple[Pick, ...] = ()

    @property
    def is_voice(self) -> bool:
        return bool(self.picks)


@dataclass(frozen=True)
class Field:
    """The user's answer to one question. An empty field has the value "" and still has a rule."""

    spec: FieldSpec
    value: str
    sharing: Sharing
    reviewed_at: datetime | None = None
    tier_sharing: Sharing = Sharing.ANYWHERE
    origin: Origin = Origin.UNKNOWN
    evidence: str = ""

    @property
    def key(self) -> str:
        return self.spec.name

    @property
    def rule(self) -> Sharing:
        """The rule in force: the stricter of the field's own and its tier's."""
        stricter = self.tier_sharing.strictness > self.sharing.strictness
        return self.tier_sharing if stricter else self.sharing

    def is_due(self, now: datetime) -> bool:
        period = timedelta(days=self.spec.tier.review_days)
        return self.reviewed_at is not None and now - self.reviewed_at > period


@dataclass(frozen=True)
class Earlier:
    """An answer that a field held before it was replaced."""

    value: str
    replaced_at: datetime


@dataclass(frozen=True)
class Sample:
    """A short text that the user wrote, with the request that it answers."""

    id: int
    task: TaskType
    request: str
    text: str
    sharing: Sharing
    reviewed_at: datetime

    @property
    def key(self) -> str:
        return f"{SAMPLE_PREFIX}{self.id}"

    @property
    def rule(self) -> Sharing:
        return self.sharing


Entry = Field | Sample | Card


def text_of(entry: Entry) -> str:
    return entry.value if isinstance(entry, Field) else entry.text


def is_sample_key(key: str) -> bool:
    return key.startswith(SAMPLE_PREFIX)


def is_writing_key(key: str) -> bool:
    """Whether it names the user's own writing, which is a sample or a voice card."""
    return is_sample_key(key) or is_card_key(key)


@dataclass(frozen=True)
class Profile:
    """The whole model at one moment: every field in schema order, and samples oldest first."""

    fields: tuple[Field, ...]
    samples: tuple[Sample, ...]
    tier_sharing: Mapping[str, Sharing]
    quotations: frozenset[tuple[str, str]] = frozenset()
    """A sample's or a card's key and a field's, wherever it quotes any answer of that field."""
    cards: tuple[Card, ...] = ()
    """Those that await review too."""

    @property
    def filled(self) -> tuple[Field, ...]:
        return tuple(field for field in self.fields if field.value)

    @property
    def answers(self) -> dict[str, str]:
        """The value of every field, empty or not, by name."""
        return {field.key: field.value for field in self.fields}

    @property
    def entries(self) -> dict[str, Entry]:
        """Everything that could be sent, by key."""
        reviewed = (card for card in self.cards if card.reviewed_at)
        every: tuple[Entry, ...] = (*reviewed, *self.samples, *self.filled)
        return {entry.key: entry for entry in every}

    @property
    def rules(self) -> dict[str, Sharing]:
        """The rule set on each field, tier, sample and card, before tiers are applied."""
        return (
            {field.key: field.sharing for field in self.fields}
            | {TIER_PREFIX + key: sharing for key, sharing in self.tier_sharing.items()}
            | {sample.key: sample.sharing for sample in self.samples}
            | {card.key: card.sharing for card in self.cards}
        )

    @property
    def size(self) -> int:
        """Characters in all fields, samples and cards."""
        writing: tuple[Sample | Card, ...] = (*self.samples, *self.cards)
        return sum(len(field.value) for field in self.fields) + sum(
            len(each.request) + len(each.text) for each in writing
        )
