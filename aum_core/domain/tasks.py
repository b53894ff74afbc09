"""The kinds of request, and how one was routed."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum


class TaskType(StrEnum):
    """What a request is for. It decides which tiers of fields may go with the request."""

    COMMUNICATION = "communication"
    SELF_PRESENTATION = "self_presentation"
    RELATIONAL_EVALUATIVE = "relational_evaluative"
    PLANNING_DECISION = "planning_decision"
    EXPLANATORY = "explanatory"
    CREATIVE = "creative"
    FACTUAL = "factual"

    @property
    def is_question(self) -> bool:
        """Whether it asks about a subject, and is no text that speaks for the user."""
        return self in (TaskType.FACTUAL, TaskType.EXPLANATORY)

    @property
    def simple(self) -> bool:
        """Whether the right answer is the same whoever asks, so nothing about the user goes."""
        return self is TaskType.FACTUAL


class Form(StrEnum):
    """What a request works from: nothing, a message to answer, or a text to put in one's voice."""

    WRITE = "write"
    REPLY = "reply"
    REWRITE = "rewrite"


@dataclass(frozen=True)
class Route:
    """The classifier's guess at a request's type. Unless it is `sure`, the user should check it."""

    task: TaskType
    confidence: float
    sure: bool
    question: bool = False
    """Whether it is surely a simple question or an explanation, even if not sure which."""


@dataclass(frozen=True)
class TaskSpec:
    """What a task type draws on: whole tiers, and in voice mode a bonus for named fields."""

    task: TaskType
    label: str
    about: str
    tiers: frozenset[str]
    prior: Mapping[str, float]


@dataclass(frozen=True)
class Situation:
    """An invented scene. The user's answer to it is a sample that holds no real facts."""

    id: str
    task: TaskType
    scene: str
    request: str
    first_run: bool = False
    audience: str = ""
    """The audience that an answer given in the first run joins."""
