"""Conditions, and the medicines and treatments for them."""

import re
from collections.abc import Container, Iterator

from aum_core.details import vocabulary
from aum_core.details.tagging import Tagged
from aum_core.details.vocabulary import listed
from aum_core.domain.details import FindingKind, Span
from aum_core.language import lexicon

_CONDITION, _MEDICINE = FindingKind.CONDITION, FindingKind.MEDICINE
_DOSE = re.compile(r",? \d{1,4}(?:[.,]\d{1,3})? ?(?:mg|mcg|µg|iu)\b", re.IGNORECASE)
_MOST_QUALIFIERS = 5
# The model's score must reach one of these. The fewer other signs there are, the more it takes.
_POSSIBLE = 0.25
_LIKELY = 0.5
_SURE = 0.8
_ALMOST_CERTAIN = 0.9
_CERTAIN = 0.97
_NEARBY_WORDS = 25


def find(tagged: Tagged, people: Container[int]) -> list[Span]:
    """`people` are the places of the words that name a known person."""
    kinds = {place: kind for place in range(len(tagged.words)) if (kind := _guess(tagged, place))}
    for name, kind in (("conditions", _CONDITION), ("medicines", _MEDICINE)):
        for phrase in vocabulary.phrases(name).find(tagged.words):
            kinds |= dict.fromkeys(phrase, kind)
    kinds |= dict.fromkeys(_injuries(tagged), _CONDITION)
    harmless = {p for phrase in vocabulary.phrases("not_health").find(tagged.words) for p in phrase}
    spans: list[Span] = []
    last = -1
    for first in sorted(kinds.keys() - harmless):
        if first > last and first not in people and not _follows_title(tagged, first):
            last = first
            while not tagged.ends_line(last) and _goes_on(tagged, last + 1, kinds, kinds[first]):
                last += 1
            start = tagged.words[_with_qualifiers(tagged, first, kinds[first])].start
            if spans and start < spans[-1].end:
                start = min(start, spans.pop().start)
            dose = _DOSE.match(tagged.text, tagged.words[last].end)
            spans.append(Span(kinds[first], start, dose.end() if dose else tagged.words[last].end))
    return spans


def _injuries(tagged: Tagged) -> Iterator[int]:
    """The places of phrases such as "broke my left wrist" and "torn ligament"."""
    for first, word in enumerate(tagged.words):
        if word.key in listed("injuries"):
            last = first + 1 + (tagged.key(first + 1) in ("my", "his", "her", "a"))
            last += tagged.key(last) in ("left", "right")
            if tagged.key(last) in listed("body_parts"):
                yield from range(first, last + 1)


def _follows_title(tagged: Tagged, place: int) -> bool:
    return tagged.before(place) in listed("short_titles", "greetings") - {"ms"}


def _chance(tagged: Tagged, place: int) -> float:
    """That the model gives a word of being about health. Words such as "doctor" have none."""
    key, scores = tagged.key(place), tagged.scores[place]
    plain = key in lexicon.style_words() or key in listed("everyday_health")
    chance = scores.condition + scores.medicine if key[:1].isalpha() and not plain else 0
    # In another language the model takes many an ordinary word for a medicine.
    return 0 if tagged.is_foreign and chance < _CERTAIN else chance


def _guess(tagged: Tagged, place: int) -> FindingKind | None:
    word, scores = tagged.words[place], tagged.scores[place]
    if word.key in listed("wordlike_conditions") and _is_suffered(tagged, place):
        return _CONDITION
    if not word.is_lettered or len(word.key) < 3 or tagged.is_plain(place):
        return None
    rare = not vocabulary.is_english(word.key) and word.key not in vocabulary.given_names()
    if rare and len(word.key) > 5 and scores.person < _SURE:
        if word.key.endswith(tuple(listed("medicine_endings"))) or _DOSE.match(
            tagged.text, word.end
        ):
            return _MEDICINE
        if word.key.endswith(tuple(listed("condition_endings"))) and scores.name < _LIKELY:
            return _CONDITION
    chance = _chance(tagged, place)
    if chance < _POSSIBLE or chance < _needed(tagged, place):
        return None
    is_condition = scores.condition > scores.medicine or word.key in listed("qualifiers")
    return _CONDITION if is_condition else _MEDICINE


def _needed(tagged: Tagged, place: int) -> float:
    """The model takes many a rare or misspelt word for a medicine, so other signs count too."""
    everyday = vocabulary.is_everyday(tagged.key(place))
    around = map(tagged.key, range(place - _NEARBY_WORDS, place + _NEARBY_WORDS))
    if not listed("everyday_health", "conditions", "medicines").isdisjoint(around):
        unexplained = tagged.is_unusual(place) and tagged.scores[place].name < _LIKELY
        return _SURE if everyday else _POSSIBLE if unexplained else _LIKELY
    close = (tagged.key(place - back) for back in (1, 2, 3))
    if not tagged.is_foreign and not listed("suffering", "taking").isdisjoint(close):
        return _SURE if everyday else _LIKELY
    return _ALMOST_CERTAIN if tagged.is_unusual(place) else _CERTAIN


def _is_suffered(tagged: Tagged, place: int) -> bool:
    """Whether a word such as "MS" or "stroke" follows "has", "my" or "diagnosed with"."""
    before = tagged.key(place - 2 if tagged.key(place - 1) in ("a", "an") else place - 1)
    after = tagged.key(place + 1)
    alone = not after.isalpha() or (after in lexicon.style_words() and after not in ("of", "in"))
    return before in listed("suffering") and alone


def _goes_on(tagged: Tagged, place: int, kinds: dict[int, FindingKind], kind: FindingKind) -> bool:
    if tagged.is_hyphen(place) or tagged.key(place) == "'s":
        more = not tagged.ends_line(place) and _chance(tagged, place + 1) > _POSSIBLE
        return more or place in kinds or place + 1 in kinds
    if place in kinds:
        return kinds[place] is kind
    head = kind is _CONDITION and tagged.key(place) in listed("condition_heads")
    return head or _chance(tagged, place) > _POSSIBLE


def _with_qualifiers(tagged: Tagged, first: int, kind: FindingKind) -> int:
    """Where a detail starts, with the words that narrow it down: "stage 3 ovarian"."""
    for _ in range(_MOST_QUALIFIERS):
        before = tagged.before(first)
        graded = tagged.key(first - 2) in ("stage", "type", "grade") and len(before) <= 5
        graded |= tagged.key(first) == "pregnant" and before in ("weeks", "months")
        if not before:
            break
        if (graded and before.isalnum() and first > 1) or tagged.is_hyphen(first - 1):
            first -= 2
        elif (kind is _CONDITION and before in listed("qualifiers")) or _chance(
            tagged, first - 1
        ) > _POSSIBLE:
            first -= 1
        else:
            break
    return first
