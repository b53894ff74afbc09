"""The one finder of private details. It asks each source in turn, the surest first."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from aum_core.details import addresses, foreign_names, formats, health, labelled, questions
from aum_core.details import names as proper_names
from aum_core.details.tagging import Tagged
from aum_core.details.words import Phrases
from aum_core.domain.details import FindingKind, Span
from aum_core.domain.placeholders import PLACEHOLDER
from aum_core.domain.text import DISTINCTIVE_CHARS
from aum_core.domain.work import Cancellation

if TYPE_CHECKING:
    from aum_core.inference.tagger import Tagger

_FREE = re.compile(b"\0+")
_CORE = re.compile(r"[^\W_](?:.*[^\W_])?", re.DOTALL)


class _Claims:
    """The spans of one text so far. A later span gets only the characters that are still free."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._taken = bytearray(len(text))
        self._spans: list[Span] = []
        for placeholder in PLACEHOLDER.finditer(text):
            self._take(*placeholder.span())

    def add(self, spans: Iterable[Span]) -> None:
        for span in spans:
            for start, end in [m.span() for m in _FREE.finditer(self._taken, span.start, span.end)]:
                if (start, end) != (span.start, span.end):
                    if not (core := _CORE.search(self._text, start, end)):
                        continue
                    start, end = core.span()
                self._take(start, end)
                self._spans.append(Span(span.kind, start, end))

    def holds(self, position: int) -> bool:
        return bool(self._taken[position])

    def in_order(self) -> list[Span]:
        return sorted(self._spans, key=lambda span: span.start)

    def _take(self, start: int, end: int) -> None:
        self._taken[start:end] = b"\1" * (end - start)


class Finder:
    """Finds the private details in a text. Safe to call from any thread, and keeps no text."""

    def __init__(self, tagger: "Tagger | None" = None) -> None:
        self._tagger = tagger

    @property
    def reduced(self) -> bool:
        """Whether it works without its model, and so misses many more names and conditions."""
        return self._tagger is None

    def find(
        self,
        text: str,
        *,
        names: Iterable[str] = (),
        withheld: Iterable[str] = (),
        keep_public: bool = False,
        cancellation: Cancellation | None = None,
    ) -> list[Span]:
        """The details in order, none overlapping another.

        `names` are people that AUM knows, and `withheld` are texts that must not be quoted.
        `keep_public` is for a question: it leaves a name, a place or a condition that is the
        subject, unless the words before it make it the asker's own, as in "my sister Nerys".
        """
        tagged = Tagged(text, self._tagger, cancellation or Cancellation())
        quotes = (quote.rstrip(".!? ") for quote in withheld)
        quoted = Phrases(quote for quote in quotes if len(quote) >= DISTINCTIVE_CHARS)

        claims = _Claims(text)
        claims.add(
            tagged.span(FindingKind.WITHHELD, quote[0], quote[-1])
            for quote in quoted.find(tagged.words)
        )
        claims.add(formats.unmistakable(text))
        claims.add(labelled.find(text))
        claims.add(addresses.find(text))
        claims.add(formats.long_numbers(text))
        known = proper_names.known_people(tagged, names)
        claims.add(health.find(tagged, known.at_all))
        taken = [claims.holds(word.start) for word in tagged.words]
        claims.add(proper_names.find(tagged, taken, known))
        claims.add(() if text.isascii() else foreign_names.unspaced(text))
        claims.add(addresses.numbers_beside(text, claims.in_order()))
        spans = addresses.joined(text, claims.in_order())
        return questions.personal(tagged, spans, known) if keep_public else spans


RULES_ONLY = Finder()
"""For a first look at many texts, where a missed name does no harm."""
