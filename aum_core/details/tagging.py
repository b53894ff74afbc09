"""A text's words with the model's score for each, and what else can be said of one word."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from aum_core.details import vocabulary
from aum_core.details.vocabulary import listed
from aum_core.details.words import words_of
from aum_core.domain.details import FindingKind, Span
from aum_core.domain.languages import ENGLISH, OFFERED
from aum_core.domain.work import Cancellation
from aum_core.inference.labels import MOST_WORDS, Scores
from aum_core.language import lexicon
from aum_core.language.detection import likeliest_language

if TYPE_CHECKING:
    from aum_core.inference.tagger import Tagger

_ENOUGH_WORDS = 40
_OBVIOUS_RUN = 8
_MOST_NUMBERS = 0.2
# Words without a capital: their share in a short note, and how many show sentences in any text.
_LEAST_SMALL = 0.35
_ENOUGH_SMALL = 6
_READ_CHARS = 1_000


class Tagged:
    """One text. A `place` is a position in `words` and in `scores`."""

    def __init__(self, text: str, tagger: "Tagger | None", cancellation: Cancellation) -> None:
        self.text = text
        self.words = words_of(text)
        self.scores = [Scores()] * len(self.words)
        self.language = _other_language(text)
        self.is_foreign = bool(self.language)
        """In another language, that a word is not English says nothing about it."""
        if tagger:
            self._score(tagger, cancellation)

    def _score(self, tagger: "Tagger", cancellation: Cancellation) -> None:
        seen: dict[tuple[str, ...], list[Scores]] = {}
        for passage in self._passages():
            cancellation.check()
            keys = tuple(self.words[place].key for place in passage)
            if keys not in seen:
                # Half of a surrogate pair would stop the tokeniser.
                seen[keys] = tagger.scores([key.encode(errors="replace").decode() for key in keys])
            for place, scores in zip(passage, seen[keys], strict=True):
                self.scores[place] = scores

    def _passages(self) -> Iterator[list[int]]:
        """A few sentences at a time.

        The rules find a long list of numbers or of unmistakable names without the model, which is
        slow, so it is shown only how such a list starts.
        """
        passage: list[int] = []
        run = 0
        for place, word in enumerate(self.words):
            obvious = not word.is_lettered or (self.stands_out(place) and self.is_unusual(place))
            run = run + 1 if obvious else 0
            if run > _OBVIOUS_RUN:
                continue
            opens = word.opens_sentence and self.before(place) not in listed("short_titles")
            if len(passage) == MOST_WORDS or (opens and len(passage) >= _ENOUGH_WORDS):
                yield passage
                passage = []
            passage.append(place)
        if passage:
            yield passage

    def span(self, kind: FindingKind, first: int, last: int) -> Span:
        return Span(kind, self.words[first].start, self.words[last].end)

    def key(self, place: int) -> str:
        """The word in lower case, or "" beyond either end of the text."""
        return self.words[place].key if 0 <= place < len(self.words) else ""

    def before(self, place: int) -> str:
        """The word before it on the same line, passing over the full stop of "Dr."."""
        if self.words[place].opens_line:
            return ""
        titled = self.key(place - 1) == "." and self.key(place - 2) in listed("short_titles")
        return self.key(place - 2 if titled else place - 1)

    def ends_line(self, place: int) -> bool:
        return place + 1 == len(self.words) or self.words[place + 1].opens_line

    def is_hyphen(self, place: int) -> bool:
        """Whether it joins two words, and is no dash."""
        return (
            self.key(place) == "-"
            and 0 < place < len(self.words) - 1
            and self.words[place - 1].end + 1 == self.words[place + 1].start
        )

    def stands_out(self, place: int) -> bool:
        """Whether it has a capital that neither a new sentence nor shouting explains."""
        word = self.words[place]
        return word.is_capitalised and not word.opens_sentence and not word.text.isupper()

    def is_plain(self, place: int) -> bool:
        """Whether it is a word such as "the" or "Monday", which no capital makes a name."""
        key = self.key(place)
        if self.is_foreign and key in listed("foreign_words", "foreign_not_names"):
            return True
        return key in vocabulary.plain_words() and key not in listed("wordlike_names")

    def is_unusual(self, place: int) -> bool:
        """Whether it is no English word, in a text that is English."""
        return not (self.is_foreign or vocabulary.is_english(self.key(place)))

    def is_wordlike_name(self, place: int) -> bool:
        """Whether it is a word such as "rose", which is a name where a name is expected."""
        key = self.key(place)
        return key in listed("wordlike_names") and key not in lexicon.style_words()


def _other_language(text: str) -> str:
    """Empty for English, and in doubt, since more is then hidden."""
    language = likeliest_language(text)
    if language in ("", ENGLISH):
        return ""
    # Names and addresses alone look like any language, so it must be made of sentences.
    words = text[:_READ_CHARS].split()
    small = sum(word.islower() and word[0].isalpha() for word in words)
    numbers = sum(word[0].isdigit() for word in words)
    if numbers > _MOST_NUMBERS * len(words):
        return ""
    is_short_note = language in OFFERED and small >= max(3, _LEAST_SMALL * len(words))
    return language if is_short_note or small >= _ENOUGH_SMALL else ""
