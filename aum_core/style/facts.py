"""Find what a draft says that its request did not: private, copied or invented."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from aum_core.details.finder import RULES_ONLY, Finder
from aum_core.details.particulars import Kind, Particular, holds_in_any_language, particulars
from aum_core.details.subjects import sentence_spans
from aum_core.domain.learning import Remark, RemarkKind
from aum_core.domain.profile import Field, Sample, Sharing
from aum_core.domain.text import DISTINCTIVE_CHARS
from aum_core.language import lexicon
from aum_core.language.detection import is_foreign
from aum_core.language.frame import frame_of
from aum_core.language.lexicon import fold, joined
from aum_core.style.stated import NAMED, Stated
from aum_core.style.wording import Concordance, Place, places_of, tokens, topic, topic_pairs, topics

_MOST_NAMED = 8
_LONG_DRAFT = 20_000
_NEARBY_WORDS = 30
_COPIED_TOPICS = 3
_STRETCH = re.compile(r".{1,4000}(?:\n|\. |$)|.{1,4000}", re.DOTALL)
_PIECE = re.compile(r"(?:[^\n.]|\.(?!\s)){0,2000}+\S{0,200}+\s{0,200}+")
_GAP = re.compile(r"\[[A-Za-z][A-Za-z '’_]{1,30}\](?!\()")
_HEADING = re.compile(r"^(?:#{1,6} |\**subject:|\*\*[^*\n]{1,80}\*\*:?$).*", re.I | re.M)


class _Draft:
    def __init__(self, text: str) -> None:
        self.text = _without_repeats(text) if len(text) > _LONG_DRAFT else text
        self.words = tokens(self.text)
        stems = {word: topic(word) for word in set(self.words)}
        self.topics = [stems[word] for word in self.words]
        self.stems = set(stems.values()) - {""}
        self.flat = f" {' '.join(self.words)} "
        self.places: defaultdict[str, list[int]] = defaultdict(list)
        for place, stem in enumerate(self.topics):
            self.places[stem].append(place)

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
    text, asked = _Draft(draft), Stated(request)

    def places(phrases: Iterable[str]) -> tuple[Place, ...]:
        return Concordance(draft).places(phrases)

    shared = (field.value for field in fields if field.rule is Sharing.ANYWHERE)
    own = Stated("\n".join([*own_names, *shared]))
    unasked = _unasked(text.text, asked, own, finder, is_foreign(draft) or is_foreign(request))
    for field in fields:
        if field.value and field.rule is not Sharing.ANYWHERE:
            source = Stated(field.value)
            named = [d for d in unasked if d.kind is not Kind.NUMBER and source.holds(d)]
            named = [d for d in named if d.kind is not Kind.DATE or not d.text.isalpha()]
            if named or _echoes(text, field.value, asked):
                unasked = [detail for detail in unasked if detail not in named]
                about = f"This seems to repeat '{field.spec.label}', which you keep private."
                told = topics(field.value) - asked.stems
                words = [word for word in set(text.words) if topic(word) in told]
                spans = places(detail.text for detail in named) if named else places(words)
                yield Remark(RemarkKind.PRIVATE, about, spans=spans)
    copied: list[str] = []
    for sample in samples:
        source = Stated(sample.text)
        copied += [detail.text for detail in unasked if source.holds(detail)]
        unasked = [detail for detail in unasked if not source.holds(detail)]
        copied += filter(None, [_copied_subject(text, sample, asked)])
    if copied:
        about = f"{quoted_list(copied)} in one of your samples, but not in your request."
        yield Remark(RemarkKind.COPIED, about, spans=places(copied))
    if unasked:
        invented = [detail.text for detail in unasked]
        about = f"{quoted_list(invented)} not in your request. Check before you send."
        yield Remark(RemarkKind.INVENTED, about, spans=places(invented), count=len(invented))
    if gaps := [gap for gap in _GAP.findall(text.text) if gap not in request]:
        spans = tuple(span for span in places_of(_GAP, draft) if draft[slice(*span)] in gaps)
        yield Remark(
            RemarkKind.INVENTED, f"{quoted_list(gaps)} still to be filled in.", spans=spans
        )


def copied_sentences(draft: str, request: str, messages: Iterable[str]) -> Iterator[Remark]:
    """Whole sentences from a card's messages, on a subject that the request does not have."""
    flat, asked = _Draft(draft).flat, Stated(request).stems
    bodies = (text[frame.start : frame.end] for text in messages for frame in [frame_of(text)])
    sentences = (text[slice(*span)] for text in bodies for span in sentence_spans(text))
    telling = (each for each in sentences if len(topics(each) - asked) >= _COPIED_TOPICS)
    wordings = (" ".join(tokens(sentence)) for sentence in telling)
    copied = [wording for wording in wordings if f" {wording} " in flat]
    if copied:
        about = f"{quoted_list(copied)} in one of your earlier messages, but not in your request."
        yield Remark(RemarkKind.COPIED, about, spans=Concordance(draft).places(copied))


def quoted_list(texts: Sequence[str]) -> str:
    """The subject of a remark with its verb, such as "'Sam' and '3pm' are"."""
    distinct = [f"'{t[:60]}…'" if len(t) > 60 else f"'{t}'" for t in dict.fromkeys(texts)]
    shown = distinct[:_MOST_NAMED] + (["more"] if len(distinct) > _MOST_NAMED else [])
    return f"{joined(shown)} {'is' if len(shown) == 1 else 'are'}"


def _unasked(
    draft: str, asked: Stated, own: Stated, finder: Finder, foreign: bool
) -> list[Particular]:
    def plain(heading: re.Match[str]) -> str:
        return heading[0].lower()

    if len(draft) > _LONG_DRAFT:
        draft = _with_new_words(draft)
    # Capitals in a heading do not make a name.
    draft = _HEADING.sub(plain, draft)
    seen: set[str] = set()
    found: list[Particular] = []
    for detail in particulars_in(_GAP.sub("…", draft), finder):
        if fold(detail.text) in seen or (foreign and not holds_in_any_language(detail)):
            continue
        seen.add(fold(detail.text))
        # The user's fields can vouch for a name, but "20 to 40 words" vouches for no number.
        mine = detail.kind in (*NAMED, Kind.LINK) and own.holds(detail)
        if not (mine or asked.holds(detail)):
            found.append(detail)
        if len(found) > 4 * _MOST_NAMED:
            break
    return found


def particulars_in(draft: str, finder: Finder) -> Iterator[Particular]:
    """A stretch at a time, so that the caller can stop. Only the first waits for the model."""
    for number, stretch in enumerate(_STRETCH.findall(draft)):
        yield from particulars(stretch, (RULES_ONLY if number else finder).find(stretch))


def _echoes(draft: _Draft, value: str, asked: Stated) -> bool:
    words = tokens(value)
    whole = " ".join(words)
    if len(whole) >= DISTINCTIVE_CHARS and f" {whole} " in draft.flat:
        return True
    stems = set(map(topic, words)) - {""} - asked.stems
    if draft.find_pair(
        p for p in topic_pairs(words) if stems.issuperset(p) and len("".join(p)) > 9
    ):
        return True
    for sentence in lexicon.sentences(value):
        own = stems.intersection(map(topic, tokens(sentence)))
        if draft.has_together(own, max(3, round(0.6 * len(own)))):
            return True
    runs = (words[i : i + 6] for i in range(len(words) - 5))
    present = stems & draft.stems
    return any(
        present.intersection(map(topic, run)) and f" {' '.join(run)} " in draft.flat for run in runs
    )


def _copied_subject(draft: _Draft, sample: Sample, asked: Stated) -> str:
    """Words that a sample shares with its own request are its facts. The rest is its voice."""
    words = tokens(sample.text)
    facts = set(map(topic, tokens(sample.request))) - asked.stems
    return draft.find_pair(
        pair
        for pair in topic_pairs(words)
        if facts.intersection(pair) and asked.stems.isdisjoint(pair)
    )
