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
    r"\b(?:flat|apt|apartment|unit|suite|ste|p\.? ?o\.? box|postfach)\.? ?#?"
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
_DIGIT_POSTCODE = r"(?:\d{4} ?(?-i:[A-Z]{2})|\d{3} \d\d|\d\d-\d{3}|\d{4}-\d{3}|\d{4,6})(?![\w-])"
_CODE_NEXT = re.compile(rf"[ ,\r\n]{{1,4}}(?!(?:19|20)\d\d\b(?! [A-Z]))({_DIGIT_POSTCODE})")
_CODE_BEFORE = re.compile(r"(?<![\w.,$£€])(\d{5}) $")
_LOCATED = (FindingKind.ADDRESS, FindingKind.PLACE)


@cache
def _streets() -> tuple[re.Pattern[str], ...]:
    name = rf"(?:(?:{_WORD}|\d{{1,3}}(?:st|nd|rd|th))\.? ){{1,4}}?"
    kinds = either("streets", "wordlike_streets")
    before, after = rf"(?:{_UNIT},? )?", rf"(?: [ns][ew]\b)?(?:\.?,? (?:{_UNIT}|#\d{{1,5}}\w?))?"
    joined = "|".join(vocabulary.entries("street_endings"))
    patterns = (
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


def find(text: str) -> Iterator[Span]:
    for pattern in _streets():
        for found in pattern.finditer(text):
            if _is_street(found):
                yield Span(FindingKind.ADDRESS, *found.span())
    yield from (Span(FindingKind.POSTCODE, *found.span()) for found in _POSTCODE.finditer(text))
    for found in _state_and_zip().finditer(text):
        wordlike = found[1].lower() in vocabulary.plain_words() | {"id", "co", "act"}
        after_town = text.endswith(", ", 0, found.start()) and len(found[2]) > 4
        year = re.fullmatch(r"(?:19|20)\d\d", found[2])
        if after_town or not (wordlike or year):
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


def bare_postcodes(text: str, spans: Iterable[Span]) -> Iterator[Span]:
    """A postcode that is only digits is known by the street or the town beside it."""
    for span in spans:
        code = _CODE_NEXT.match(text, span.end) if span.kind in _LOCATED else None
        if code and (span.kind is FindingKind.ADDRESS or len(code[1]) > 4):
            yield Span(FindingKind.POSTCODE, *code.span(1))
        if span.kind is FindingKind.PLACE and (
            code := _CODE_BEFORE.search(text, max(0, span.start - 6), span.start)
        ):
            yield Span(FindingKind.POSTCODE, *code.span(1))


def with_towns(text: str, spans: Iterable[Span]) -> list[Span]:
    """Make one address of a street and the places that follow it. `spans` is in order."""
    joined: list[Span] = []
    for span in spans:
        if (
            joined
            and joined[-1].kind is FindingKind.ADDRESS
            and span.kind in _LOCATED
            and text[joined[-1].end : span.start] in (" ", ", ", ",", "., ")
        ):
            span = Span(FindingKind.ADDRESS, joined.pop().start, span.end)
        joined.append(span)
    return joined
