"""What a run observed."""

from collections.abc import Mapping
from dataclasses import dataclass

from aum_core.domain.tasks import TaskType
from aum_core.studies.simulation.materials import Condition


@dataclass(frozen=True)
class Draft:
    """One condition's text, with the items and the size of context that it was given."""

    text: str
    items: tuple[str, ...]
    context: int
    scores: Mapping[str, float]
    """By measure. An empty draft has none, and an unreadable verdict leaves out `fidelity`."""
    quotes_field: bool
    """Whether it repeats a whole field, which is the one way for a field to reach the judge."""


@dataclass(frozen=True)
class Trial:
    """One participant, task and repeat. If the request or reference is empty it has no drafts."""

    participant: str
    task: str
    repeat: int
    request: str
    reference: str
    drafts: Mapping[Condition, Draft]
    lined_up: bool = False
    picked: Condition | None = None
    slot: int | None = None


@dataclass(frozen=True)
class Routing:
    """A request's true task type, and the type that the classifier gave it."""

    truth: TaskType
    routed: TaskType


@dataclass(frozen=True)
class Observations:
    """All the raw data of a run, which is all that the analysis reads."""

    trials: tuple[Trial, ...]
    routings: tuple[Routing, ...]
    measures: tuple[str, ...]
    context_unit: str
    counts: Mapping[str, int]
