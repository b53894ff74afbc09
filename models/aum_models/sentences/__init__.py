"""The classifier's training requests: one file per task type, model-written and model-labelled."""

import hashlib
import json
from importlib import resources

from aum_core.domain.tasks import TaskType

UNREADABLE = "unreadable"
"""The label of what is not English, or not language."""


def labelled() -> list[tuple[str, str]]:
    """Return every request with its label, in a fixed order."""
    return [
        (line.replace("\\n", "\n"), label)
        for label in (*(task.value for task in TaskType), UNREADABLE)
        for line in resources.files(__name__)
        .joinpath(f"{label}.txt")
        .read_text("utf-8")
        .split("\n")
        if line and not line.startswith("#")
    ]


def digest() -> str:
    """A hash of the requests and labels, which shows whether the weights are out of date."""
    return hashlib.sha256(json.dumps(labelled()).encode()).hexdigest()
