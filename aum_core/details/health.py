"""Conditions, and the medicines and treatments for them."""

import re
from collections.abc import Container, Iterator, Sequence

from aum_core.details import vocabulary
from aum_core.details.tagging import Scores
from aum_core.details.vocabulary import listed
from aum_core.details.words import Word
from aum_core.domain.details import FindingKind, Span

_DOSE = re.compile(r",? \(?\d{1,4}(?:[.,]\d{1,3})? ?(?:mg|mcg|µg|ml|iu|units)\b\)?", re.IGNORECASE)
_MOST_QUALIFIERS = 5
_SURE = 0.5


def find(
    text: str, words: Sequence[Word], scores: Sequence[Scores], people: Container[int]
) -> Iterator[Span]:
    """`people` are the positions of the words that name a known person."""
    kinds = [_kind_of(text, word, score) for word, score in zip(words, scores, strict=True)]
    for name, kind in (("conditions", FindingKind.CONDITION), ("medicines", FindingKind.MEDICINE)):
        for phrase in vocabulary.phrases(name).find(words):
            kinds[phrase.start : phrase.stop] = [kind] * len(phrase)
    for phrase in vocabulary.phrases("not_health").find(words):
        kinds[phrase.start : phrase.stop] = [None] * len(phrase)
    for place, word in enumerate(words):
        if word.key in listed("wordlike_conditions") and _is_suffered(words, place):
            kinds[place] = FindingKind.CONDITION
        if place in people:
            kinds[place] = None
    place = 0
    while place < len(words):
        first, found = place, kinds[place]
        place += 1
        if found:
            while place < len(words) and _goes_on(words[place], kinds[place], found):
                place += 1
            yield _span(text, words, first, place - 1, found)


def _kind_of(text: str, word: Word, score: Scores) -> FindingKind | None:
    key = word.key
    if not word.is_lettered or key in vocabulary.plain_words() or key in listed("not_health"):
        return None
    if not vocabulary.is_english(key) and key not in vocabulary.given_names() and len(key) > 5:
        if key.endswith(tuple(listed("medicine_endings"))) or _DOSE.match(text, word.end):
            return FindingKind.MEDICINE
        if key.endswith(tuple(listed("condition_endings"))) and score["PER"] + score["LOC"] < _SURE:
            return FindingKind.CONDITION
    return None


def _is_suffered(words: Sequence[Word], place: int) -> bool:
    """Whether a word such as "MS" or "stroke" follows "has", "my" or "diagnosed with"."""
    before = [word.key for word in words[max(0, place - 2) : place]]
    after = words[place + 1].key if place + 1 < len(words) else ""
    if before[-1:] in (["a"], ["an"]):
        before.pop()
    cued = not listed("suffering").isdisjoint(before[-1:])
    return cued and after not in ("of", "office", "teams", "word", "degree", "in")


def _goes_on(word: Word, kind: FindingKind | None, found: FindingKind) -> bool:
    heads = listed("condition_heads") if found is FindingKind.CONDITION else ()
    return not word.opens_line and (kind is found or word.key in heads)


def _span(text: str, words: Sequence[Word], first: int, last: int, kind: FindingKind) -> Span:
    """With the words that narrow it down: "stage 3 ovarian", "100mg"."""
    end = words[last].end
    if kind is FindingKind.MEDICINE:
        dose = _DOSE.match(text, end)
        return Span(kind, words[first].start, dose.end() if dose else end)
    for _ in range(_MOST_QUALIFIERS):
        before = [word.key for word in words[max(0, first - 2) : first]]
        if words[first].opens_line:
            break
        if before[-1] in listed("qualifiers"):
            first -= 1
        elif len(before) == 2 and (
            (before[0] in ("stage", "type", "grade") and len(before[1]) <= 5)
            or (before[1] == "-" and words[first - 2].end + 1 == words[first].start)
        ):
            first -= 2
        else:
            break
    return Span(kind, words[first].start, end)
