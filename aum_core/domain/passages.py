"""The texts that a request is made of, with what is private in each and what becomes of it."""

from dataclasses import dataclass
from enum import StrEnum

from aum_core.domain.details import FindingKind
from aum_core.domain.subjects import SensitiveSentence


class Part(StrEnum):
    """Which text of a request a passage is."""

    REQUEST = "request"
    MATERIAL = "material"
    DRAFT = "draft"
    """An earlier draft, which goes along with a follow-up."""
    ITEM = "item"
    SAMPLE_REQUEST = "sample_request"
    GREETING = "greeting"
    SIGN_OFF = "sign_off"
    """These two are the user's usual ones with the person."""
    READER = "reader"
    """The name on the To line of the box that the draft is for."""


class Fate(StrEnum):
    """What becomes of a private detail."""

    HIDDEN = "hidden"
    """A placeholder goes instead, and the detail comes back in the draft."""
    DISGUISED = "disguised"
    """An invented name goes instead, and the real one does not come back."""
    REMOVED = "removed"
    """A gap goes instead, to an assistant, whose draft AUM never sees."""
    LET_GO_ONCE = "let_go_once"
    LET_GO_ALWAYS = "let_go_always"
    SUBJECT = "subject"
    """It goes as it is, and is not counted, because it is what the request asks about."""
    NOT_HIDING = "not_hiding"
    """It goes as it is, because nothing in this request is being hidden."""

    @property
    def in_clear(self) -> bool:
        return self not in (Fate.HIDDEN, Fate.DISGUISED, Fate.REMOVED)


@dataclass(frozen=True)
class Mention:
    """One mention of a private detail, at `text[start:end]` of its passage."""

    start: int
    end: int
    kind: FindingKind
    detail: str
    """What to let go or hide again. For a first name that goes with a full name, the full name."""
    fate: Fate
    sent_as: str


@dataclass(frozen=True)
class Passage:
    """A text as the user knows it. The body is made from `as_sent`."""

    part: Part
    text: str
    key: str = ""
    """The item's key, if it belongs to one."""
    mentions: tuple[Mention, ...] = ()
    """In order, and never overlapping."""
    sensitive: tuple[SensitiveSentence, ...] = ()
    """In order. Looked for in requests and pasted text."""

    @property
    def as_sent(self) -> str:
        parts, position = [], 0
        for mention in self.mentions:
            parts += [self.text[position : mention.start], mention.sent_as]
            position = mention.end
        return "".join([*parts, self.text[position:]])
