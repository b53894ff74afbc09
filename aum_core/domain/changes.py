"""What is different in a vault, so that a view reloads only when it has to."""

from enum import Flag, auto


class Change(Flag):
    """The parts of a vault. A value is a set of them; test it with `&`."""

    NOTHING = 0
    MODEL = auto()
    """Fields, samples, voice cards and their sharing rules."""
    WRITERS = auto()
    """Writers, and the terms for their providers."""
    AUDIENCES = auto()
    """Audiences, and the people in them."""
    SETTINGS = auto()
    LOG = auto()
    """Entries, and what they add up to for each provider."""
    EDITS = auto()
    """The user's own versions of logged drafts."""
    LEARNING = auto()
    """Counted habits, kinds of edit, dismissed questions and blind tests."""
    SAVED_WORK = auto()
    ERASURE = auto()
    """Text was forgotten or deleted, and must not stay on show."""
    LIBRARY = auto()
    EVERYTHING = (
        MODEL | WRITERS | AUDIENCES | SETTINGS | LOG | EDITS | LEARNING | SAVED_WORK | ERASURE
    ) | LIBRARY
