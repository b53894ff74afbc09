"""The user's own writing, as it is read from their files."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum


class Source(StrEnum):
    """The kind of file or program that a text came from."""

    TEXT = "text"
    EMAIL = "email"
    WHATSAPP = "whatsapp"
    CHATGPT = "chatgpt"
    CLAUDE = "claude"
    TELEGRAM = "telegram"
    SLACK = "slack"
    SIGNAL = "signal"
    IMESSAGE = "imessage"
    DISCORD = "discord"
    CHAT = "chat"
    """Text with several speakers, from a program that AUM cannot name."""

    @property
    def is_chat(self) -> bool:
        """With people, and not with an assistant."""
        return self not in (Source.TEXT, Source.EMAIL, Source.CHATGPT, Source.CLAUDE)


@dataclass(frozen=True)
class Correspondent:
    """Someone whom a file names as a sender or a recipient."""

    address: str
    """An email address in lower case, or a name in a chat."""
    name: str = ""
    """As in "Tom Baker", if the file gives one."""


@dataclass(frozen=True)
class OwnText:
    """One message, with only the words that the user wrote."""

    text: str
    source: Source
    sender: Correspondent | None = field(default=None, compare=False)
    recipients: tuple[Correspondent, ...] = field(default=(), compare=False)
    """Those it was addressed to, without those who only got a copy, and without the user."""
    sent_at: datetime | None = field(default=None, compare=False)
    signature: str = field(default="", compare=False)
    """The block that stood under it, with the user's job or contact details. Not part of `text`."""
    identity: str = field(default="", compare=False)
    """The same in every export that holds this message."""


@dataclass(frozen=True)
class Author:
    """Someone who wrote in the files, and how many messages they wrote. One may be the user."""

    name: str
    """An email address, or a name in a chat."""
    count: int


@dataclass
class Tally:
    """What a reader used and skipped. It is filled in as the texts are consumed."""

    used: Counter[Source] = field(default_factory=Counter)
    skipped: Counter[str] = field(default_factory=Counter)
    """By reason, in words for the user, such as "written by someone else"."""
    problems: list[str] = field(default_factory=list)
    """A message for each file that could not be read, naming the file and the cause."""
    notes: list[str] = field(default_factory=list)
    """A warning for each file that was read, but perhaps wrongly: its encoding was a guess."""
