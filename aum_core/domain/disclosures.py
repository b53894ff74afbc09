"""The log of what was sent, and what it adds up to."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from aum_core.domain.profile import is_sample_key
from aum_core.domain.tasks import Form, TaskType


class Outcome(StrEnum):
    COMPLETED = "completed"
    COPIED = "copied"
    STOPPED = "stopped"
    FAILED = "failed"
    NOT_SENT = "not_sent"
    MAY_HAVE_BEEN_SENT = "may_have_been_sent"
    """What every entry says until the send is known to have ended some other way."""

    @property
    def succeeded(self) -> bool:
        return self in (Outcome.COMPLETED, Outcome.COPIED)


@dataclass(frozen=True)
class DisclosedItem:
    """An item as it read when it was sent. Its text is empty once that has been deleted."""

    key: str
    text: str
    request: str
    allowed_once: bool


@dataclass(frozen=True)
class Disclosure:
    id: int
    time: datetime
    destination: str
    recipient: str
    address: str
    local: bool
    task: TaskType
    digest: str
    size: int
    """Characters about the user in this request."""
    model_size: int
    """Characters in the whole model at the time."""
    outcome: Outcome
    items: tuple[DisclosedItem, ...]
    request: str
    body: str
    draft: str
    note: str
    """What went wrong, or what the user should know about the draft."""
    form: Form = Form.WRITE
    material: str = ""
    follows: int | None = None
    """The entry whose draft this request carried along."""
    masked: bool = False
    edited: str = field(default="", compare=False)
    """The user's own version of the draft. It is no part of the record of what was sent."""

    @property
    def latest(self) -> str:
        return self.edited or self.draft

    @property
    def fields(self) -> list[str]:
        return [item.key for item in self.items if not is_sample_key(item.key)]

    @property
    def erased(self) -> bool:
        return not self.body


@dataclass(frozen=True)
class LogFilter:
    """Conditions that must all hold. `since` is inclusive and `until` is not."""

    search: str = ""
    destination: str = ""
    recipient: str = ""
    item: str = ""
    task: TaskType | None = None
    outcome: Outcome | None = None
    since: datetime | None = None
    until: datetime | None = None


@dataclass(frozen=True)
class Wording:
    """One form in which an item went. Its text is empty once the log no longer holds it."""

    text: str
    request: str
    first_sent: datetime
    times: int


@dataclass(frozen=True)
class ExposedItem:
    key: str
    wordings: tuple[Wording, ...]
    """Oldest first."""

    @property
    def first_sent(self) -> datetime:
        return self.wordings[0].first_sent

    @property
    def times(self) -> int:
        return sum(wording.times for wording in self.wordings)


@dataclass(frozen=True)
class Exposure:
    """Everything that one recipient has, or may have, been sent, in the order first sent."""

    recipient: str
    items: tuple[ExposedItem, ...] = ()

    @property
    def fields(self) -> list[str]:
        return [item.key for item in self.items if not is_sample_key(item.key)]

    @property
    def samples(self) -> list[str]:
        return [item.key for item in self.items if is_sample_key(item.key)]

    @property
    def curve(self) -> list[tuple[datetime, int]]:
        """How many fields it had, at each moment when that number grew."""
        firsts = [item.first_sent for item in self.items if not is_sample_key(item.key)]
        return list({time: count for count, time in enumerate(firsts, 1)}.items())
