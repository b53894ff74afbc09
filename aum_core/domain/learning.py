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
    """A proposed answer for a field, with the counts that support it, in words."""

    field: str
    value: str
    evidence: str


@dataclass(frozen=True)
class SampleOffer:
    """One of the user's own texts, proposed as a sample."""

    task: TaskType
    request: str
    """A proposed instruction that the text answers, for the user to confirm or rewrite."""
    text: str
    marks: tuple[tuple[int, int], ...]
    """The spans of names, numbers, addresses and dates in the text, in order."""
    details: tuple[Span, ...] = ()
    """The private details among the marks. Their kinds decide what can stand in for them."""


class Register(StrEnum):
    """A medium, such as mail or chat. People write differently in each, so each has its counts."""

    MAIL = "mail"
    CHAT = "chat"
    TEXT = "text"
    PROMPT = "prompt"


@dataclass(frozen=True)
class Counts:
    """How many texts of one register showed each habit."""

    texts: int = 0
    lengths: Mapping[str, int] = field(default_factory=dict)
    """How many texts had each length in words. The keys are numbers as text, for JSON."""
    sentence_lengths: Mapping[str, int] = field(default_factory=dict)
    """The same for the mean length of a text's sentences."""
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
    """A similarity that the user's own texts hardly ever fall below, or 0 if none is known."""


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
    """The habits counted in the user's texts, and the fields and samples proposed from them."""

    habits: Habits
    suggestions: tuple[Suggestion, ...]
    offers: tuple[SampleOffer, ...]


Study = WritingStudy
"""Another name for `WritingStudy`, kept for the programs that use it."""


@dataclass(frozen=True)
class MemoryLine:
    """A statement from another assistant's memory, with the fields that it may belong in."""

    text: str
    fields: tuple[str, ...]
    """The likeliest fields, best first."""
    sure: bool


class RemarkKind(StrEnum):
    """What a remark on a draft is about, listed from the most important to the least."""

    PRIVATE = "private"
    COPIED = "copied"
    INVENTED = "invented"
    MISSING = "missing"
    READER = "reader"
    RULE = "rule"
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
        kinds = RemarkKind
        return self in (kinds.PRIVATE, kinds.COPIED, kinds.INVENTED, kinds.MISSING)


@dataclass(frozen=True)
class Remark:
    """Something to tell the user about a draft, with a one-click fix if there is one."""

    kind: RemarkKind
    text: str
    fix_label: str = ""
    fixed: str | None = None
    """The whole draft after the one-click fix."""
    spans: tuple[tuple[int, int], ...] = ()
    """The start and end of each part of the draft that it is about, in order. There may be none."""
    count: int = 1
    """How many facts it is about, if it lists some that are missing or invented."""


@dataclass(frozen=True)
class Contradiction:
    """A change that the user keeps making to drafts, and that one of their fields does not say."""

    kind: str
    field: str
    evidence: str
    value: str
    """The whole suggested value of the field."""
