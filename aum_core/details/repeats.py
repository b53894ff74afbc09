"""Find details again in other texts, where nothing may show that they are private."""

from collections.abc import Iterable, Iterator, Sequence

from aum_core.details import vocabulary
from aum_core.details.words import Phrases, Word, keys_of, words_of
from aum_core.domain.details import FindingKind, Span


class Repeats:
    """Some details to look for. A person's name is also found by each of its parts."""

    def __init__(self, details: Iterable[tuple[FindingKind, str]]) -> None:
        self._kinds: dict[tuple[str, ...], FindingKind] = {}
        self._spellings: set[str] = set()
        for kind, text in details:
            parts = text.split() if kind is FindingKind.NAME else []
            for phrase in (text, *(part for part in parts if _could_stand_alone(part))):
                self._kinds.setdefault(keys_of(phrase), kind)
                self._spellings.add(phrase)
        self._phrases = Phrases(self._spellings)

    def added_to(self, spans: Sequence[Span], text: str) -> list[Span]:
        """Spans that overlap become one, so that no part of either is left showing."""
        merged: list[Span] = []
        for span in sorted([*spans, *self._find(text)], key=lambda span: (span.start, -span.end)):
            if merged and span.start < merged[-1].end:
                last = merged.pop()
                span = Span(last.kind, last.start, max(last.end, span.end))
            merged.append(span)
        return merged

    def _find(self, text: str) -> Iterator[Span]:
        words = words_of(text) if self._kinds else []
        for found in self._phrases.find(words):
            first, last = words[found[0]], words[found[-1]]
            kind = self._kinds[tuple(words[place].key for place in found)]
            if len(found) > 1 or not kind.is_proper_name or self._is_a_name(first):
                yield Span(kind, first.start, last.end)

    def _is_a_name(self, word: Word) -> bool:
        """A Mr Price in one text does not make "the price" a name in another."""
        if word.is_capitalised or not vocabulary.is_english(word.key):
            return True
        return word.text in self._spellings and word.key not in vocabulary.plain_words()


def _could_stand_alone(part: str) -> bool:
    return len(part.strip(".")) > 1 and part.casefold() not in vocabulary.listed("particles")
