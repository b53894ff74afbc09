"""The user's own messages, as the vault keeps them."""

from dataclasses import dataclass
from datetime import datetime

from aum_core.domain.learning import Register


@dataclass(frozen=True)
class Message:
    """One message that the user wrote. It holds nobody else's words."""

    id: int
    text: str
    medium: Register
    sent_at: datetime | None
    """`None` if its file did not say."""
    to: tuple[str, ...]
    """The names of the people it went to."""
    signature: str = ""
    version: str = ""
    """Names the message in a provider's total, without giving its text away."""


@dataclass(frozen=True)
class Kept:
    """What one import did to the library."""

    added: int = 0
    known: int = 0
    """Messages that it held already, or that the user had deleted from it."""
    too_long: int = 0
    too_old: int = 0
    """Messages that it has no room for. It keeps the newest."""
    mark: str = ""
    """What `LibraryService.undo` knows this import by."""
