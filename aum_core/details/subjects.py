"""Find the sentences that tell of someone's health, troubles, love life, beliefs or secrets."""

import hashlib
import re
import secrets
import threading
from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from aum_core.details.subject_cues import clauses, cued, hinted, is_personal
from aum_core.domain.subjects import SensitiveSentence, Subject
from aum_core.language import lexicon

if TYPE_CHECKING:
    from aum_core.inference.subject_scorer import SubjectScorer

# How likely the scorer must think a subject. A hint lowers the bar. A cue stands, unless the
# sentence speaks of nobody and the scorer finds it ordinary, as in "what causes diabetes?".
_LEAST_CHANCE = 0.8
_LEAST_CHANCE_WITH_HINT = 0.4
_LEAST_CHANCE_WITH_CUE = 0.1
_LEAST_CHANCE_IN_DOUBT = 0.5
"""For all the subjects together."""
# A long sentence is read in overlapping parts.
_PART_WORDS = 24
_PART_STEP = 18
_LEAST_SCORED_WORDS = 3
_REMEMBERED = 20_000
# A sentence that has this share of its words from an earlier one is that one, reworded.
_REWORDED = 0.7

_SENTENCE_END = re.compile(
    r"(?<=[.!?…])(?<!\b[dm][rs]\.)(?<!\bmrs\.)(?<!\b[ei]\.[ge]\.)(?<!\b[ap]\.m\.)[\"'”’)]?(?=\s)",
    re.IGNORECASE,
)
# Mail programs break lines at 60 to 80 characters. A shorter line was ended by its author.
_WRAPPED_CHARS = 55
_RUNS_ON = re.compile(r"[> \t]*+[^\W\d]")


class SubjectDetector:
    """Finds sensitive sentences in English text, on this device. Safe to call from any thread.

    It remembers its verdicts, so a text that grows as the user types costs only its new sentences.
    They are filed under keyed hashes: no text is kept.
    """

    def __init__(self, scorer: "SubjectScorer | None" = None) -> None:
        """Without a scorer it goes by cues alone."""
        self._scorer = scorer
        self._key = secrets.token_bytes(32)
        self._lock = threading.Lock()
        self._verdicts: OrderedDict[bytes, Subject | None] = OrderedDict()

    @property
    def reduced(self) -> bool:
        """Whether it lacks the embedder, and so misses every sentence without a telling phrase."""
        return self._scorer is None

    def find(self, text: str) -> list[SensitiveSentence]:
        """In order and never overlapping. A sentence on several subjects gets the likeliest."""
        return [
            SensitiveSentence(subject, start, end)
            for start, end in sentence_spans(text)
            if (subject := self._subject_of(text[start:end]))
        ]

    def subjects_in(self, *texts: str, known: Sequence[str] = ()) -> tuple[Subject, ...]:
        """Each subject once, leaving out the sensitive sentences that `known` already holds."""
        earlier = list(self._worded(known))
        new = [
            subject
            for subject, words in self._worded(texts)
            if not any(
                subject is same and len(words & old) >= _REWORDED * len(words)
                for same, old in earlier
            )
        ]
        return tuple(dict.fromkeys(new))

    def may_be_sensitive(self, text: str) -> bool:
        """Stricter than `find`, for where a false alarm costs little: another text will do."""
        if self.find(text):
            return True
        scorer = self._scorer
        return scorer is not None and any(
            sum(scorer.chances(part).values()) >= _LEAST_CHANCE_IN_DOUBT
            for start, end in sentence_spans(text)
            for part in filter(_can_be_scored, _parts(text[start:end]))
        )

    def _worded(self, texts: Sequence[str]) -> Iterator[tuple[Subject, set[str]]]:
        for text in texts:
            for found in self.find(text):
                sentence = lexicon.fold(text[found.start : found.end])
                yield found.subject, set(lexicon.WORD.findall(sentence))

    def _subject_of(self, sentence: str) -> Subject | None:
        return next(filter(None, map(self._remembered, _parts(sentence))), None)

    def _remembered(self, part: str) -> Subject | None:
        digest = hashlib.blake2b(part.encode(), key=self._key, digest_size=16).digest()
        with self._lock:
            if digest in self._verdicts:
                self._verdicts.move_to_end(digest)
                return self._verdicts[digest]
        verdict = self._judged(part)
        with self._lock:
            self._verdicts[digest] = verdict
            if len(self._verdicts) > _REMEMBERED:
                self._verdicts.popitem(last=False)
        return verdict

    def _judged(self, part: str) -> Subject | None:
        if self._scorer is None or not _can_be_scored(part):
            return next(iter(cued(part)), None)
        if subject := subject_given(part, self._scorer.chances(part)):
            return subject
        # In "the slides are late because I was in surgery", the slides drown out the surgery.
        for clause in clauses(part):
            hints = [subject for subject in Subject if hinted(clause, subject)]
            if hints and clause != part and _can_be_scored(clause):
                chances = self._scorer.chances(clause)
                subject = max(hints, key=chances.__getitem__)
                if chances[subject] >= _LEAST_CHANCE:
                    return subject
        return None


def _parts(sentence: str) -> Iterator[str]:
    # The tokeniser refuses a lone surrogate.
    words = sentence.encode(errors="replace").decode().split()
    words = [word for word in words if word.strip(">")]
    for start in range(0, max(1, len(words) - _PART_WORDS + _PART_STEP), _PART_STEP):
        # The last part reaches back, so that it is not a scrap without context.
        yield " ".join(words[: start + _PART_WORDS][-_PART_WORDS:])


def _can_be_scored(text: str) -> bool:
    return len(lexicon.WORD.findall(text)) >= _LEAST_SCORED_WORDS


def subject_given(sentence: str, chances: Mapping[Subject, float]) -> Subject | None:
    """Weigh the scorer's chances together with the sentence's own words."""
    cues = cued(sentence)
    if cues and (
        Subject.CONFIDENCE in cues
        or is_personal(sentence)
        or sum(chances.values()) >= _LEAST_CHANCE_WITH_CUE
    ):
        return max(cues, key=chances.__getitem__)
    likely = [
        subject
        for subject, chance in chances.items()
        if chance >= _LEAST_CHANCE
        or (chance >= _LEAST_CHANCE_WITH_HINT and hinted(sentence, subject))
    ]
    return max(likely, key=chances.__getitem__, default=None)


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each sentence starts and ends, without the space around it."""
    ends = {*_line_ends(text), *(end.end() for end in _SENTENCE_END.finditer(text)), len(text)}
    start = 0
    for end in sorted(ends):
        if sentence := text[start:end].strip():
            first = text.index(sentence[0], start)
            yield first, first + len(sentence)
        start = end


def _line_ends(text: str) -> Iterator[int]:
    """Those at which a sentence ends, as in chat. In wrapped mail it runs on to the next line."""
    end = 0
    for line in text.splitlines(keepends=True):
        end += len(line)
        if len(line) < _WRAPPED_CHARS or not _RUNS_ON.match(text, end):
            yield end
