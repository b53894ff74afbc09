"""The study's people, tasks, prompts and conditions."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from aum_core import bundled
from aum_core.domain.profile import FieldSpec
from aum_core.domain.tasks import TaskType

CHATS = 4
MOST_NOTES = 12


class Condition(StrEnum):
    """What the drafting model is told about the participant, from nothing to every field."""

    GENERIC = "generic"
    NOTES = "notes"
    FULL = "full"
    K4 = "k4"
    K8 = "k8"
    K16 = "k16"
    RANDOM = "random"
    ALL_TIERS = "all_tiers"
    DENSE = "dense"
    GREEDY = "greedy"
    VOICE = "voice"


LINE_UP = (Condition.GENERIC, Condition.NOTES, Condition.FULL, Condition.K8)
"""The conditions among which the judge must pick the participant's voice."""


@dataclass(frozen=True)
class Portrait:
    """All that the judge is told about a participant."""

    life: str
    writing: str


@dataclass(frozen=True)
class Persona:
    """A fictional participant, as described to the model that plays them."""

    id: str
    traits: Mapping[str, float]
    life: str
    background: str
    writing: str

    @property
    def portrait(self) -> Portrait:
        return Portrait(self.life, self.writing)


@dataclass(frozen=True)
class Task:
    """Something that participants are asked to write, with its true task type."""

    id: str
    type: TaskType
    text: str


@dataclass(frozen=True)
class Request:
    """What a participant types to the assistant: the paper's prompt surface."""

    text: str


@dataclass(frozen=True)
class Reference:
    """What a participant writes unaided. Only the judge and the measures may see it."""

    text: str


@dataclass(frozen=True)
class UserModel:
    """What the assistant may know of a participant. The judge sees none of it."""

    fields: Mapping[str, str]
    samples: tuple[tuple[Task, str], ...]
    notes: tuple[str, ...]


def personas() -> list[Persona]:
    return [Persona(**entry) for entry in bundled.table("studies/personas")["persona"]]


def tasks(group: str = "task") -> list[Task]:
    """`group` is `task`, `simple` or `sample`."""
    entries = bundled.table("studies/tasks")[group]
    return [Task(entry["id"], TaskType(entry["type"]), entry["text"]) for entry in entries]


def topics() -> list[str]:
    return list(bundled.table("studies/tasks")["topics"])


def prompts(role: str) -> Mapping[str, str]:
    return dict(bundled.table("studies/prompts")[role])


def instrument() -> list[FieldSpec]:
    """The paper's 32 fields."""
    return [spec for spec in bundled.fields().values() if spec.source == "instrument"]


def questions() -> list[FieldSpec]:
    """The instrument, and the voice fields that only voice mode is given."""
    return instrument() + [spec for spec in bundled.fields().values() if spec.is_voice]


def fingerprint() -> str:
    """Changes with any bundled text that a call can carry."""
    names = ("studies/personas", "studies/tasks", "studies/prompts", "prompts", "fields")
    return hashlib.sha256(b"".join(bundled.read(f"{name}.toml") for name in names)).hexdigest()
