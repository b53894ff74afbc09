"""Where the user's sent mail is kept: on a mail server, or in a mail program on this computer."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

IMAP_PORT = 993
"""For TLS from the first byte. On any of `STARTTLS_PORTS`, TLS is asked for before signing in."""
STARTTLS_PORTS = (143, 1143)


@dataclass(frozen=True)
class MailService:
    """A large mail provider."""

    label: str
    domains: tuple[str, ...]
    server: str
    """Empty if it takes no password from a program such as AUM."""
    about: str
    """How to get an app password there, or else an export."""


@dataclass(frozen=True)
class Mailbox:
    """An account whose Sent folder AUM may read. Its password is never part of this value."""

    address: str
    """It is also the name to sign in with."""
    server: str = ""
    """A host, perhaps with a port. By default, that of the address's mail service."""
    me: tuple[str, ...] = ()
    """The senders that are the user. By default the address."""
    has_password: bool = False
    fetched_at: datetime | None = None


@dataclass(frozen=True)
class SentMail:
    """A folder of sent mail that a mail program keeps on this computer."""

    program: str
    account: str
    path: Path


@dataclass(frozen=True)
class SentMailFound:
    """The result of looking, with a sentence on each place that could not be looked in."""

    folders: tuple[SentMail, ...]
    problems: tuple[str, ...] = ()
