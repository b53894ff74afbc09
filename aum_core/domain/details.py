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
    ORGANISATION = "organisation"
    PLACE = "place"
    ADDRESS = "address"
    POSTCODE = "postcode"
    BIRTH_DATE = "birth_date"
    MONEY = "money"
    ACCOUNT = "account"
    ID = "id"
    PASSWORD = "password"
    CONDITION = "condition"
    MEDICINE = "medicine"
    LINK = "link"
    USERNAME = "username"


@dataclass(frozen=True)
class Span:
    """Where a private detail stands in a text: it is `text[start:end]`."""

    kind: FindingKind
    start: int
    end: int


@dataclass(frozen=True)
class Finding:
    """A private detail in what would be sent, and the placeholder that can stand in for it."""

    kind: FindingKind
    text: str
    placeholder: str
