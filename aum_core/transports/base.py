"""What every transport offers. It adds credentials and framing to a body, and nothing else."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from aum_core.domain.destinations import ListedModel
from aum_core.domain.work import Cancellation, ignore

CUT_SHORT = "The draft stops early: the writer reached its length limit."
TOO_LONG = (
    "The request is too long for this model to read. Shorten it, drop some items, or choose "
    "another writer."
)
BROKE_OFF = "The reply broke off before it was finished."


class Stage(Enum):
    """How far a body is known to have got. The log's outcome follows from it."""

    HELD = auto()
    LEAVING = auto()
    RECEIVED = auto()


@dataclass
class Delivery:
    """One body being sent. The transport sets `stage` before each step, never after it."""

    body: bytes
    on_text: Callable[[str], None]
    cancellation: Cancellation
    on_aside: Callable[[str], None] = ignore
    """Takes what the server keeps apart from the answer: reasoning, or a refusal."""
    stage: Stage = Stage.HELD


class Transport(Protocol):
    """What the gate needs from each kind of writer. To add a protocol, implement this."""

    def send(self, delivery: Delivery) -> str:
        """Deliver once, and return a note on the draft or "". Raises WriterError or Cancelled."""

    def models(self, cancellation: Cancellation) -> list[ListedModel]:
        """Ask what the writer offers, without sending anything of the user's."""
