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

    @property
    def is_proper_name(self) -> bool:
        return self in (FindingKind.NAME, FindingKind.ORGANISATION, FindingKind.PLACE)

    @property
    def is_secret(self) -> bool:
        """Whether it may be let go only for one request, and never put on a provider's list."""
        return self in (FindingKind.WITHHELD, FindingKind.KEY, FindingKind.PASSWORD)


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
