"""The facts that a text states: its private details, and its plain numbers and dates too."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from aum_core import bundled
from aum_core.details import vocabulary
from aum_core.details.words import key_of
from aum_core.domain.details import FindingKind, Span
from aum_core.language.frame import TITLE
from aum_core.language.lexicon import WORD, fold


class Kind(Enum):
    """Particulars of one kind are compared, and replaced, in the same way."""

    LINK = auto()
    STREET = auto()
    DATE = auto()
    NUMBER = auto()
    PERSON = auto()
    THING = auto()
    """Anything else with a name: a firm, a town, a medicine."""


@dataclass(frozen=True)
class Particular:
    """One fact of a text, and where it stands."""

    kind: Kind
    start: int
    end: int
    text: str


_KINDS = {
    FindingKind.NAME: Kind.PERSON,
    FindingKind.EMAIL: Kind.LINK,
    FindingKind.LINK: Kind.LINK,
    FindingKind.ADDRESS: Kind.STREET,
    FindingKind.POSTCODE: Kind.STREET,
    FindingKind.BIRTH_DATE: Kind.DATE,
    FindingKind.ACCOUNT: Kind.NUMBER,
    FindingKind.CARD: Kind.NUMBER,
    FindingKind.ID: Kind.NUMBER,
    FindingKind.PHONE: Kind.NUMBER,
}
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DATE = (
    rf"(?i:{_DAY} (?:of )?{_MONTH}(?:,? \d{{4}})?|{_MONTH}\.? (?:{_DAY}(?:,? \d{{4}})?|\d{{4}})"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|tues|thurs|fri"
    r"|january|february|april|june|july|september|october|november|december"
    r"|(?:(?<=\bin )|(?<=\bby )|(?<=\bof )|(?<=until )|(?<=since ))(?:march|may|august))"
    r"|March|August|(?<=[a-z] )(?:May|Mon|Tue|Wed|Thu|Sat)"
)
_DIGITS = r"[^\W\d_]{0,12}\d[^\W_]{0,40}(?:(?:[.,:/-]|(?<=\d{3}) (?=\d{3}))\d[^\W_]{0,40}){0,8}"
_LIST_NUMBER = re.compile(r"(?:^|\n)[ \t#*]{0,8}\d{1,2}[.)]\s$")


def number_words() -> Mapping[str, int]:
    table: Mapping[str, int] = bundled.table("style")["numbers"]
    return table


@cache
def _pattern() -> re.Pattern[str]:
    numbers = "|".join(number_words())
    return re.compile(
        rf"(?<![^\W_])(?=[^\W_])(?:(?P<DATE>{_DATE})"
        rf"|(?P<NUMBER>{_DIGITS}|(?i:(?:{numbers})(?:[ -](?:{numbers})){{0,4}})))(?![^\W_])"
    )


def particulars(text: str, details: Iterable[Span]) -> Iterator[Particular]:
    """The finder's `details`, and the numbers and dates between them, all in order."""
    position = 0
    for span in details:
        # Of a sum of money, only the number can be wrong or be swapped.
        if span.kind is not FindingKind.MONEY:
            yield from _numbers_and_dates(text, position, span.start)
            kind = _KINDS.get(span.kind, Kind.THING)
            yield Particular(kind, span.start, span.end, text[span.start : span.end])
            position = span.end
    yield from _numbers_and_dates(text, position, len(text))


def holds_in_any_language(particular: Particular) -> bool:
    """German gives every noun a capital, and "Friday" is "Freitag": neither shows a new fact."""
    if particular.kind is Kind.PERSON:
        first, *_ = particular.text.split()
        return bool(TITLE.fullmatch(first)) or key_of(first) in vocabulary.given_names()
    return particular.kind is Kind.LINK or (
        particular.kind is Kind.NUMBER and any(map(str.isdigit, particular.text))
    )


def _numbers_and_dates(text: str, start: int, end: int) -> Iterator[Particular]:
    for found in _pattern().finditer(text, start, end):
        kind = Kind[found.lastgroup or ""]
        if kind is Kind.DATE or not _is_not_a_fact(text, *found.span()):
            yield Particular(kind, *found.span(), found[0])


def _is_not_a_fact(text: str, start: int, end: int) -> bool:
    if fold(text[start:end]) == "one":
        return True
    before = text[max(0, start - 12) : end + 2]
    return end - start <= 2 and bool(_LIST_NUMBER.search(before))


def numbers_in(text: str) -> set[str]:
    """Each number as plain digits, so that "3", "03", "3.00" and "three" are all the same."""
    found = set()
    for run in re.findall(r"\d+(?:,\d{3})*(?:[.:]\d\d?(?!\d))?k?", fold(text)):
        whole, *part = re.split("[.:]", run.replace(",", "").replace("k", "000"))
        found |= {whole.lstrip("0") or "0", *(p.lstrip("0") for p in part if p.strip("0"))}
    values, total = number_words(), 0
    for word in [*WORD.findall(fold(text)), ""]:
        value = values.get(word, 0)
        if value >= 100:
            total = (total or 1) * value if total < 10**9 else total
        elif value and total >= 20 and total % (10 if value < 10 else 100) == 0:
            total += value
        else:
            found |= {str(total)} if total else set()
            total = value
    return found
