"""Tell the subject of a question from a detail about the person who asks it."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache

from aum_core.details.names import Known
from aum_core.details.tagging import Tagged
from aum_core.details.vocabulary import either
from aum_core.domain.details import FindingKind, Span

_REACH = 80
# "... and I", "..., my landlord", "... is ignoring me"
_DEALS_WITH_ME = re.compile(
    r" and i\b|,? (?:is )?(?:my|our) | (?:(?!for |to |please )[\w'’]+ ){1,3}(?:me|us)\b",
    re.IGNORECASE,
)
_OPERATOR = r"(?:[*×÷^+=]|times|plus|minus|(?:divided|multiplied) by|root of|factors of)"
_OPERATOR_BEFORE = re.compile(rf"(?:\d ?|\b(?=[a-z])){_OPERATOR} ?$", re.IGNORECASE)
_OPERATOR_AFTER = re.compile(rf" ?{_OPERATOR} ?\d", re.IGNORECASE)
_AND = re.compile(r",? (?:(?:and|for|in|at) )?")
_HEALTH = (FindingKind.CONDITION, FindingKind.MEDICINE)


@cache
def _owners() -> dict[FindingKind, re.Pattern[str]]:
    """For each kind that can be a subject, the words before it that make it somebody's own."""
    word = r"(?:(?!about |if |that |what |how |why )[\w'’-]+,? )"
    # "Should I take ..." says nothing yet about the one who asks.
    stated = "".join(f"(?<!{verb} )" for verb in ("should", "can", "could", "do", "would", "if"))
    mine = rf"\b(?:my|our) {word}{{0,2}}"
    relative = rf"{mine}{either('relations')}"
    someone = rf"(?:\b{stated}(?:i|we|im|ive|he|she)\b|{relative})(?:['’]\w+)?,? "
    title = rf"(?:{either('titles')}\.? )?"
    # "my sister ...", "I'm ...", "Dear ...", "Regards, ...", "ask ..."
    person = (
        rf"(?:{relative}(?:['’]s name)?(?:,| is| called| named| is called)? \(?"
        rf"|\b(?:my name is|my name['’]s|i am|i['’]?m|call me) |{either('greetings')},? "
        rf"|{either('closings')},?\s+|\b(?:from|to|cc|name): ?"
        rf"|\b(?:tell|ask|text|email|remind|invite|me and) ){title}"
    )
    # "I live in ...", "my employer is ..."
    body = (
        rf"{someone}{word}{{0,3}}{either('belonging')} {word}{{0,3}}"
        rf"|{mine}{either('own_places')},? {word}{{0,2}}"
        r"|\b(?:my|our) |\b(?:i am|i['’]?m) from "
    )
    # "I was diagnosed with ...", "my son takes ..."
    health = rf"{someone}{word}{{0,3}}{either('suffering', 'taking')} {word}{{0,3}}|{mine}"
    health += r"|\b(?:i am|i['’]?m|put me on|prescribed me|diagnosed me with) "
    money = rf"(?:{someone}|{mine}){word}{{0,2}}{either('pay_words', 'own_money')} {word}{{0,3}}"
    patterns = {
        FindingKind.NAME: person,
        FindingKind.ORGANISATION: f"{person}|{body}",
        FindingKind.PLACE: f"{person}|{body}",
        FindingKind.MONEY: money,
        FindingKind.BIRTH_DATE: rf"(?:{someone}|{mine}|\bdob\b)[^.?!]*",
        FindingKind.LINK: rf"{mine}{word}{{0,2}}",
    } | dict.fromkeys(_HEALTH, health)
    return {kind: re.compile(f"(?:{p})$", re.IGNORECASE) for kind, p in patterns.items()}


def personal(tagged: Tagged, spans: Sequence[Span], known: Known) -> list[Span]:
    """Those of the `spans`, which are in order, that are more than the question's subject."""
    text, words = tagged.text, tagged.words
    starts = [word.start for word in words]
    places = [range(bisect_left(starts, s.start), bisect_left(starts, s.end)) for s in spans]
    own: set[str] = set()
    end_of_own: int | None = None
    for span, within in zip(spans, places, strict=True):
        owner = _owners().get(span.kind)
        if _is_in_a_sum(text, span):
            continue
        # Knowing a Tom Hale makes "Tom" private, but not "Tom Hanks".
        if (
            not owner
            or known.at_all.issuperset(within)
            or not known.in_full.isdisjoint(within)
            or (end_of_own and _AND.fullmatch(text, end_of_own, span.start))
            or (span.kind is FindingKind.NAME and _DEALS_WITH_ME.match(text, span.end))
            or owner.search(text, max(0, span.start - _REACH), span.start)
        ):
            own.update(words[place].key for place in within)
            end_of_own = span.end
    return [
        span
        for span, within in zip(spans, places, strict=True)
        if own.issuperset(words[place].key for place in within)
    ]


def _is_in_a_sum(text: str, span: Span) -> bool:
    unlabelled = span.kind in (FindingKind.PHONE, FindingKind.ID)
    return (
        unlabelled
        and text[span.start : span.end].isdigit()
        and bool(
            _OPERATOR_AFTER.match(text, span.end)
            or _OPERATOR_BEFORE.search(text, max(0, span.start - 16), span.start)
        )
    )
