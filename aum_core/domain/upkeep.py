"""The state of a vault, its backups, and what forgetting achieved."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from pathlib import Path


class Condition(StrEnum):
    """What a check of the vault found."""

    SOUND = "sound"
    WRONG_PASSPHRASE = "wrong_passphrase"
    DAMAGED = "damaged"
    TRUNCATED = "truncated"
    EMPTY = "empty"
    NEWER = "newer"


@dataclass(frozen=True)
class Backup:
    """One automatic backup."""

    path: Path
    made: datetime


@dataclass(frozen=True)
class Diagnosis:
    """The result of checking a vault, with a message for the user."""

    condition: Condition
    message: str
    last_good_backup: Backup | None = None
    """The newest automatic backup that passed the same check, with the same passphrase."""


@dataclass(frozen=True)
class Restored:
    """What became of the providers' totals and limits when a backup was restored."""

    complete: bool
    """Whether all that was sent after the backup could be counted."""
    message: str


@dataclass(frozen=True)
class Forgotten:
    """What forgetting erased, and what it could not reach."""

    entries: int
    """How many log entries held the text."""
    beyond_reach: tuple[str, ...]
    """Where the text may still be, in words for the user."""


@dataclass(frozen=True)
class Strength:
    """How hard a passphrase is to guess."""

    score: int
    """From 0, guessed at once, to 4, out of reach."""
    advice: str
