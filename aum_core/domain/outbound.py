"""A request on its way out: what was asked, what would be sent, and why."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from aum_core.domain.cards import CardMessage, is_card_key
from aum_core.domain.destinations import Destination
from aum_core.domain.details import Finding as Finding
from aum_core.domain.details import FindingKind as FindingKind
from aum_core.domain.disclosures import Disclosure, OwnWriting
from aum_core.domain.material import LeftOut
from aum_core.domain.origins import Caller, PreviewOrigin
from aum_core.domain.passages import Mention, Passage
from aum_core.domain.people import Addressee, Ending
from aum_core.domain.placeholders import restored
from aum_core.domain.profile import Entry, is_writing_key
from aum_core.domain.settings import Mode, Selector
from aum_core.domain.subjects import Subject
from aum_core.domain.tasks import Form, Route, TaskType


@dataclass(frozen=True)
class Brief:
    """A request, and what the user changed in its preview. `None` means "as in the settings"."""

    request: str
    destination: str
    task: TaskType | None = None
    k: int | None = None
    mode: Mode | None = None
    selector: Selector | None = None
    pinned: tuple[str, ...] = ()
    dropped: frozenset[str] = frozenset()
    """Nothing takes a dropped item's place unless the user pins it."""
    edits: Mapping[str, str] = field(default_factory=dict)
    """Other wording for this request only, by item key."""
    allowed_once: tuple[str, ...] = ()
    """Device-only items to send this once. They count as pinned."""
    mask: bool | None = None
    """Whether to hide private details. By default, if the provider or an earlier turn does."""
    audience: str = ""
    form: Form = Form.WRITE
    material: str = ""
    """The message to answer or the text to rewrite. It is never read as an instruction."""
    follows: int | None = None
    """The log entry whose draft `request` asks to change."""
    draft: str = ""
    """That draft, if the user has edited it."""
    let_go: frozenset[str] = frozenset()
    """Details to send unhidden this once, in any case."""
    whole_material: bool = False
    """Whether a message to answer goes with its quoted history, signature and disclaimer."""
    hide: frozenset[str] = frozenset()
    """Details to hide although they are the subject of a question, in any case."""
    person: str = ""
    """A name, an address or a `Person.key`. By default, whom the request or the paste names."""
    origin: PreviewOrigin = PreviewOrigin.PROGRAM
    caller: Caller | None = None
    language: str = ""
    """The draft's, as a code such as "de" or by its English name. By default AUM works it out."""
    one_draft: bool = False
    """Whether even a writer on this device is asked only once."""


class Reason(StrEnum):
    """Why an item is in a request."""

    PINNED = "pinned"
    ALLOWED_ONCE = "allowed_once"
    AUDIENCE = "audience"
    SAME_TASK_SAMPLE = "same_task_sample"
    OTHER_SAMPLE = "other_sample"
    VOICE = "voice"
    TASK = "task"
    RELEVANT = "relevant"
    ALREADY_SENT = "already_sent"
    TOP_UP = "top_up"
    RANDOM = "random"
    CARD = "card"


class Novelty(StrEnum):
    """What the provider would learn from an item."""

    FIRST_TIME = "first_time"
    NEW_WORDING = "new_wording"
    KNOWN = "known"


@dataclass(frozen=True)
class Item:
    """A field, a sample or a voice card, worded exactly as it stands in the body."""

    source: Entry
    """What the vault held when the item was chosen. The gate refuses if that has changed."""
    label: str
    text: str
    request: str
    """For a sample, the request that it answers."""
    reason: Reason
    novelty: Novelty
    edited: bool = False
    messages: tuple[CardMessage, ...] = ()
    """For a card, the messages in `text`. A writer on this device gets real ones."""
    habits: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return self.source.key

    @property
    def is_sample(self) -> bool:
        """Whether it is the user's own writing, as a card is too, and not a field."""
        return is_writing_key(self.key)

    @property
    def is_card(self) -> bool:
        return is_card_key(self.key)

    @property
    def writings(self) -> tuple[OwnWriting, ...]:
        """What it adds to a provider's total of words."""
        if self.is_card:
            return tuple(OwnWriting(message.text, message.version) for message in self.messages)
        return OwnWriting.all_in(self.source, self.text if self.edited else None)


def unmasked(text: str, masks: Sequence[Finding]) -> str:
    """The text with each hidden detail back in place of its placeholder."""
    return restored(text, masks)


@dataclass(frozen=True)
class Outbound:
    """All that one send consists of. Any change makes a new one, with a new digest."""

    destination: Destination
    request: str
    """As the user typed it. Only `body` leaves the device."""
    task: TaskType
    k: int
    items: tuple[Item, ...]
    body: str
    masks: tuple[Finding, ...] = ()
    """What each placeholder in the body stands for."""
    form: Form = Form.WRITE
    material: str = ""
    earlier: tuple[Disclosure, ...] = ()
    """The log entries whose requests and drafts the body repeats, oldest first."""
    in_clear: tuple[Finding, ...] = ()
    """The details that go unhidden to a remote writer."""
    kept_hidden: tuple[Finding, ...] = ()
    """Every detail hidden so far in this conversation, also when this turn stays on the device."""
    hiding: bool | None = None
    """Whether this conversation hides details, even if none was found. `None`: nobody chose."""
    addressee: Addressee = field(default_factory=Addressee)
    ending: Ending | None = None
    """What AUM sees to it that the draft ends with. Its name and signature are not in the body."""
    origin: PreviewOrigin = PreviewOrigin.PROGRAM
    caller: str = ""
    """The name of the program that asked, if another did."""
    language: str = ""
    """The one that the draft is to be in, or "" if nothing tells."""
    most_drafts: int = 1
    """How often a writer on this device may be given the body, until a draft has no fault."""

    @cached_property
    def digest(self) -> str:
        to = self.destination
        covered = [to.name, to.kind, to.url, to.model, to.local, to.proxy, self.body]
        return hashlib.sha256(json.dumps(covered).encode()).hexdigest()

    @property
    def size(self) -> int:
        """Characters about the user, to set against `Profile.size`."""
        parts = (part for item in self.items for part in item.messages or [item])
        return sum(len(part.text) for part in parts) + sum(len(item.request) for item in self.items)


class Block(StrEnum):
    """Why an item may not go to a writer."""

    DEVICE_ONLY = "device_only"
    NEVER = "never"
    DENIED = "denied"
    CAP = "cap"


@dataclass(frozen=True)
class Alternative:
    """An item that is not in the payload."""

    source: Entry
    label: str
    block: Block | None
    first_time: bool
    held_back: bool
    """Whether a rule kept it out although it fits the request better than a chosen item."""


@dataclass(frozen=True)
class Preview:
    """An Outbound, with what the user needs in order to judge it."""

    outbound: Outbound
    route: Route
    """The classifier's opinion, also where the user chose another type."""
    alternatives: tuple[Alternative, ...]
    findings: tuple[Finding, ...]
    """Each different private detail, hidden or not. None are looked for on this device."""
    notes: tuple[str, ...]
    model_size: int
    passages: tuple[Passage, ...] = ()
    """Every text in the body that comes from the user, with its private details marked."""
    protection_reduced: bool = False
    """Whether details were looked for without the model that finds them. `notes` says so too."""
    trimmable: tuple[LeftOut, ...] = ()
    """The parts of the pasted message that are not the message itself."""
    left_out: tuple[LeftOut, ...] = ()
    """The same, unless the user chose to send the whole of it."""

    @property
    def mentions(self) -> list[Mention]:
        """Each place where a private detail stands, in all the passages."""
        return [mention for passage in self.passages for mention in passage.mentions]

    @property
    def subjects(self) -> tuple[Subject, ...]:
        """The sensitive subjects that the request and the pasted text seem to mention."""
        found = (sentence for passage in self.passages for sentence in passage.sensitive)
        return tuple(dict.fromkeys(sentence.subject for sentence in found))

    @property
    def held_back(self) -> int:
        return sum(alternative.held_back for alternative in self.alternatives)


@dataclass(frozen=True, eq=False)
class Approval:
    """The user's yes to sending one Outbound once. Only the gate that issued it honours it."""

    outbound: Outbound


@dataclass(frozen=True)
class DraftUpdate:
    """More of a draft. `restart` withdraws what came before, such as the writer's reasoning."""

    text: str
    restart: bool = False
    trying: int = 0
    """With no text: the number of the further draft that the writer has begun."""
