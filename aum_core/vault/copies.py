"""Find the copies of a forgotten text: word for word, or with other words for its details."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from aum_core.domain.placeholders import PLACEHOLDER
from aum_core.domain.quotations import WORD
from aum_core.domain.text import DISTINCTIVE_CHARS, GAP, phrase_pattern

Place = tuple[int, int]
"""The start and the end of a passage."""

_TOKEN = re.compile(f"{PLACEHOLDER.pattern}|{WORD.pattern}", re.IGNORECASE)
_MOST_WORDS_FOR_ONE = 3
_MOST_REPLACED_FIRST = 12
_LEAST_WORDS_ALIKE = 3
_LEAST_SHARE_ALIKE = 0.6


def is_distinctive(text: str) -> bool:
    """Whether a text is too long to turn up by chance, as "English" or "[NAME_1]" would."""
    return len(PLACEHOLDER.sub("", text).strip()) >= DISTINCTIVE_CHARS


def tells_which(wording: str) -> bool:
    """Whether a wording, wherever it stands, is a copy of the item that went in it.

    "I work at [ORGANISATION_1]" is not: in another request the placeholder is another firm.
    """
    return is_distinctive(wording) and not PLACEHOLDER.search(wording)


class Original:
    """One text to erase."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._bare = text.rstrip(".!? ") or text
        self.pieces = sorted(re.split(r"[\s'’]+", self._bare.casefold()), key=len, reverse=True)
        """What any copy holds, once case-folded. The longest comes first."""

    def is_in(self, text: str, folded: str = "") -> bool:
        """In any case and spacing. `folded` spares case-folding `text` again."""
        folded = folded or text.casefold()
        return all(piece in folded for piece in self.pieces) and bool(self._pattern.search(text))

    def copies(self, text: str) -> list[Place]:
        return [found.span() for found in self._pattern.finditer(text)] if self.is_in(text) else []

    def masked_copies(self, text: str) -> list[Place]:
        """The copies with placeholders in them. `text` must be known to stem from this one."""
        return [place for place, _ in self._near_copies(text, any_word=False)]

    def disguised_copies(self, text: str) -> list[Place]:
        """The passages that have most of its words in order, and others in place of the rest."""
        least = max(_LEAST_WORDS_ALIKE, _LEAST_SHARE_ALIKE * len(self._words))
        if sum(map(set(WORD.findall(text.casefold())).__contains__, self._words)) < least:
            return []
        return [place for place, alike in self._near_copies(text, any_word=True) if alike >= least]

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(phrase_pattern(self._bare), re.IGNORECASE)

    @cached_property
    def _words(self) -> list[str]:
        return [word.casefold() for word in _TOKEN.findall(self.text)]

    def _near_copies(self, text: str, *, any_word: bool) -> Iterator[tuple[Place, int]]:
        """Yield each passage that spans this text, with how many words the two have alike.

        A placeholder stands for one word or more. With `any_word`, so does a word that is new.
        """
        words, tokens = self._words, list(_TOKEN.finditer(text))
        following = defaultdict[str, set[int]](set)
        for count, word in enumerate(words, 1):
            following[word].add(count)
        alike_at = [at for at, token in enumerate(tokens) if token[0].casefold() in following]
        for start in range(len(tokens)):
            # A copy has one of this text's own words near its start.
            nearest = bisect_left(alike_at, start)
            if nearest == len(alike_at) or alike_at[nearest] - start > _MOST_REPLACED_FIRST:
                continue
            # Each number of this text's words that the passage so far could account for.
            reached, alike, best, replaced = {0}, 0, (0, start), 0
            for token in tokens[start : start + _MOST_WORDS_FOR_ONE * len(words)]:
                word = token[0].casefold()
                if PLACEHOLDER.match(word) or (any_word and word not in following):
                    replaced += 1
                    # "Tom Hale" may stand for the one word "Zbigniew".
                    if not (any_word and alike and 1 < replaced <= _MOST_WORDS_FOR_ONE):
                        reached = set(range(min(reached) + 1, len(words) + 1))
                else:
                    reached = {count for count in following.get(word, ()) if count - 1 in reached}
                    alike, replaced = alike + 1, 0
                if not reached:
                    break
                if len(words) in reached and alike > best[0]:
                    best = (alike, token.end())
            if best[0]:
                yield (tokens[start].start(), best[1]), best[0]


class Originals:
    """All the texts to erase. Looking for many costs little more than looking for one."""

    def __init__(self, texts: Iterable[str], names: Iterable[str] = ()) -> None:
        """A text that could turn up by chance is passed over. A name counts however short it is."""
        self._by_longest_piece = defaultdict[str, list[Original]](list)
        for original in map(Original, {*filter(is_distinctive, texts), *names}):
            self._by_longest_piece[original.pieces[0]].append(original)

    def found_in(self, text: str) -> list[Original]:
        folded = text.casefold()
        return [
            original
            for piece, originals in self._by_longest_piece.items()
            if piece in folded
            for original in originals
            if original.is_in(text, folded)
        ]

    def copies(self, text: str) -> list[Place]:
        return [place for original in self.found_in(text) for place in original.copies(text)]

    def erased_from(self, text: str) -> str:
        return erased(text, self.copies(text))


def erased(text: str, places: Iterable[Place]) -> str:
    """All go at once: erasing a short copy first could break up a longer one, and leave its end."""
    kept, position = [], 0
    for start, end in sorted(places):
        if start >= position:
            kept += [text[position:start], GAP]
        position = max(position, end)
    return "".join([*kept, text[position:]])
