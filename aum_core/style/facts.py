"""Find what a draft says that its request did not: private, copied or invented."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from aum_core import bundled
from aum_core.details.finder import RULES_ONLY, Finder
from aum_core.details.particulars import Kind, Particular, number_words, numbers_in, particulars
from aum_core.domain.learning import Remark, RemarkKind
from aum_core.domain.profile import Field, Sample, Sharing
from aum_core.domain.text import DISTINCTIVE_CHARS
from aum_core.language import lexicon
from aum_core.language.lexicon import fold, joined

_MOST_NAMED = 8
_LONG_DRAFT = 20_000
_NEARBY_WORDS = 30
_STRETCH = re.compile(r".{1,4000}(?:\n|\. |$)|.{1,4000}", re.DOTALL)
_NAMED = (Kind.PERSON, Kind.THING)
_TOKEN = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_PIECE = re.compile(r"(?:[^\n.]|\.(?!\s)){0,2000}+\S{0,200}+\s{0,200}+")
_GAP = re.compile(r"\[[A-Za-z][A-Za-z '’_]{1,30}\](?!\()")
_HEADING = re.compile(r"^(?:#{1,6} |\**subject:|\*\*[^*\n]{1,80}\*\*:?$).*", re.I | re.M)
_CLOCK = re.compile(r"(?<!\d)(\d\d?)(?:[:.]\d\d ?(pm)?| ?(pm))", re.IGNORECASE)


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(fold(text))


def _stem(word: str) -> str:
    word = word.removesuffix("'s")
    for ending in ("ing", "ed", "s"):
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            return word[: -len(ending)].removesuffix("e")
    return word.removesuffix("e")


def _topic(word: str) -> str:
    """The stem of a word that carries a topic, or ""."""
    plain = len(word) < 3 or word in lexicon.style_words() or word in number_words()
    return "" if plain else _stem(word)


def _pairs(words: Sequence[str]) -> set[tuple[str, str]]:
    return {(a, b) for a, b in pairwise(map(_topic, words)) if a and b}


class _Source:
    """A text that may account for a detail."""

    def __init__(self, text: str) -> None:
        self._text = fold(text)
        self._words = set(_tokens(text))
        self.stems = set(map(_stem, self._words))
        loose = bundled.table("style")["loose_numbers"]
        self._numbers = numbers_in(text) | {str(loose[w]) for w in self._words & loose.keys()}
        if re.search(r"\ban? (?:hour|day|week|month|year)", self._text):
            self._numbers.add("1")
        for hour, *afternoon in _CLOCK.findall(text):
            if any(afternoon) or int(hour) > 12:
                self._numbers.add(str((int(hour) + 12) % 24))

    def holds(self, detail: Particular) -> bool:
        if detail.kind is Kind.LINK:
            return re.sub(r"^(?:https?://)?(?:www\.)?", "", fold(detail.text)) in self._text
        words = [word for word in _tokens(detail.text) if not any(map(str.isdigit, word))]
        if detail.kind in _NAMED:
            return all(self._holds_name(word) for word in words)
        if detail.kind is Kind.DATE:
            named = all(word == "of" or self._holds_short_form(word) for word in words)
        else:
            named = detail.kind is Kind.NUMBER or self._words.issuperset(words[:-1])
        return named and numbers_in(detail.text) <= self._numbers

    def _holds_name(self, word: str) -> bool:
        """By spelling and not by stem, which would find Sam in "the same"."""
        bare = word.removesuffix("'s")
        return not self._words.isdisjoint((bare, f"{bare}'s", f"{bare}s", bare.removesuffix("s")))

    def _holds_short_form(self, word: str) -> bool:
        """Whether a day or a month is here, whichever of the two texts shortens it."""
        calendar = lexicon.words("weekdays", "months")
        full = next((name + "s" for name in calendar if (name + "s").startswith(word)), word)
        return any(full[:size] in self._words for size in range(3, len(full) + 1))


class _Draft:
    def __init__(self, text: str) -> None:
        self.text = _without_repeats(text) if len(text) > _LONG_DRAFT else text
        self.words = _tokens(self.text)
        topics = {word: _topic(word) for word in set(self.words)}
        self.topics = [topics[word] for word in self.words]
        self.stems = set(topics.values()) - {""}
        self.flat = f" {' '.join(self.words)} "
        self.places: defaultdict[str, list[int]] = defaultdict(list)
        for place, topic in enumerate(self.topics):
            self.places[topic].append(place)

    def find_pair(self, pairs: Iterable[tuple[str, str]]) -> str:
        for first, second in sorted(pairs):
            for place in self.places[first] if second in self.stems else ():
                if self.topics[place + 1 : place + 2] == [second]:
                    return " ".join(self.words[place : place + 2])
        return ""

    def has_together(self, stems: set[str], least: int) -> bool:
        if len(present := stems & self.stems) < least:
            return False
        hits = sorted(place for stem in present for place in self.places[stem])
        window: Counter[str] = Counter()
        oldest = 0
        for place in hits:
            window[self.topics[place]] += 1
            while place - hits[oldest] > max(_NEARBY_WORDS, 3 * least):
                leaving = self.topics[hits[oldest]]
                window[leaving] -= 1
                if not window[leaving]:
                    del window[leaving]
                oldest += 1
            if len(window) >= least:
                return True
        return False


def _without_repeats(text: str) -> str:
    """A very long draft is mostly a writer stuck in a loop, and once round it is enough."""
    return "".join(dict.fromkeys(_PIECE.findall(text)))


def _with_new_words(text: str) -> str:
    """Only the sentences that bring a new word, as no other can bring a new detail."""
    seen: set[str] = set()
    kept = []
    for piece in _PIECE.findall(text):
        if not seen.issuperset(words := piece.split()):
            seen.update(words)
            kept.append(piece)
    return "".join(kept)


def check_facts(
    draft: str,
    request: str,
    samples: Sequence[Sample],
    fields: Sequence[Field],
    own_names: Iterable[str],
    finder: Finder,
) -> Iterator[Remark]:
    text, asked = _Draft(draft), _Source(request)
    shared = (field.value for field in fields if field.rule is Sharing.ANYWHERE)
    unasked = _unasked(text.text, asked, _Source("\n".join([*own_names, *shared])), finder)
    for field in fields:
        if field.value and field.rule is not Sharing.ANYWHERE:
            source = _Source(field.value)
            named = [d for d in unasked if d.kind is not Kind.NUMBER and source.holds(d)]
            named = [d for d in named if d.kind is not Kind.DATE or not d.text.isalpha()]
            if named or _echoes(text, field.value, asked):
                unasked = [detail for detail in unasked if detail not in named]
                about = f"This seems to repeat '{field.spec.label}', which you keep private."
                yield Remark(RemarkKind.PRIVATE, about)
    copied: list[str] = []
    for sample in samples:
        source = _Source(sample.text)
        copied += [detail.text for detail in unasked if source.holds(detail)]
        unasked = [detail for detail in unasked if not source.holds(detail)]
        copied += filter(None, [_copied_subject(text, sample, asked)])
    if copied:
        about = f"{_named(copied)} in one of your samples, but not in your request."
        yield Remark(RemarkKind.COPIED, about)
    if unasked:
        about = f"{_named([d.text for d in unasked])} not in your request. Check before you send."
        yield Remark(RemarkKind.INVENTED, about)
    if gaps := [gap for gap in _GAP.findall(text.text) if gap not in request]:
        yield Remark(RemarkKind.INVENTED, f"{_named(gaps)} still to be filled in.")


def _named(texts: Sequence[str]) -> str:
    distinct = [f"'{t[:60]}…'" if len(t) > 60 else f"'{t}'" for t in dict.fromkeys(texts)]
    shown = distinct[:_MOST_NAMED] + (["more"] if len(distinct) > _MOST_NAMED else [])
    return f"{joined(shown)} {'is' if len(shown) == 1 else 'are'}"


def _unasked(draft: str, asked: _Source, own: _Source, finder: Finder) -> list[Particular]:
    def plain(heading: re.Match[str]) -> str:
        return heading[0].lower()

    if len(draft) > _LONG_DRAFT:
        draft = _with_new_words(draft)
    # Capitals in a heading do not make a name.
    draft = _HEADING.sub(plain, draft)
    seen: set[str] = set()
    found: list[Particular] = []
    for detail in _particulars(_GAP.sub("…", draft), finder):
        if fold(detail.text) in seen:
            continue
        seen.add(fold(detail.text))
        # The user's fields can vouch for a name, but "20 to 40 words" vouches for no number.
        mine = detail.kind in (*_NAMED, Kind.LINK) and own.holds(detail)
        if not (mine or asked.holds(detail)):
            found.append(detail)
        if len(found) > 4 * _MOST_NAMED:
            break
    return found


def _particulars(draft: str, finder: Finder) -> Iterator[Particular]:
    """A stretch at a time, so that the caller can stop. Only the first waits for the model."""
    for number, stretch in enumerate(_STRETCH.findall(draft)):
        yield from particulars(stretch, (RULES_ONLY if number else finder).find(stretch))


def _echoes(draft: _Draft, value: str, asked: _Source) -> bool:
    words = _tokens(value)
    whole = " ".join(words)
    if len(whole) >= DISTINCTIVE_CHARS and f" {whole} " in draft.flat:
        return True
    stems = set(map(_topic, words)) - {""} - asked.stems
    if draft.find_pair(p for p in _pairs(words) if stems.issuperset(p) and len("".join(p)) > 9):
        return True
    for sentence in lexicon.sentences(value):
        own = stems.intersection(map(_topic, _tokens(sentence)))
        if draft.has_together(own, max(3, round(0.6 * len(own)))):
            return True
    runs = (words[i : i + 6] for i in range(len(words) - 5))
    present = stems & draft.stems
    return any(
        present.intersection(map(_topic, run)) and f" {' '.join(run)} " in draft.flat
        for run in runs
    )


def _copied_subject(draft: _Draft, sample: Sample, asked: _Source) -> str:
    """Words that a sample shares with its own request are its facts. The rest is its voice."""
    words = _tokens(sample.text)
    facts = set(map(_topic, _tokens(sample.request))) - asked.stems
    return draft.find_pair(
        pair for pair in _pairs(words) if facts.intersection(pair) and asked.stems.isdisjoint(pair)
    )
