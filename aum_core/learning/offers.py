"""Choose texts to offer as samples, and take the real details out of them."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from aum_core import bundled
from aum_core.details.finder import RULES_ONLY, Finder
from aum_core.details.particulars import Kind, Particular, particulars
from aum_core.details.stand_ins import disguised
from aum_core.details.subjects import SubjectDetector
from aum_core.domain.details import FindingKind
from aum_core.domain.learning import Counts, Register, SampleOffer
from aum_core.domain.limits import SAMPLE_CHARS
from aum_core.domain.tasks import TaskType
from aum_core.domain.text import reveal_invisible, storable
from aum_core.language import lexicon
from aum_core.language.lexicon import WORD, fold
from aum_core.style.counting import quantile
from aum_core.style.traits import Measure, measure

_OFFERS = 5
_SHORTLIST = 12
_MOST_WORDS = 120
# Stand-ins may be longer than what they replace.
_MOST_CHARS = SAMPLE_CHARS // 2
_MOST_POINTS = 8
_UNFIT = re.compile(
    r"passw|passcode|\bpin\b|sort code|confidential|```|[{}<>|=]|_{4}|-{4}|\b(?:from|sent|to):",
    re.IGNORECASE,
)
_NO_STAND_IN = (FindingKind.CONDITION, FindingKind.MEDICINE, FindingKind.KEY, FindingKind.PASSWORD)
_JOINS = re.compile(
    r"[-/]?| (?:(?:of|on|for|to|in|at|with|and|&|from|by|up|more) )?(?:(?:the|an?|my|y?our) )?"
)


@dataclass(frozen=True)
class _Candidate:
    offer: SampleOffer
    register: Register
    purpose: str
    topic: frozenset[str]
    fit: float


def choose_offers(
    pools: Mapping[Register, Sequence[str]],
    counts: Mapping[Register, Counts],
    finder: Finder,
    detector: SubjectDetector,
) -> tuple[SampleOffer, ...]:
    """The most typical short texts that are not sensitive, each as unlike the others as can be."""
    texts = [(text, register) for register, pool in pools.items() for text in pool]
    # The finder's model is too slow for every text, so its rules draw up a shortlist.
    shortlist = _best(texts, counts, RULES_ONLY, detector, _SHORTLIST)
    texts = [(candidate.offer.text, candidate.register) for candidate in shortlist]
    return tuple(candidate.offer for candidate in _best(texts, counts, finder, detector, _OFFERS))


def _best(
    texts: list[tuple[str, Register]],
    counts: Mapping[Register, Counts],
    finder: Finder,
    detector: SubjectDetector,
    most: int,
) -> list[_Candidate]:
    left = [
        candidate
        for text, register in texts
        if (candidate := _candidate(text, register, counts[register], finder))
    ]
    chosen: list[_Candidate] = []
    while left and len(chosen) < most:
        best = max(left, key=lambda c: c.fit - sum(_likeness(c, other) for other in chosen))
        # The detector is too slow for every text, so it sees only those about to be chosen.
        if detector.subjects_in(best.offer.text, best.offer.request):
            left.remove(best)
            continue
        chosen.append(best)
        left = [candidate for candidate in left if _overlap(candidate, best) < 0.6]
    return chosen


def _overlap(one: _Candidate, other: _Candidate) -> float:
    return len(one.topic & other.topic) / len(one.topic | other.topic)


def _likeness(one: _Candidate, other: _Candidate) -> float:
    same = 0.5 * (one.purpose == other.purpose) + 0.3 * (one.register is other.register)
    return same + 3 * _overlap(one, other)


def _candidate(text: str, register: Register, counts: Counts, finder: Finder) -> _Candidate | None:
    measured = measure(text)
    if measured.words > _MOST_WORDS or len(text) > _MOST_CHARS:
        return None
    if _UNFIT.search(text) or storable(text) != text:
        return None
    spans = tuple(finder.find(text))
    if any(span.kind in _NO_STAND_IN for span in spans):
        return None
    details = list(particulars(text, spans))
    points = list(dict.fromkeys(_points(text, measured, details)))
    if not points:
        return None
    purpose = _purpose(text[measured.frame.start : measured.frame.end])
    addressee = measured.frame.addressee
    addressee = "a group" if fold(addressee) in lexicon.words("groups") - {"there"} else addressee
    to = f" to {addressee}" if addressee and fold(addressee) != "there" else ""
    kind = bundled.table("style")["register"][register]["one"]
    request = f"write {kind}{to} {purpose}, mentioning: {', '.join(_trimmed(points, details))}"
    marks = tuple((detail.start, detail.end) for detail in details)
    doubts = 0.15 * len(details)
    doubts += 0.1 * max(0, len(points) - _MOST_POINTS) + (reveal_invisible(text) != text)
    return _Candidate(
        SampleOffer(TaskType.COMMUNICATION, request, text, marks, spans),
        register,
        purpose,
        frozenset(fold(" ".join(points)).split()),
        _typicality(measured, counts) - doubts,
    )


def _typicality(measured: Measure, counts: Counts) -> float:
    # A very short text shows too little of a voice, however typical it is.
    ideal = min(max(quantile(counts.lengths, 0.5), 14), 60)
    shared = counts.greetings.get(measured.frame.greeting, 0)
    shared += counts.sign_offs.get(measured.frame.sign_off, 0)
    shared += sum(2 * counts.traits.get(trait, 0) - counts.texts for trait in measured.traits) // 3
    shared += sum(counts.phrases.get(phrase, 0) for phrase in measured.phrases)
    return shared / counts.texts - abs(math.log(measured.words / ideal))


def _purpose(body: str) -> str:
    *cued, otherwise = bundled.table("style")["purpose"]
    for entry in cued:
        part = body[: entry.get("within")]
        cues = lexicon.listed(entry["cues"])
        if ("?" in cues and "?" in part) or lexicon.any_of(cues).search(part):
            return str(entry["words"])
    return str(otherwise["words"])


def _points(text: str, measured: Measure, details: list[Particular]) -> Iterator[str]:
    """Runs of topic words: the facts of a text without its voice, which a request must not show."""
    frame = measured.frame
    spans = [(detail.start, detail.end) for detail in details]
    spans += [
        word.span()
        for word in WORD.finditer(text)
        if len(word[0]) > 2 and fold(word[0]) not in lexicon.style_words()
    ]
    runs: list[tuple[int, int]] = []
    for start, end in sorted(span for span in spans if frame.start <= span[0] < frame.end):
        if runs and _JOINS.fullmatch(text[runs[-1][1] : start]):
            runs[-1] = (runs[-1][0], max(end, runs[-1][1]))
        else:
            runs.append((start - (text[start - 1 : start] in ("£", "$", "€")), end))
    return (text[start:end] for start, end in runs)


def _trimmed(points: list[str], details: list[Particular]) -> list[str]:
    """Keep every point with a detail in it, or the sample would teach a writer to invent them."""
    needed = {point for point in points if any(detail.text in point for detail in details)}
    longest = sorted(points, key=lambda point: (point not in needed, -len(point)))
    kept = needed | set(longest[:_MOST_POINTS])
    return [point for point in points if point in kept]


def with_stand_ins(offer: SampleOffer) -> SampleOffer:
    """Swap each marked span for an invented one, in the request too. The marks move with them."""
    spans = offer.details or RULES_ONLY.find(offer.text)
    known = {(found.start, found.end): found for found in particulars(offer.text, spans)}
    reals = (known.get(mark) or _marked_by_hand(offer.text, *mark) for mark in sorted(offer.marks))
    result = disguised(offer.text, reals, offer.request)
    return replace(offer, text=result.text, request=result.request, marks=result.marks, details=())


def _marked_by_hand(text: str, start: int, end: int) -> Particular:
    kind = Kind.NUMBER if any(map(str.isdigit, text[start:end])) else Kind.THING
    return Particular(kind, start, end, text[start:end])
