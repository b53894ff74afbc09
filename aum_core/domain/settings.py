"""The user's choices. They live in the vault."""

from dataclasses import dataclass
from enum import StrEnum

from aum_core.domain import limits
from aum_core.domain.errors import InvalidInput, LimitExceeded


class Mode(StrEnum):
    """What goes with a request: samples and fields, fields alone as in the paper, or nothing."""

    VOICE = "voice"
    PAPER = "paper"
    NONE = "none"
    """The request alone."""


class Selector(StrEnum):
    """The algorithm that picks fields. AFSA is the paper's fish swarm; dense takes the top k."""

    GREEDY = "greedy"
    AFSA = "afsa"
    DENSE = "dense"
    RANDOM = "random"


@dataclass(frozen=True)
class Settings:
    """The defaults for drafting, locking and the log. A value out of range is refused."""

    k: int = 8
    redundancy: float = 0.15
    """How much the selector avoids similar fields: the paper's λ."""
    selector: Selector = Selector.GREEDY
    mode: Mode = Mode.VOICE
    destination: str = ""
    """The name of the writer that the window offers first."""
    first_run_done: bool = False
    recovery_code_unsaved: bool = False
    """Whether the window has shown a recovery code that the user has yet to say they saved."""
    names: tuple[str, ...] = ()
    """Names to point out before a remote send."""
    retention_days: int = 0
    """How long the text of a log entry is kept; 0 keeps it for good."""
    idle_minutes: int = 15
    """How long the window may sit unused before it locks; 0 is never."""
    own_name: str = ""
    """What the user signs with, where their messages do not show it."""
    review_drafts: bool = False
    """Whether a draft for another program's text box is first shown in AUM."""

    def __post_init__(self) -> None:
        if not limits.K_MIN <= self.k <= limits.K_MAX:
            raise LimitExceeded(f"k is {self.k}; it must be {limits.K_MIN} to {limits.K_MAX}.")
        if not 0 <= self.redundancy <= 1:
            raise InvalidInput(f"λ is {self.redundancy}; it must be 0 to 1.")
        if not 0 <= self.idle_minutes <= 1440:
            raise InvalidInput("The time before locking must be 0 (never) to 1,440 minutes.")
        if not 0 <= self.retention_days <= 36_500:
            raise InvalidInput("The retention period must be 0 (for good) to 36,500 days.")
