"""The classifier's training requests: one file per task type, model-written and model-labelled."""

import hashlib
import json
from importlib import resources

from aum_core.domain.languages import ENGLISH, OFFERED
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


def foreign() -> list[tuple[str, str]]:
    """The same for the other languages. In their files a heading such as `[factual]` labels."""
    rows = []
    for code in (code for code in OFFERED if code != ENGLISH):
        text = resources.files(__name__).joinpath("languages", f"{code}.txt").read_text("utf-8")
        for section in text.split("\n[")[1:]:
            heading, *lines = filter(None, section.split("\n"))
            label = TaskType(heading.removesuffix("]")).value
            rows += [(line.replace("\\n", "\n"), label) for line in lines]
    return rows


def digest(rows: list[tuple[str, str]] | None = None) -> str:
    """A hash of the requests and labels, which shows whether the weights are out of date."""
    return hashlib.sha256(json.dumps(rows or labelled()).encode()).hexdigest()
