"""Sensitive subjects: what a sentence can give away even with every name and number hidden."""

from dataclasses import dataclass
from enum import StrEnum


class Subject(StrEnum):
    """A part of someone's life that they would not want a stranger to read about."""

    HEALTH = "health"
    MONEY = "money"
    """Debt, hardship or a lost income. Prices and invoices are not sensitive."""
    LEGAL = "legal"
    """Trouble with the police or a court. Contracts are not sensitive."""
    RELATIONSHIPS = "relationships"
    """Sex, orientation, or trouble with a partner or family."""
    BELIEFS = "beliefs"
    """Religion or politics."""
    CONFIDENCE = "confidence"
    """Something that the reader is asked to keep to themselves."""


@dataclass(frozen=True)
class SensitiveSentence:
    """A sentence on a sensitive subject, at `text[start:end]` of the text that was searched."""

    subject: Subject
    start: int
    end: int
