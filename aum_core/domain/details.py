"""Private details, such as a name or an account number."""

from dataclasses import dataclass
from enum import StrEnum


class FindingKind(StrEnum):
    """What sort of detail was found. In capitals, the value is the word in its placeholder."""

    WITHHELD = "private"
    KEY = "key"
    EMAIL = "email"
    CARD = "card"
    PHONE = "phone"
    NAME = "name"


@dataclass(frozen=True)
class Finding:
    """A private detail in what would be sent, and the placeholder that can stand in for it."""

    kind: FindingKind
    text: str
    placeholder: str
