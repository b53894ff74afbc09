"""The names of people, organisations and places."""

from collections.abc import Iterable, Iterator, Sequence

from aum_core.details import vocabulary
from aum_core.details.tagging import Scores
from aum_core.details.vocabulary import is_english, listed
from aum_core.details.words import Phrases, Word, keys_of
from aum_core.domain.details import FindingKind, Span
from aum_core.language import lexicon

_PERSON, _ORGANISATION, _PLACE = FindingKind.NAME, FindingKind.ORGANISATION, FindingKind.PLACE
_KINDS = {"PER": _PERSON, "ORG": _ORGANISATION, "LOC": _PLACE}
_SURE = 0.5
_VERY_SURE = 0.9
_LONGEST_NAME = 4


class Known:
    """Where a text names people that AUM knows, as positions among its words."""

    def __init__(
        self, words: Sequence[Word], scores: Sequence[Scores], names: Iterable[str]
    ) -> None:
        names = list(names)
        marks = _Marks(words, scores)
        self.in_full = {
            place
            for phrase in Phrases(names).find(words)
            if len(phrase) > 1
            or not words[phrase.start].is_lettered
            or marks.is_used_as_name(phrase.start)
            for place in phrase
        }
        marks.repeat({key: _PERSON for name in names for key in keys_of(name)})
        self.at_all = self.in_full | {place for place, kind in enumerate(marks.kinds) if kind}
        """By a first name or a surname alone, too."""


def find(
    words: Sequence[Word], scores: Sequence[Scores], taken: Sequence[bool], known: Known
) -> Iterator[Span]:
    """`taken` says which words belong to another detail already."""
    marks = _Marks(words, scores)
    rules = [marks.by_title, marks.by_model, marks.by_introduction, marks.by_spelling]
    for place, word in enumerate(words):
        if word.is_lettered and not taken[place]:
            marks.kinds[place] = next(filter(None, (rule(place) for rule in rules)), None)
    marks.drop_household_names()
    for place in known.at_all:
        marks.kinds[place] = _PERSON
    marks.widen(taken)
    marks.repeat({word.key: kind for word, kind in zip(words, marks.kinds, strict=True) if kind})
    return marks.spans()


class _Marks:
    """Which kind of name, if any, each word of one text belongs to."""

    def __init__(self, words: Sequence[Word], scores: Sequence[Scores]) -> None:
        self._words = words
        self._scores = scores
        self.kinds: list[FindingKind | None] = [None] * len(words)

    def _key(self, place: int) -> str:
        return self._words[place].key if 0 <= place < len(self._words) else ""

    def _before(self, place: int) -> str:
        """The word before, passing over the full stop of "Dr."."""
        titled = self._key(place - 1) == "." and self._key(place - 2) in listed("short_titles")
        return self._key(place - 2 if titled else place - 1)

    def _stands_out(self, place: int) -> bool:
        """Whether it has a capital that neither a new sentence nor shouting explains."""
        word = self._words[place]
        return word.is_capitalised and not word.opens_sentence and not word.text.isupper()

    def _is_plain(self, place: int) -> bool:
        key = self._key(place)
        return key in vocabulary.plain_words() and key not in listed("wordlike_names")

    def is_used_as_name(self, place: int) -> bool:
        """Tell Will from "will" and Green from "green"."""
        key = self._key(place)
        if not self._words[place].is_lettered:
            return False
        if not is_english(key) or self._stands_out(place):
            return True
        if self._scores[place]["PER"] > 0.1 or self._before(place) in listed("titles", "greetings"):
            return True
        return self._before(place) in listed("addressing", "relations") and not self._is_plain(
            place
        )

    def by_title(self, place: int) -> FindingKind | None:
        word = self._words[place]
        if self._before(place) not in listed("short_titles") or word.opens_line:
            return None
        named = word.is_capitalised or not is_english(word.key) or self._is_wordlike(place)
        return _PERSON if named and not self._is_plain(place) else None

    def _is_wordlike(self, place: int) -> bool:
        key = self._key(place)
        return key in listed("wordlike_names") and key not in lexicon.style_words()

    def by_model(self, place: int) -> FindingKind | None:
        word, score = self._words[place], self._scores[place]
        label = max(_KINDS, key=score.__getitem__)
        chance = sum(score[label] for label in _KINDS)
        if chance < _SURE or self._is_plain(place) or len(word.key) == 1:
            return None
        if word.key in vocabulary.plain_words() and score["PER"] < _VERY_SURE:
            return None
        if is_english(word.key) and not word.is_capitalised and chance < _VERY_SURE:
            return None
        return _KINDS[label]

    def by_introduction(self, place: int) -> FindingKind | None:
        """After "Dear", "my sister" or "works at"."""
        word, before = self._words[place], self._before(place)
        if self._is_plain(place) or len(word.key) == 1:
            return None
        unusual = not is_english(word.key)
        wordlike = self._is_wordlike(place)
        if before in listed("greetings", "relations", "naming") and not word.opens_line:
            greeted = wordlike and before in listed("greetings")
            return _PERSON if unusual or greeted or self._stands_out(place) else None
        if before in listed("addressing") and (unusual or self._stands_out(place)):
            return _PERSON
        if self._is_employer(place) and (unusual or word.is_capitalised):
            return _ORGANISATION
        signed = self._key(place - 1) == "," and self._key(place - 2) in listed("closings")
        signed |= word.opens_line and before in listed("closings")
        last = place + 1 == len(self._words) or self._words[place + 1].opens_line
        return _PERSON if signed and last and (unusual or wordlike or word.is_capitalised) else None

    def _is_employer(self, place: int) -> bool:
        before = self._key(place - 1)
        return before in listed("joining") or (
            before in ("at", "for", "by", "from") and self._key(place - 2) in listed("working")
        )

    def by_spelling(self, place: int) -> FindingKind | None:
        """A well-known first name, or a capital on a word that is not English."""
        word, score = self._words[place], self._scores[place]
        if word.key in lexicon.words("given_names"):
            return _PERSON
        if word.key in vocabulary.given_names() and (word.is_capitalised or len(word.key) > 4):
            return _PERSON
        if not self._stands_out(place) or self._is_plain(place):
            return None
        if word.key in listed("wordlike_names") and score["PER"] > 0.05:
            return _PERSON
        if is_english(word.key) or len(word.key) < 3:
            return None
        return _KINDS[max(_KINDS, key=score.__getitem__)]

    def drop_household_names(self) -> None:
        """Zoom and Excel say nothing about anyone, unless someone works there."""
        for phrase in vocabulary.phrases("household_names").find(self._words):
            if self._is_employer(phrase.start):
                self.kinds[phrase.start : phrase.stop] = [_ORGANISATION] * len(phrase)
            else:
                self.kinds[phrase.start : phrase.stop] = [None] * len(phrase)

    def widen(self, taken: Sequence[bool]) -> None:
        """Take in the rest of each name: a surname, an initial, "van der", "& Sons", "Ltd"."""
        count = len(self._words)
        for step, places in ((1, range(count)), (-1, range(count - 1, -1, -1))):
            added = 0
            for place in places:
                kind, beside = self.kinds[place], place + step
                if not kind or not 0 <= beside < count or self.kinds[beside] or taken[beside]:
                    added = 0
                elif added < _LONGEST_NAME and self._belongs(beside, place, kind):
                    self.kinds[beside] = kind
                    added += 1

    def _belongs(self, place: int, name: int, kind: FindingKind) -> bool:
        word, beyond = self._words[place], 2 * place - name
        if self._words[max(place, name)].opens_line:
            return False
        further = self._words[beyond] if 0 <= beyond < len(self._words) else None
        bridges = bool(
            further and self.kinds[beyond] and not self._words[max(place, beyond)].opens_line
        )
        if word.key == "-":
            if not further or not further.is_lettered:
                return False
            tight = self._words[place - 1].end + 1 == self._words[place + 1].start
            return tight and (bridges or self._stands_out(beyond))
        if word.key in ("&", "'s", "of"):
            return (
                bridges
                and _PERSON not in (kind, self.kinds[beyond])
                and (word.key == "&" or self._scores[place]["ORG"] > _SURE)
            )
        if word.key == ".":
            return bridges and len(self._key(place - 1)) == 1
        if not word.is_lettered:
            return False
        if word.key in listed("particles"):
            return bridges
        if len(word.key) == 1:
            initial = word.key not in "aiux" or (
                word.is_capitalised and word.key != "i" and bridges
            )
            return (
                kind is _PERSON
                and initial
                and (word.is_capitalised or self._scores[place]["PER"] > _SURE)
            )
        if place > name and word.key in listed("organisation_words") and kind is not _PERSON:
            return True
        if self._is_plain(place) or word.key in lexicon.style_words():
            return False
        if self._stands_out(place) and self._words[name].is_capitalised:
            return True
        chance = sum(self._scores[place][label] for label in _KINDS)
        same_case = word.is_capitalised == self._words[name].is_capitalised
        return same_case and (chance > _SURE or (kind is _PERSON and not is_english(word.key)))

    def repeat(self, found: dict[str, FindingKind]) -> None:
        """A word that is a name in one place is a name wherever it could be one."""
        for place, word in enumerate(self._words):
            kind = found.get(word.key)
            if kind and not self.kinds[place] and len(word.key) > 1:
                generic = word.key in listed("organisation_words", "particles", "titles")
                generic |= word.key in ("of", "the", "and")
                if not generic and self.is_used_as_name(place):
                    self.kinds[place] = kind

    def spans(self) -> Iterator[Span]:
        run: list[int] = []
        for place in range(len(self._words) + 1):
            kind = self.kinds[place] if place < len(self._words) else None
            if run and (not kind or self._words[place].opens_line):
                while run and not self._words[run[-1]].key[:1].isalnum():
                    run.pop()
                while run and not self._words[run[0]].key[:1].isalnum():
                    run.pop(0)
                if not all(self._key(part) in listed("organisation_words") for part in run):
                    yield Span(
                        self._kind_of(run), self._words[run[0]].start, self._words[run[-1]].end
                    )
                run = []
            if kind:
                run.append(place)

    def _kind_of(self, run: list[int]) -> FindingKind:
        if len(run) > 1 and self._key(run[-1]) in listed("organisation_words"):
            return _ORGANISATION
        return self.kinds[run[0]] or _PERSON
