"""Find the names, numbers, addresses and dates in a text."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from aum_core import bundled
from aum_core.language import lexicon
from aum_core.language.frame import frame_of
from aum_core.language.lexicon import LINK, WORD, fold


class Kind(Enum):
    LINK = auto()
    STREET = auto()
    DATE = auto()
    NUMBER = auto()
    NAME = auto()


@dataclass(frozen=True)
class Detail:
    kind: Kind
    start: int
    end: int
    text: str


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
STREET = (
    r"\d{1,5}[a-z]? (?:(?:[A-Z][a-z]{1,20} ){1,3}"
    r"(?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Close|Way|Court|Place|Boulevard|Blvd)"
    r"|(?:[a-z]{3,20} ){1,2}(?:street|road|avenue|lane))"
    r"|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}"
)
_DIGITS = r"[^\W\d_]{0,12}\d[^\W_]{0,40}(?:(?:[.,:/-]|(?<=\d{3}) (?=\d{3}))\d[^\W_]{0,40}){0,8}"
_LIST_NUMBER = re.compile(r"(?:^|\n)[ \t#*]{0,8}\d{1,2}[.)]\s$")
TITLE = re.compile(r"\b(?:mrs?|ms|dr|prof)\.? $", re.IGNORECASE)
_NEXT_WORD = re.compile(r" (\w{1,30})( I\b)?")


def number_words() -> Mapping[str, int]:
    table: Mapping[str, int] = bundled.table("style")["numbers"]
    return table


@cache
def _pattern() -> re.Pattern[str]:
    numbers = "|".join(number_words())
    return re.compile(
        rf"(?<![^\W_])(?=[^\W_])(?:(?P<LINK>(?i:{LINK.pattern}))"
        rf"|(?:(?P<STREET>{STREET})|(?P<DATE>{_DATE})"
        rf"|(?P<NUMBER>{_DIGITS}|(?i:(?:{numbers})(?:[ -](?:{numbers})){{0,4}})))(?![^\W_])"
        rf"|(?P<NAME>{WORD.pattern}))"
    )


def find_details(text: str) -> Iterator[Detail]:
    """In order and without overlaps. Words of a name that stand together make one detail."""
    frame = frame_of(text)
    framed = set(WORD.findall(f"{frame.addressee} {frame.signed}"))
    name: tuple[int, int] | None = None
    for match in _pattern().finditer(text):
        kind, (start, end) = Kind[match.lastgroup or ""], match.span()
        if kind is Kind.NAME:
            word = match[0][:-2] if fold(match[0]).endswith("'s") else match[0]
            end = start + len(word)
            outside = not frame.start <= start < frame.end
            if not (
                (outside and word in framed and _is_person(word)) or _is_name(text, start, end)
            ):
                continue
            if name and text[name[1] : start] in (" ", "-"):
                name = (name[0], end)
                continue
        elif kind is Kind.NUMBER and _is_not_a_fact(text, start, end):
            continue
        if name:
            yield Detail(Kind.NAME, *name, text[name[0] : name[1]])
        name = (start, end) if kind is Kind.NAME else None
        if not name:
            yield Detail(kind, start, end, match[0])
    if name:
        yield Detail(Kind.NAME, *name, text[name[0] : name[1]])


def _is_person(word: str) -> bool:
    return fold(word) not in lexicon.words("groups", "not_names") and word != "and"


def _is_not_a_fact(text: str, start: int, end: int) -> bool:
    if fold(text[start:end]) == "one":
        return True
    before = text[max(0, start - 12) : end + 2]
    return end - start <= 2 and bool(_LIST_NUMBER.search(before))


def opens_sentence(text: str, start: int) -> bool:
    before = text[max(0, start - 12) : start].rstrip(" \t\"'“‘(*_[#")
    if TITLE.search(text[max(0, start - 6) : start]):
        return False
    return not before or not (before[-1].isalnum() or before[-1] in ",;&/")


def _is_name(text: str, start: int, end: int) -> bool:
    word = text[start:end]
    folded = fold(word)
    if folded in lexicon.words("given_names"):
        return True
    if folded in lexicon.ordinary_words() or len(word) < 2:
        return word in ("Will", "Hope") and not opens_sentence(text, start)
    if word.islower() or word.lower() == word:
        return bool(TITLE.search(text[max(0, start - 6) : start]))
    if not opens_sentence(text, start) or (word.isupper() and len(word) <= 5):
        return True
    following = _NEXT_WORD.match(text, end)
    return text[end : end + 2] in ("'s", "’s") or bool(
        following
        and (
            following[1] in lexicon.words("verbs_of_people")
            or following[0] == " and I"
            or (following[1].istitle() and fold(following[1]) in lexicon.words("grammar") - {"i"})
            or (folded in lexicon.words("wordlike_names") and following[1] in ("is", "has", "will"))
        )
    )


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
