"""Choose the messages for a voice card, and put an audience's habits into words."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from aum_core.details.disguising import Disguiser
from aum_core.details.words import is_unspaced
from aum_core.domain.cards import CardMessage, Habit
from aum_core.domain.disclosures import word_count
from aum_core.domain.learning import Habits, Register
from aum_core.domain.library import Message
from aum_core.domain.text import GAP
from aum_core.language import lexicon
from aum_core.language.frame import OwnForms, frame_of
from aum_core.language.lexicon import WORD, fold
from aum_core.language.names import name_words
from aum_core.learning.manners import without_own_name
from aum_core.learning.suggestions import suggest
from aum_core.style import tone
from aum_core.style.counting import Totals
from aum_core.style.stylometry import features, stored_signature
from aum_core.style.tone import Rates
from aum_core.style.traits import measure

CANDIDATES = 400
"""How many of an audience's latest messages are looked at."""
_LEAST_WORDS, _TELLING_WORDS, _MOST_WORDS = 3, 10, 160
_MOST_TRIES = 80
_REPEAT = 0.5
"""Two messages that share this much of their subjects are as good as one."""
# A name, or a word with a digit in it. Each gets a stand-in, and many make a message read oddly.
_PARTICULAR = re.compile(r"(?<=[a-z,] )[A-Z]\w*|\b\w*\d\w*")
_SIGNATURE_TEXTS = 200
_READ_CHARS = 2_000
# Tables, code, forms and what is left of a quotation show nobody's voice.
_UNFIT = re.compile(
    r"confidential|```|[{}|=]|<(?!3)|^\s*>|_{4}|-{4}|\t.*\t"
    rf"|^\s*(?:from|sent|to|subject):|{re.escape(GAP)}",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True)
class _Candidate:
    message: Message
    text: str
    habits: Rates
    topic: frozenset[str]
    words: int
    particulars: int


class MessageChooser:
    """Picks messages that are typical together, and on different subjects and to different people.

    Each pick brings the card's habits closest to the audience's. The single most typical messages
    would all be alike, and teach a writer to use every habit every time.
    """

    def __init__(
        self, messages: Sequence[Message], forms: OwnForms, disguiser: Disguiser, own_name: str
    ) -> None:
        """`messages` are the audience's latest, and there is at least one."""
        self._forms = forms
        self._disguiser = disguiser
        self._own_name = own_name
        signed = (frame_of(message.text, forms).signed for message in messages)
        own_words = set(name_words(" ".join([own_name, *signed])))
        every = [_candidate(message, forms, own_words) for message in messages]
        self._messages_to = Counter(message.to[:1] for message in messages)
        self.rates: Rates = np.mean([each.habits for each in every], axis=0)
        self._left = [each for each in every if _is_fit(each)]
        self._oddness = _oddness(self._left)

    def more(
        self, kept: Sequence[CardMessage], words: int, disguises: dict[int, str]
    ) -> Iterator[CardMessage]:
        """Messages to follow those kept, up to so many words in all.

        One that has been on a card reads as it did there, according to `disguises`.
        """
        ids = {message.id for message in kept}
        chosen = [each for each in self._left if each.message.id in ids]
        words -= sum(word_count(message.text) for message in kept)
        left = [each for each in self._left if each.message.id not in ids]
        for _ in range(_MOST_TRIES):
            left = [c for c in left if c.words <= words and not _repeats(c, chosen[-1:])]
            if not left:
                return
            best = min(left, key=self._cost_beside(chosen))
            left = [each for each in left if each is not best]
            text = None if _repeats(best, chosen) else self._disguised(best)
            if text and (earlier := disguises.get(best.message.id)):
                text = earlier
            if text and word_count(text) <= words:
                chosen.append(best)
                words -= word_count(text)
                yield CardMessage(best.message.id, text, best.message.version)

    def _cost_beside(self, chosen: Sequence[_Candidate]) -> Callable[[_Candidate], float]:
        lacking = (len(chosen) + 1) * self.rates - sum(each.habits for each in chosen)
        readers = Counter(each.message.to[:1] for each in chosen)
        subjects = frozenset().union(*(each.topic for each in chosen))

        def cost(candidate: _Candidate) -> float:
            repeated = len(candidate.topic & subjects) / (len(candidate.topic) or 1)
            return (
                float(np.square(lacking - candidate.habits).sum())
                + 0.75 * self._oddness[candidate.message.id]
                + 1.5 * repeated
                + 0.25 * readers[candidate.message.to[:1]]
                + 0.5 * (self._messages_to[candidate.message.to[:1]] == 1)
                + 1.0 * (candidate.words < _TELLING_WORDS)
                + 8.0 * candidate.particulars / max(candidate.words, _TELLING_WORDS)
            )

        return cost

    def _disguised(self, candidate: _Candidate) -> str | None:
        message = candidate.message
        frame = frame_of(message.text, self._forms)
        greeted = "" if fold(frame.addressee) in lexicon.words("groups") else frame.addressee
        names = [name.partition("@")[0] for name in message.to]
        names += [greeted, frame.signed, self._own_name]
        # If every message were to one invented person, a writer would copy that name.
        return self._disguiser.disguise(candidate.text, frame, names, first=3 * message.id)


def counted_habits(messages: Iterable[Message], forms: OwnForms) -> Habits:
    """In one pass, and in bounded memory."""
    totals = defaultdict[Register, Totals](Totals)
    latest = defaultdict[Register, list[str]](list)
    for message in messages:
        totals[message.medium].add(measure(message.text, forms))
        if len(latest[message.medium]) < _SIGNATURE_TEXTS:
            latest[message.medium].append(message.text)
    return Habits(
        {medium: each.counts() for medium, each in totals.items()},
        {medium: stored_signature(texts) for medium, texts in latest.items()},
    )


def in_words(counts: Habits) -> tuple[Habit, ...]:
    return tuple(Habit(each.field, each.value) for each in suggest(counts.registers))


def _candidate(message: Message, forms: OwnForms, own_words: Set[str]) -> _Candidate:
    frame = frame_of(message.text, forms)
    body = message.text[frame.start : frame.end][:_READ_CHARS]
    topic = frozenset(_words_in(body)) - lexicon.style_words()
    text, particulars = without_own_name(message, forms, own_words), _PARTICULAR.findall(body)
    habits = tone.habits_in(message, forms)
    return _Candidate(message, text, habits, topic, word_count(text), len(particulars))


def _words_in(text: str) -> Iterator[str]:
    """Without spaces a whole clause would be one word, so each pair of characters counts."""
    for word in WORD.findall(fold(text)):
        yield from map("".join, pairwise(word)) if is_unspaced(word) else [word]


def _oddness(candidates: Sequence[_Candidate]) -> dict[int, float]:
    """By id, how unlike the others each message is in its wording, in standard deviations."""
    found = [features(candidate.text) for candidate in candidates]
    counts = Counter(feature for each in found for feature in each)
    shared = np.array([sum(counts[f] - 1 for f in each) / len(each) ** 0.5 for each in found])
    scores = (shared.mean() - shared) / (shared.std() or 1) if found else ()
    return {each.message.id: float(score) for each, score in zip(candidates, scores, strict=True)}


def _is_fit(candidate: _Candidate) -> bool:
    return _LEAST_WORDS <= candidate.words <= _MOST_WORDS and not _UNFIT.search(candidate.text)


def _repeats(candidate: _Candidate, chosen: Sequence[_Candidate]) -> bool:
    return any(
        len(candidate.topic & other.topic) >= _REPEAT * max(len(candidate.topic), len(other.topic))
        for other in chosen
    )
