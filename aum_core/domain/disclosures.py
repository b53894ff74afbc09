"""The log of what was sent, and what it adds up to."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from functools import cached_property

from aum_core.domain.cards import Card
from aum_core.domain.details import Finding, FindingKind
from aum_core.domain.origins import PreviewOrigin
from aum_core.domain.people import Ending
from aum_core.domain.profile import Entry, Field, is_sample_key, is_writing_key
from aum_core.domain.replies import WriterReply
from aum_core.domain.tasks import Form, TaskType

# Scripts without spaces: one Chinese or Japanese character counts as a word, as do up to four of
# Thai, Lao, Burmese or Khmer.
_UNSPACED_WORD = "[\u3040-\u30ff\u3400-\u9fff]|[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]{1,4}"


class Outcome(StrEnum):
    """How a send ended."""

    COMPLETED = "completed"
    COPIED = "copied"
    HANDED_OVER = "handed_over"
    """To the assistant that asked for it."""
    STOPPED = "stopped"
    FAILED = "failed"
    NOT_SENT = "not_sent"
    MAY_HAVE_BEEN_SENT = "may_have_been_sent"
    """What every entry says until the send is known to have ended some other way."""

    @property
    def succeeded(self) -> bool:
        return self in (Outcome.COMPLETED, Outcome.COPIED, Outcome.HANDED_OVER)


@dataclass(frozen=True)
class DisclosedItem:
    """An item as it read when it was sent. Its text is empty once that has been deleted."""

    key: str
    text: str
    request: str
    allowed_once: bool


@dataclass(frozen=True)
class Disclosure:
    """One entry of the log: a request, all that went with it, and what came back."""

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
    hidden: tuple[Finding, ...] = ()
    """Every detail hidden in this conversation up to this turn, with its placeholder."""
    in_clear: tuple[Finding, ...] = ()
    """The details that went unhidden to a remote writer."""
    hiding: bool | None = None
    """Whether this conversation hides details, even if none was found. `None`: nobody chose."""
    empty_reply: bool = field(default=False, compare=False)
    """Whether the writer finished but wrote nothing. Set by sending; the log does not keep it."""
    person: int | None = field(default=None, compare=False)
    """The id of the person it was for."""
    audience: str = field(default="", compare=False)
    """The audience whose voice it had, by the name that it has now."""
    ending: Ending | None = None
    """What was to stand under the draft."""
    origin: PreviewOrigin | None = None
    """`None` in an entry from before vault format 6."""
    caller: str = ""
    """The name of the program that asked, if another did. It is deleted with the text."""
    replies: tuple[WriterReply, ...] = ()
    """Each reply, in the order written. None is kept if the draft is all that came."""

    @property
    def subject(self) -> str:
        """The subject line that the writer put above the draft."""
        return next((reply.subject for reply in self.replies if reply.draft == self.draft), "")

    @property
    def latest(self) -> str:
        return self.edited or self.draft

    @property
    def fields(self) -> list[str]:
        return [item.key for item in self.items if not is_writing_key(item.key)]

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
    version: str = ""
    """For a sample, which `OwnWriting` this is a wording of."""
    words: int = 0
    """The length of that writing."""
    messages: tuple[tuple[str, int], ...] = ()
    """For a card, the version and the length of each message on it."""


@dataclass(frozen=True)
class OwnWriting:
    """A text by the user, as it counts towards a provider's total of words."""

    text: str
    version: str
    """Names the text without giving it away. Empty for a rewording made for one request."""

    @classmethod
    def of(cls, entry: Entry, reworded: str | None = None) -> "OwnWriting | None":
        """`None` for a field, which counts as a field, and for a card, which holds many."""
        if isinstance(entry, Field | Card):
            return None
        if reworded is not None and reworded.strip() != entry.text:
            return cls(reworded.strip(), "")
        return cls(entry.text, f"{entry.key}@{entry.reviewed_at.isoformat('T', 'microseconds')}")

    @classmethod
    def all_in(cls, entry: Entry, reworded: str | None = None) -> "tuple[OwnWriting, ...]":
        if isinstance(entry, Card):
            return tuple(cls(message.text, message.version) for message in entry.messages)
        return tuple(filter(None, [cls.of(entry, reworded)]))

    @property
    def words(self) -> int:
        return word_count(self.text)


def word_count(text: str) -> int:
    return len(re.sub(_UNSPACED_WORD, " w ", text).split())


class Cause(StrEnum):
    """Why AUM does not know all that a provider was sent."""

    RESTORE = "restore"
    """The vault went back to a backup, and what was sent after that backup could not be read."""
    UPGRADE = "upgrade"
    """The release in use did not count details, or the words of samples."""


@dataclass(frozen=True)
class BlindSpot:
    """A reason why a provider's total may be too low, and the time from which it counts fully."""

    cause: Cause
    until: datetime


@dataclass(frozen=True)
class ExposedItem:
    """A field, a sample or a card that a provider has had, in every wording."""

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
    """Everything that one provider has, or may have, been sent, in the order first sent."""

    recipient: str
    items: tuple[ExposedItem, ...] = ()
    words: int = 0
    """The length of all the different samples and messages that it has had."""
    details: Mapping[FindingKind, int] = field(default_factory=dict, hash=False)
    """How many details of each kind went in the clear."""

    def wording_of(self, writing: OwnWriting) -> Wording | None:
        """A form in which the provider has had this writing, if it has."""
        samples = (item for item in self.items if is_sample_key(item.key))
        for wording in (wording for item in samples for wording in item.wordings):
            if wording.text == writing.text or wording.version == writing.version:
                return wording
        return None

    def has(self, writing: OwnWriting) -> bool:
        return writing.version in self._messages or self.wording_of(writing) is not None

    @cached_property
    def _messages(self) -> set[str]:
        wordings = (wording for item in self.items for wording in item.wordings)
        return {version for wording in wordings for version, _ in wording.messages}

    @property
    def fields(self) -> list[str]:
        return [item.key for item in self.items if not is_writing_key(item.key)]

    @property
    def samples(self) -> list[str]:
        """The keys of its samples and cards."""
        return [item.key for item in self.items if is_writing_key(item.key)]

    @property
    def curve(self) -> list[tuple[datetime, int]]:
        """How many fields it had, at each moment when that number grew."""
        firsts = [item.first_sent for item in self.items if not is_writing_key(item.key)]
        return list({time: count for count, time in enumerate(firsts, 1)}.items())
