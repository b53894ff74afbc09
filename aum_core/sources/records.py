"""What a format is: it is given a `Document`, and gives a `Record` or a `Skip` for each message."""

import codecs
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from itertools import chain

from aum_core.domain.text import DecodedText
from aum_core.domain.writing import Correspondent, Source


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
    """A service makes it, so plain text beside it in a ZIP was received or uploaded, not typed."""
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


def ready(text: str) -> Callable[[], str]:
    """The `words` of a record that needs no more work."""
    return lambda: text
