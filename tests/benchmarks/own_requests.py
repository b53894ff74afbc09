"""Requests of the project's own: a fixed draw from the classifier's training sentences."""

import random
from dataclasses import dataclass

from aum_core.domain.tasks import TaskType
from aum_models import sentences


@dataclass(frozen=True)
class Request:
    text: str
    task: TaskType


def complex_requests(count: int) -> list[Request]:
    kinds = {task.value for task in TaskType if not task.simple}
    every = [Request(text, TaskType(kind)) for text, kind in sentences.labelled() if kind in kinds]
    return random.Random(0).sample(every, count)
