"""Study a person's own texts in one pass."""

import heapq
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator

from aum_core.details.finder import RULES_ONLY, Finder
from aum_core.details.subjects import SubjectDetector
from aum_core.domain.learning import Habits, Register, WritingStudy
from aum_core.domain.limits import SAMPLE_CHARS
from aum_core.domain.writing import OwnText, Source
from aum_core.language.frame import OwnForms
from aum_core.language.own_forms import FormFinder
from aum_core.learning.offers import choose_offers
from aum_core.learning.suggestions import suggest
from aum_core.style.counting import Totals
from aum_core.style.stylometry import stored_signature
from aum_core.style.traits import measure

_REGISTERS = {
    Source.EMAIL: Register.MAIL,
    **{source: Register.CHAT for source in Source if source.is_chat},
    Source.TEXT: Register.TEXT,
    Source.CHATGPT: Register.PROMPT,
    Source.CLAUDE: Register.PROMPT,
}
_POOL_SIZE = 200
_POOL_WORDS = 5
_BATCH_TEXTS = 2_000
_BATCH_CHARS = 2_000_000


class _TextSample:
    """An even sample of distinct texts, picked by checksum so that their order does not matter."""

    def __init__(self) -> None:
        self._heap: list[tuple[int, str]] = []

    def add(self, text: str) -> None:
        entry = (zlib.crc32(text.encode(errors="replace")), text)
        full = len(self._heap) == _POOL_SIZE
        if (not full or entry > self._heap[0]) and entry not in self._heap:
            (heapq.heapreplace if full else heapq.heappush)(self._heap, entry)

    def texts(self) -> list[str]:
        return [text for _, text in sorted(self._heap)]


def _with_forms(texts: Iterable[OwnText]) -> Iterator[tuple[OwnText, OwnForms]]:
    """Each text, with the greetings and sign-offs that recur up to the end of its batch."""
    finder = FormFinder()
    rest = iter(texts)
    while True:
        batch, size = [], 0
        for own in rest:
            batch.append(own)
            size += len(own.text)
            if _REGISTERS[own.source] is not Register.PROMPT:
                finder.add(own.text)
            if len(batch) == _BATCH_TEXTS or size > _BATCH_CHARS:
                break
        if not batch:
            return
        forms = finder.forms()
        yield from ((own, forms) for own in batch)


def study(
    texts: Iterable[OwnText], finder: Finder = RULES_ONLY, detector: SubjectDetector | None = None
) -> WritingStudy:
    totals: defaultdict[Register, Totals] = defaultdict(Totals)
    pools: defaultdict[Register, _TextSample] = defaultdict(_TextSample)
    for own, forms in _with_forms(texts):
        if text := own.text.strip():
            register, measured = _REGISTERS[own.source], measure(text, forms)
            totals[register].add(measured)
            if measured.words >= _POOL_WORDS and len(text) <= SAMPLE_CHARS:
                pools[register].add(text)
    counts = {register: totals[register].counts() for register in Register if register in totals}
    kept = {register: pools[register].texts() for register in counts}
    if any(pool for register, pool in kept.items() if register is not Register.PROMPT):
        kept.pop(Register.PROMPT, None)
    habits = Habits(counts, {register: stored_signature(pool) for register, pool in kept.items()})
    offers = choose_offers(kept, counts, finder, detector or SubjectDetector())
    return WritingStudy(habits, suggest(counts), offers)
