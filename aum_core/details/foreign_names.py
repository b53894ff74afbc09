"""Names in a text that is not English, where the model takes most unknown words for one.

They are told by their capitals instead, and by the words around them.
"""

import re
from collections.abc import Iterator
from functools import cache

from aum_core.details import vocabulary
from aum_core.details.tagging import Tagged
from aum_core.details.vocabulary import listed
from aum_core.details.words import keys_of
from aum_core.domain.details import FindingKind, Span
from aum_core.language.frame import frame_of

_POSSIBLE, _SURE, _CERTAIN = 0.1, 0.55, 0.9
_LEAST_LETTERS = 3
_LINE_CHARS = 60
_NAME_LETTERS = "\u30a1-\u30fc\u3005\u4e00-\u9fff"


def places(tagged: Tagged) -> Iterator[tuple[int, FindingKind | None]]:
    """Each word of a name, with its kind if more than the model's guess tells that."""
    frame = frame_of(tagged.text)
    named = set(re.findall(r"\w+", f"{frame.addressee} {frame.signed}"))
    manners = set(keys_of(f"{frame.greeting} {frame.sign_off}")) | listed("titles")
    last = None
    for place, word in enumerate(tagged.words):
        in_frame = not frame.start <= word.start < frame.end
        skipped = manners if in_frame else listed("titles")
        if not word.is_lettered or len(word.key) < 2 or word.key in skipped:
            continue
        if (in_frame and word.text in named) or _is_person(tagged, place):
            yield (last := place), FindingKind.NAME
        elif _is_name(tagged, place, follows_name=last == place - 1):
            yield (last := place), None


def unspaced(text: str) -> Iterator[Span]:
    """Japanese and Chinese have no capitals, but a form of address follows most names."""
    for found in _addressed().finditer(text):
        if found[0] not in listed("japanese_roles"):
            yield Span(FindingKind.NAME, *found.span())


@cache
def _addressed() -> re.Pattern[str]:
    japanese, chinese, surnames = (
        "|".join(vocabulary.entries(name))
        for name in ("japanese_titles", "chinese_titles", "chinese_surnames")
    )
    return re.compile(rf"[{_NAME_LETTERS}]{{1,12}}(?= ?(?:{japanese}))|(?:{surnames})(?={chinese})")


def _is_person(tagged: Tagged, place: int) -> bool:
    word = tagged.words[place]
    if tagged.is_plain(place) and not tagged.stands_out(place):
        return False
    if tagged.before(place) in listed("short_titles"):
        # "Frau" is a wife too, and "meine Frau kommt" names nobody.
        return word.is_capitalised or tagged.before(place - 1) not in listed("german_determiners")
    scores = tagged.scores[place]
    doubted = 0 < scores.name < _POSSIBLE or len(word.key) < _LEAST_LETTERS
    if word.key in vocabulary.given_names() and (tagged.stands_out(place) or not doubted):
        return True
    return scores.person > _CERTAIN


def _is_name(tagged: Tagged, place: int, *, follows_name: bool) -> bool:
    word = tagged.words[place]
    if not word.text.istitle() or word.key in listed("polite_words") or tagged.is_plain(place):
        return False
    if tagged.scores[place].name > _SURE and _on_line_of_names(tagged, place):
        return True
    if word.opens_sentence:
        return tagged.key(place + 1) in listed("companies")
    return tagged.language != "de" or follows_name or _is_no_german_noun(tagged, place)


def _on_line_of_names(tagged: Tagged, place: int) -> bool:
    """As in a signature or an address."""
    start, end = tagged.words[place].start, tagged.words[place].end
    before = tagged.text[max(0, start - _LINE_CHARS) : start].rpartition("\n")[2]
    after = tagged.text[end : end + _LINE_CHARS].partition("\n")[0]
    return not any(word.islower() for word in f"{before} {after}".split())


def _is_no_german_noun(tagged: Tagged, place: int) -> bool:
    """Every noun has a capital. Most have an article too, which a name seldom has."""
    key, before, scores = tagged.key(place), tagged.before(place), tagged.scores[place]
    if tagged.key(place + 1) in listed("companies") or before in listed("german_naming"):
        return True
    if key in listed("german_nouns") or key.endswith(tuple(listed("german_noun_endings"))):
        return False
    inflected = (
        before.endswith(("e", "en", "er", "es", "em")) and tagged.words[place - 1].text.islower()
    )
    articles = (before, tagged.key(place - 2)) if inflected else (before,)
    if before[:1].isdigit() or not listed("german_determiners").isdisjoint(articles):
        return False
    return scores.person > _SURE or (before in listed("german_placing") and scores.name > _SURE)
