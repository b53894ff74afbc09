"""Find the private details in all the texts of one request."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from aum_core.details import vocabulary
from aum_core.details.finder import Finder
from aum_core.details.subjects import SubjectDetector
from aum_core.details.words import Phrases, Word, keys_of, words_of
from aum_core.domain.details import FindingKind, Span
from aum_core.domain.work import Cancellation

_PROPER = (FindingKind.NAME, FindingKind.ORGANISATION, FindingKind.PLACE)
_REMEMBERED_TEXTS = 200


@dataclass(frozen=True)
class Search:
    """One text, and the arguments of `Finder.find` for it."""

    text: str
    names: tuple[str, ...]
    withheld: tuple[str, ...]
    keep_public: bool


class Screen:
    """Runs the finder for one session, and remembers its answers until the vault is locked.

    A preview is made again at every pause in typing, when only one of its texts has changed.
    """

    def __init__(self, finder: Finder, subjects: SubjectDetector) -> None:
        self.finder = finder
        self.subjects = subjects
        self._found: dict[Search, Sequence[Span]] = {}

    def find(self, search: Search, cancellation: Cancellation) -> Sequence[Span]:
        # Only the phrases that may be in the text count, so that a change to others costs nothing.
        words = set(keys_of(search.text))
        withheld = tuple(text for text in search.withheld if _could_be_among(text, words))
        search = replace(search, withheld=withheld)
        if (spans := self._found.pop(search, None)) is None:
            spans = self.finder.find(
                search.text,
                names=search.names,
                withheld=search.withheld,
                keep_public=search.keep_public,
                cancellation=cancellation,
            )
        self._found[search] = spans
        for oldest in list(self._found)[:-_REMEMBERED_TEXTS]:
            self._found.pop(oldest, None)
        return spans


class Repeats:
    """Finds details again in other texts, where nothing may show that they are private."""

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
            if len(found) > 1 or kind not in _PROPER or self._is_a_name(first):
                yield Span(kind, first.start, last.end)

    def _is_a_name(self, word: Word) -> bool:
        """A Mr Price in one text does not make "the price" a name in another."""
        if word.is_capitalised or not vocabulary.is_english(word.key):
            return True
        return word.text in self._spellings and word.key not in vocabulary.plain_words()


def _could_be_among(phrase: str, words: set[str]) -> bool:
    """A quick look at the first few words, of which the last may be cut short."""
    return words.issuperset(keys_of(phrase[:30])[:-2])


def _could_stand_alone(part: str) -> bool:
    return len(part.strip(".")) > 1 and part.casefold() not in vocabulary.listed("particles")
