"""What every format is read into: a record whose words are worked out only if they are wanted."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from aum_core.domain.writing import Source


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
    name: str
    """An address, or a name in a chat. Empty if the message does not say."""
    display_name: str = ""


@dataclass(frozen=True, slots=True)
class Record:
    source: Source
    identity: str
    """The same in every export that holds this message."""
    words: Callable[[], str | Skip]
    sender: Sender | None = None
    """None where the format holds only the user's side."""
    filed_as_sent: bool = False
    delivered_to: str = ""


def ready(text: str) -> Callable[[], str]:
    """The `words` of a record that needs no more work."""
    return lambda: text
