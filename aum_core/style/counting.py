"""Add up the measures of many texts in bounded memory, and read the totals back."""

from collections import Counter
from collections.abc import Iterable, Mapping

from aum_core.domain.learning import Counts
from aum_core.language import lexicon
from aum_core.language.frame import KISS, NAME_ONLY, OwnForms
from aum_core.language.lexicon import fold, fold_phrase
from aum_core.style.traits import Measure

ENOUGH_FOR_NEVER = 15
"""With fewer texts than this, a habit may be absent from them by chance."""

_OPEN_ENDED_KEYS = 4_000
_KEPT_PHRASES = 60


class Totals:
    """Running counts over the texts of one register. Rare phrases are dropped to bound memory."""

    def __init__(self) -> None:
        self._texts = 0
        self._lengths: Counter[str] = Counter()
        self._sentence_lengths: Counter[str] = Counter()
        self._traits: Counter[str] = Counter()
        self._greetings: Counter[str] = Counter()
        self._sign_offs: Counter[str] = Counter()
        self._signed: Counter[str] = Counter()
        self._phrases: Counter[str] = Counter()
        self._stock: Counter[str] = Counter()

    def add(self, measure: Measure) -> None:
        frame = measure.frame
        self._texts += 1
        self._lengths[_bucket(measure.words)] += 1
        if measure.sentence_words:
            self._sentence_lengths[_bucket(measure.sentence_words)] += 1
        self._traits.update(measure.traits)
        self._greetings[frame.greeting] += 1
        self._sign_offs[frame.sign_off] += 1
        if frame.addressee:
            self._traits["addressed"] += 1
        if frame.signed:
            self._signed[frame.signed] += 1
        self._phrases.update(measure.phrases)
        self._stock.update(measure.stock_phrases)
        if len(self._phrases) > _OPEN_ENDED_KEYS:
            self._phrases = Counter(dict(ranked(self._phrases)[: _OPEN_ENDED_KEYS // 2]))
        if len(self._signed) > _OPEN_ENDED_KEYS:
            self._signed = Counter(dict(ranked(self._signed)[: _OPEN_ENDED_KEYS // 2]))

    def counts(self) -> Counts:
        # "Thanks, Sam" may be said to Sam. Only a name that recurs is the user's own.
        often = max(2, self._signed.total() / 4)
        return Counts(
            self._texts,
            dict(self._lengths),
            dict(self._sentence_lengths),
            dict(self._traits),
            dict(self._greetings),
            dict(self._sign_offs),
            {name: count for name, count in self._signed.items() if count >= often},
            {phrase: n for phrase, n in ranked(self._phrases)[:_KEPT_PHRASES] if n >= 3},
            dict(self._stock),
        )


def _bucket(words: int) -> str:
    return str(words if words < 100 else min(round(words, -1), 5_000))


def ranked(counts: Mapping[str, int]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def forms(counts: Mapping[str, int]) -> list[tuple[str, int]]:
    """Greetings or sign-offs, commonest first, each in the casing that it mostly has."""
    spelling: dict[str, str] = {}
    merged: Counter[str] = Counter()
    for form, count in ranked(counts):
        merged[spelling.setdefault(fold(form), form)] += count
    return ranked(merged)


def forms_in(counts: Counts) -> OwnForms:
    """The unlisted greetings and sign-offs that these texts were measured with and showed."""

    def unlisted(counted: Mapping[str, int], *lists: str) -> frozenset[str]:
        known = ("", NAME_ONLY, KISS, *lexicon.phrases(*lists))
        return frozenset(map(fold_phrase, counted)).difference(known)

    return OwnForms(
        unlisted(counts.greetings, "greetings", "weak_greetings"),
        unlisted(counts.sign_offs, "sign_offs"),
    )


def quantile(lengths: Mapping[str, int], share: float) -> int:
    remaining = share * sum(lengths.values())
    for length in sorted(lengths, key=int):
        remaining -= lengths[length]
        if remaining <= 0:
            return int(length)
    return 0


def summed(counts: Iterable[Mapping[str, int]]) -> Counter[str]:
    total: Counter[str] = Counter()
    for each in counts:
        total.update(each)
    return total
