"""A text as words: their stems, which of them carry a topic, and where a phrase stands."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from aum_core.details.particulars import number_words
from aum_core.language import lexicon
from aum_core.language.lexicon import fold

Place = tuple[int, int]
"""The start and the end of a part of a text."""

TOKEN = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
MOST_PLACES = 200


def tokens(text: str) -> list[str]:
    return [fold(word) for word in TOKEN.findall(text)]


def stem(word: str) -> str:
    word = word.removesuffix("'s")
    for ending in ("ing", "ed", "s"):
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            return word[: -len(ending)].removesuffix("e")
    return word.removesuffix("e")


def topic(word: str) -> str:
    """The stem of a word that carries a topic, or ""."""
    plain = len(word) < 3 or word in lexicon.style_words() or word in number_words()
    return "" if plain else stem(word)


def topics(text: str) -> set[str]:
    return set(map(topic, tokens(text))) - {""}


def topic_pairs(words: Sequence[str]) -> set[tuple[str, str]]:
    return {(a, b) for a, b in pairwise(map(topic, words)) if a and b}


def places_of(pattern: re.Pattern[str], text: str) -> tuple[Place, ...]:
    found = zip(range(MOST_PLACES), pattern.finditer(text), strict=False)
    return tuple(match.span() for _, match in found)


def trimmed(text: str, start: int, end: int) -> tuple[Place, ...]:
    """That part of the text without the white space around it, or nothing if it is blank."""
    part = text[start:end]
    start += len(part) - len(part.lstrip())
    return ((start, start + len(part.strip())),) if part.strip() else ()


class Concordance:
    """Finds phrases in one text, as whole words, whatever their case and punctuation.

    No pattern is made of a phrase, because `re` would keep it after the vault is locked.
    """

    def __init__(self, text: str) -> None:
        self._text = text
        self._found = list(TOKEN.finditer(text))
        self._words = [fold(word[0]) for word in self._found]
        self._indexes: defaultdict[str, list[int]] = defaultdict(list)
        for index, word in enumerate(self._words):
            self._indexes[word].append(index)

    def find(self, phrase: str) -> list[Place]:
        """In order, and never overlapping."""
        words, free = tokens(phrase), 0
        places: list[Place] = []
        for index in self._indexes.get(words[0], ()) if words else ():
            if index >= free and self._words[index : index + len(words)] == words:
                free = index + len(words)
                places.append((self._found[index].start(), self._found[free - 1].end()))
        return places

    def places(self, phrases: Iterable[str]) -> tuple[Place, ...]:
        """Of all the phrases. A name is found in its possessive too."""
        found = {place for phrase in phrases for place in self.find(phrase) or self._owner(phrase)}
        return tuple(sorted(found)[:MOST_PLACES])

    def _owner(self, phrase: str) -> list[Place]:
        return [(start, end - 2) for start, end in self.find(f"{phrase}'s")]
