"""The subject scorer's training sentences: a file per subject, model-written and model-labelled."""

import hashlib
import json
from importlib import resources

from aum_core.domain.subjects import Subject
from aum_core.domain.tasks import TaskType
from aum_core.inference.instruction import instruction_of
from aum_models import sentences

ORDINARY = "ordinary"
"""The label of what is on no sensitive subject."""

# These requests may name an illness or a crime, but they tell of nobody's own life.
_IMPERSONAL = (TaskType.FACTUAL, TaskType.EXPLANATORY, TaskType.CREATIVE, sentences.UNREADABLE)


def labelled() -> list[tuple[str, str]]:
    """Return every sentence with its label, in a fixed order."""
    own = [
        (line, label)
        for label in (ORDINARY, *(subject.value for subject in Subject))
        for line in resources.files(__name__)
        .joinpath(f"{label}.txt")
        .read_text("utf-8")
        .split("\n")
        if line and not line.startswith("#")
    ]
    requests = [instruction_of(text) for text, task in sentences.labelled() if task in _IMPERSONAL]
    return own + [(request, ORDINARY) for request in requests]


def digest() -> str:
    """Hash the sentences and labels, so that weights trained on others can be told."""
    return hashlib.sha256(json.dumps(labelled()).encode()).hexdigest()
