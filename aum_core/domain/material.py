"""The message that the user pastes in order to answer it."""

from enum import StrEnum


class LeftOut(StrEnum):
    """A part of a pasted message that is not sent unless the user asks for it."""

    HISTORY = "history"
    SIGNATURE = "signature"
    DISCLAIMER = "disclaimer"
