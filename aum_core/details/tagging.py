"""Show a text to the model a few sentences at a time, and gather its score for each word."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from aum_core.details.words import Word
from aum_core.domain.work import Cancellation
from aum_core.inference.labels import LABELS, MOST_WORDS

if TYPE_CHECKING:
    from aum_core.inference.tagger import Tagger

Scores = dict[str, float]
"""The chance of each of the tagger's labels, for one word."""

UNSCORED: Scores = dict.fromkeys(LABELS, 0.0)
_ENOUGH_WORDS = 40


def score(tagger: "Tagger", words: Sequence[Word], cancellation: Cancellation) -> list[Scores]:
    scores = [UNSCORED] * len(words)
    seen: dict[tuple[str, ...], list[Scores]] = {}
    for passage in _passages(words):
        cancellation.check()
        keys = tuple(words[place].key for place in passage)
        if keys not in seen:
            rows = tagger.scores([key.encode(errors="replace").decode() for key in keys]).tolist()
            seen[keys] = [dict(zip(LABELS, row, strict=True)) for row in rows]
        for place, row in zip(passage, seen[keys], strict=True):
            scores[place] = row
    return scores


def _passages(words: Sequence[Word]) -> Iterator[list[int]]:
    """Positions in `words`. Of a run of digits and punctuation, the start is context enough."""
    passage: list[int] = []
    unlettered = 0
    for place, word in enumerate(words):
        unlettered = 0 if word.is_lettered else unlettered + 1
        if unlettered > 4:
            continue
        if len(passage) == MOST_WORDS or (len(passage) >= _ENOUGH_WORDS and word.opens_sentence):
            yield passage
            passage = []
        passage.append(place)
    if passage:
        yield passage
