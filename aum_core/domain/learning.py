"""What is learned from the user's own writing. None of it enters the model until they accept it."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from enum import StrEnum
from typing import Any, Self, TypeVar

from aum_core.domain.details import Span
from aum_core.domain.errors import InvalidInput
from aum_core.domain.tasks import TaskType


@dataclass(frozen=True)
class Suggestion:
    field: str
    value: str
    evidence: str


@dataclass(frozen=True)
class SampleOffer:
    task: TaskType
    request: str
    """A proposed instruction that the text answers, for the user to confirm or rewrite."""
    text: str
    marks: tuple[tuple[int, int], ...]
    """The spans of names, numbers, addresses and dates in the text, in order."""
    details: tuple[Span, ...] = ()
    """The private details among the marks. Their kinds decide what can stand in for them."""


class Register(StrEnum):
    """People write differently in each of these, so their habits are counted apart."""

    MAIL = "mail"
    CHAT = "chat"
    TEXT = "text"
    PROMPT = "prompt"


@dataclass(frozen=True)
class Counts:
    """How many texts of one register showed each habit."""

    texts: int = 0
    lengths: Mapping[str, int] = field(default_factory=dict)
    """By the number of words, written in digits."""
    sentence_lengths: Mapping[str, int] = field(default_factory=dict)
    """By the mean number of words in a sentence, written in digits."""
    traits: Mapping[str, int] = field(default_factory=dict)
    greetings: Mapping[str, int] = field(default_factory=dict)
    sign_offs: Mapping[str, int] = field(default_factory=dict)
    signed_names: Mapping[str, int] = field(default_factory=dict)
    phrases: Mapping[str, int] = field(default_factory=dict)
    stock_phrases: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Signature:
    """How many texts held each feature of style. No feature holds a topic word."""

    texts: int = 0
    features: Mapping[str, int] = field(default_factory=dict)
    floor: float = 0.0
    """A similarity that the writer's own texts hardly ever fall below, or 0 if none is known."""


@dataclass(frozen=True)
class Habits:
    """Counts over many texts, and never a text itself."""

    registers: Mapping[Register, Counts] = field(default_factory=dict)
    signatures: Mapping[Register, Signature] = field(default_factory=dict)

    @property
    def texts(self) -> int:
        return sum(counts.texts for counts in self.registers.values())

    def to_json(self) -> str:
        return json.dumps(asdict(self), sort_keys=True, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Keys that a later version added are passed over, and missing ones count as empty."""
        try:
            stored = json.loads(text)
            return cls(
                _by_register(Counts, stored.get("registers", {})),
                _by_register(Signature, stored.get("signatures", {})),
            )
        except (ValueError, TypeError, AttributeError) as error:
            raise InvalidInput("The stored writing habits cannot be read.") from error


_Part = TypeVar("_Part", Counts, Signature)


def _by_register(kind: type[_Part], stored: Mapping[str, Any]) -> dict[Register, _Part]:
    names = {entry.name for entry in fields(kind)}
    return {
        register: kind(**{key: value for key, value in stored[register].items() if key in names})
        for register in Register
        if register in stored
    }


@dataclass(frozen=True)
class WritingStudy:
    habits: Habits
    suggestions: tuple[Suggestion, ...]
    offers: tuple[SampleOffer, ...]


Study = WritingStudy
"""Another name for `WritingStudy`, kept for the programs that use it."""


@dataclass(frozen=True)
class MemoryLine:
    text: str
    fields: tuple[str, ...]
    """The likeliest fields, best first."""
    sure: bool


class RemarkKind(StrEnum):
    """From the most important to the least."""

    PRIVATE = "private"
    COPIED = "copied"
    INVENTED = "invented"
    PHRASE = "phrase"
    LENGTH = "length"
    GREETING = "greeting"
    SIGN_OFF = "sign_off"
    CASING = "casing"
    PUNCTUATION = "punctuation"
    STYLE = "style"

    @property
    def is_warning(self) -> bool:
        """Whether it is about what the draft says, rather than how it sounds."""
        return self in (RemarkKind.PRIVATE, RemarkKind.COPIED, RemarkKind.INVENTED)


@dataclass(frozen=True)
class Remark:
    kind: RemarkKind
    text: str
    fix_label: str = ""
    fixed: str | None = None
    """The whole draft after the one-click fix."""


@dataclass(frozen=True)
class Contradiction:
    kind: str
    field: str
    evidence: str
    value: str
    """The whole suggested value of the field."""
