"""Where a request was made: in AUM, or in another program."""

from dataclasses import dataclass
from enum import StrEnum


class PreviewOrigin(StrEnum):
    """Where a preview was asked for."""

    WRITE_PAGE = "write_page"
    QUICK_WINDOW = "quick_window"
    PROGRAM = "program"
    """A program that uses AUM's services."""
    COMMAND_LINE = "command_line"
    EXTENSION = "extension"
    ASSISTANT = "assistant"


@dataclass(frozen=True)
class Caller:
    """Another program that asks for a message, and what it says of the box that it is for."""

    name: str
    """As it gives it, which nothing confirms."""
    addressed_to: str = ""
    """The box's To line. It is a clue to the person, and the user's own choice outranks it."""
    has_signature: bool = False
    """Whether the box holds the user's signature already."""
