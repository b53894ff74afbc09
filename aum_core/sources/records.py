"""What a format is: it is given a `Document`, and gives a `Record` or a `Skip` for each message."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from itertools import chain
from typing import IO, Any, TypeVar

from aum_core.domain.text import DecodedText
from aum_core.domain.writing import Correspondent, Source

_T = TypeVar("_T")


class Skip(StrEnum):
    """Why something was not used, in words for the user."""

    SOMEONE_ELSE = "written by someone else"
    NO_SENDER = "without a sender"
    ASSISTANT = "written by an assistant"
    DUPLICATE = "already read"
    NO_WORDS = "without words of your own"
    NOTICE = "a system or media notice"
    SPAM = "marked as spam"
    DRAFT = "an unsent draft"
    DELETED = "deleted"
    FORWARDED = "forwarded"
    RICH_TEXT = "stored only as rich text"
    AUTOMATIC = "sent automatically"
    CALENDAR = "a calendar message"
    ENCRYPTED = "encrypted"
    DAMAGED = "damaged"
    TOO_LONG = "too long"
    ATTACHMENT = "a file that came with an export"
    UNRELATED = "a file that is not mail, chat or plain text"


@dataclass(frozen=True, slots=True)
class Sender:
    """Who wrote a message."""

    name: str
    """An address, or a name in a chat. Empty if the message does not say."""
    display_name: str = ""


@dataclass(frozen=True, slots=True)
class Typed:
    """The words of a letter, which unlike a line of chat may have a signature under it."""

    text: str
    signature: str = ""
    hard_wrapped: bool = False
    """A program may have broken its lines at a margin."""


@dataclass(frozen=True, slots=True)
class Addressing:
    """Whom a message went to and when, as far as its file says."""

    recipients: tuple[Correspondent, ...] = ()
    """The user may be among them."""
    sent_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class Record:
    """One message, by anyone."""

    source: Source
    identity: str
    """The same in every export that holds this message."""
    words: Callable[[], str | Typed | Skip]
    """What the sender typed. Working it out is slow, so it is asked only of the user's own."""
    sender: Sender | None = None
    """None where the format holds only the user's side."""
    filed_as_sent: bool = False
    delivered_to: str = ""
    """The address whose mailbox it arrived in, which suggests who owns the export."""
    addressing: Callable[[], Addressing] = Addressing
    """Like `words`, it is asked only of the user's own."""


@dataclass(frozen=True)
class Export:
    """The other files of the folder or ZIP that a document is in."""

    find: Callable[[str], "Document | None"] = lambda name: None
    """By the whole name, as `Document.name` has it."""
    _parsed: dict[str, Any] = field(default_factory=dict)

    def parsed(self, name: str, parse: Callable[["Document"], _T]) -> _T | None:
        """Each file is parsed once, however many documents need it."""
        if name not in self._parsed:
            document = self.find(name)
            self._parsed[name] = document and parse(document)
        found: _T | None = self._parsed[name]
        return found


@dataclass(frozen=True)
class Document:
    """One file or paste, which can be read once: as `chunks` of bytes, or as `texts`."""

    name: str
    chunks: Iterator[bytes]
    encoding: str
    """Judged from the start of the file."""
    warn: Callable[[DecodedText], None]
    """Give it what was decoded, so that the user hears if that may have been misread."""
    chosen: bool
    """The user picked this very file, so they should hear if it is of no use."""
    open: Callable[[], IO[bytes]] = io.BytesIO
    """For a format that has to move about in its file."""
    export: Export = field(default_factory=Export)

    def texts(self) -> Iterator[str]:
        decoder = codecs.getincrementaldecoder(self.encoding)(errors="replace")
        for chunk in chain(self.chunks, [b""]):
            text = decoder.decode(chunk, final=not chunk)
            self.warn(DecodedText(text, self.encoding))
            yield text


@dataclass(frozen=True)
class Format:
    """A kind of file that AUM reads."""

    recognises: Callable[[str], bool]
    """Is given the start of a file, as text with Unix line ends."""
    records: Callable[[Document], Iterator[Record | Skip]]
    names_senders: bool = False
    """It holds other people's messages too, so the user must say which sender they are."""
    is_export: bool = False
    """A service makes it, so prose beside it in a ZIP was received or uploaded, not typed."""
    has_own_folder: bool = False
    """The same holds for all that is in the folder where it lies, in a ZIP or not."""
    is_prose: bool = False
    """Nothing in such a file shows that it is part of an export, or whose it is."""
    attachment_names: Callable[[Document], Iterator[str]] | None = None
    """Lists the files that a document says were attached. Those are not the user's writing."""
    attachment_pattern: re.Pattern[str] | None = None
    """The same, for a format whose attachments are known by the form of their names."""


@dataclass(frozen=True)
class Unreadable:
    """A kind of file that AUM knows and does not read."""

    advice: str
    """What the file is, and what the user can do about it."""
    recognises: Callable[[str], bool] = lambda head: False
    holds_writing: bool = False
    """The user will want to hear of it even if they chose only the folder that it is in."""


def ready(text: str) -> Callable[[], str]:
    """The `words` of a record that needs no more work."""
    return lambda: text
