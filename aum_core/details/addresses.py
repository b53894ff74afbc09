"""Street addresses and postcodes."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from aum_core.details import vocabulary
from aum_core.details.vocabulary import either
from aum_core.domain.details import FindingKind, Span
from aum_core.language import lexicon

_WORD = r"[^\W\d_][\w'’-]{0,24}+"
_HOUSE = r"(?<![\w$£€.:/])(?<!\d,)\d{1,5}[a-z]?(?:[/-]\d{1,4}[a-z]?)?"
_UNIT = (
    r"\b(?:flat|apt|apartment|unit|suite|ste|p\.? ?o\.? box|box|psc|postfach)\.? ?#?"
    r"[a-z]?\d{1,6}[a-z]?(?![\w%]|[.,:]\d)"
)
_POSTCODE = re.compile(
    r"(?<![\w-])(?:[a-z]{1,2}\d[a-z\d]? ?\d(?!am|pm)[abd-hjlnp-uw-z]{2}(?<! 1st)(?<! 2nd)(?<! 3rd)"
    r"(?<! [4-9]th)"  # the United Kingdom
    r"|[a-z]\d[a-z] ?\d[a-z]\d"  # Canada
    r"|(?-i:[A-Z]\d[\dW] [A-Z](?=[A-Z]{0,2}\d)[A-Z\d]{3})"  # Ireland
    r"|\d{5}-\d{3,4})(?![\w-])",
    re.IGNORECASE,
)
_NUMBER_BEFORE = re.compile(r"(?<![\w.,:/$£€-])(\d{1,5}[a-zA-Z]?) (?:[Tt]he )?$")
_YEAR = re.compile(r"(?:19|20)\d\d")
_LOCATED = (FindingKind.ADDRESS, FindingKind.PLACE)


@cache
def _streets() -> tuple[re.Pattern[str], ...]:
    name = rf"(?:(?:{_WORD}|\d{{1,3}}(?:st|nd|rd|th))\.? ){{1,4}}?"
    kinds = either("streets", "wordlike_streets")
    before, after = rf"(?:{_UNIT},? )?", rf"(?: [ns][ew]\b)?(?:\.?,? (?:{_UNIT}|#\d{{1,5}}\w?))?"
    joined = "|".join(vocabulary.entries("street_endings"))
    patterns = (
        rf"{_HOUSE},? (?:avenue|boulevard|place)(?: {either('particles')}){{0,2}}"
        rf"(?P<name>(?: {_WORD})(?: (?-i:[A-ZÀ-Ý]){_WORD}){{0,2}})",
        rf"{before}{_HOUSE},? (?P<name>{name})(?P<kind>{kinds})(?: {either('streets')})?{after}",
        rf"(?<![\w-])(?:[\w-]{{3,30}}(?:{joined})|{_WORD} (?:stra(?:ß|ss)e|str|weg|platz|allee))"
        rf"\.? {_HOUSE}\b{after}",
        rf"{_HOUSE},? {either('leading_streets')}(?: {either('particles')}){{0,2}} {_WORD}"
        rf"(?: (?-i:[A-ZÀ-Ý]){_WORD}){{0,2}}",
        rf"{either('leading_streets')}\.? (?P<name>(?:{_WORD} ){{0,3}}{_WORD}),? {_HOUSE}\b",
        _UNIT,
    )
    return tuple(re.compile(pattern, re.IGNORECASE) for pattern in patterns)


@cache
def _state_and_zip() -> re.Pattern[str]:
    return re.compile(rf"({either('states')})\.?,? {{1,2}}(\d{{5}}(?:-\d{{4}})?|\d{{4}})(?![\w-])")


@cache
def _number_after() -> re.Pattern[str]:
    return re.compile(
        r"[ ,\r\n]{1,4}(\d{4} ?[A-Z]{2}|\d{3} \d\d|\d\d-\d{3}|\d{4}-\d{3}|\d{1,6})"
        rf"(?![\w%/-]|[.,:]\d| {either('counted_things', 'months')})"
    )


def find(text: str) -> Iterator[Span]:
    for pattern in _streets():
        for found in pattern.finditer(text):
            if _is_street(found):
                yield Span(FindingKind.ADDRESS, *found.span())
    yield from (Span(FindingKind.POSTCODE, *found.span()) for found in _POSTCODE.finditer(text))
    for found in _state_and_zip().finditer(text):
        wordlike = found[1].lower() in vocabulary.plain_words() | {"id", "co", "act"}
        after_town = text.endswith(", ", 0, found.start()) and len(found[2]) > 4
        if after_town or not (wordlike or _YEAR.fullmatch(found[2])):
            yield Span(FindingKind.PLACE, *found.span(1))
            yield Span(FindingKind.POSTCODE, *found.span(2))


def _is_street(found: re.Match[str]) -> bool:
    """Tell "3 Mill Close" from "3 shops close" and "2 miles down the road"."""
    parts = found.groupdict()
    name = (parts.get("name") or "").split()
    if name and all(word[0].isupper() for word in name) and found[0] != found[0].upper():
        return True
    keys = [word.lower().rstrip(".") for word in name]
    stop = (lexicon.words("grammar") | vocabulary.listed("counted_things")) - {"m", "s"}
    if not stop.isdisjoint(keys):
        return False
    if (parts.get("kind") or "").lower() not in vocabulary.listed("wordlike_streets"):
        return True
    introduced = found.string[max(0, found.start() - 9) : found.start()].lower().split()[-1:]
    return not all(map(vocabulary.is_english, keys)) or (
        introduced in (["at"], ["to"], ["is"], ["of"], ["address"], ["address:"], ["from"])
        and vocabulary.plain_words().isdisjoint(keys)
    )


def numbers_beside(text: str, spans: Iterable[Span]) -> Iterator[Span]:
    """House numbers and all-digit postcodes, which are known by the street or town beside them."""
    for span in (span for span in spans if span.kind in _LOCATED):
        after = _number_after().match(text, span.end)
        if after and not _YEAR.fullmatch(after[1]):
            if len(after[1]) > 3 and (span.kind is FindingKind.ADDRESS or len(after[1]) > 4):
                yield Span(FindingKind.POSTCODE, *after.span(1))
            elif after[0] == f" {after[1]}" and not _is_well_known(text, span):
                yield Span(FindingKind.ADDRESS, *after.span(1))
        before = _NUMBER_BEFORE.search(text, max(0, span.start - 8), span.start)
        if before and not _YEAR.fullmatch(before[1]):
            if len(before[1]) == 5 and span.kind is FindingKind.PLACE:
                yield Span(FindingKind.POSTCODE, *before.span(1))
            elif not _is_well_known(text, span):
                yield Span(FindingKind.ADDRESS, *before.span(1))


def _is_well_known(text: str, span: Span) -> bool:
    """The number in "2 London offices" is a count."""
    return vocabulary.is_everyday(text[span.start : span.end].lower())


def joined(text: str, spans: Iterable[Span]) -> list[Span]:
    """Make one address of a number, its street and the places after it. `spans` is in order."""
    result: list[Span] = []
    for span in spans:
        last = result[-1] if result else None
        if last and last.kind in _LOCATED and span.kind in _LOCATED:
            gap = text[last.end : span.start]
            follows = last.kind is FindingKind.ADDRESS and gap in (" ", ", ", ",", "., ")
            if follows or (span.kind is FindingKind.ADDRESS and gap == " "):
                span = Span(FindingKind.ADDRESS, result.pop().start, span.end)
        result.append(span)
    return result
