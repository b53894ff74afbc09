"""The real messages that a writer on this device is shown in place of a card's."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from aum_core.compose.candidates import Candidates
from aum_core.compose.render import defused
from aum_core.details.disguising import may_hold_a_secret
from aum_core.details.subjects import SubjectDetector
from aum_core.domain.cards import CardMessage
from aum_core.domain.disclosures import OwnWriting
from aum_core.domain.library import Message
from aum_core.domain.people import Ending
from aum_core.domain.quotations import quotations
from aum_core.domain.text import GAP
from aum_core.language import lexicon
from aum_core.language.lexicon import WORD, fold
from aum_core.style.endings import unsigned

POOL = 20
"""How many of the latest messages to a person are looked at."""
_TURNS = 4
_WORDS = range(4, 121)
_READ_CHARS = 2_000
_STEM_LETTERS = 5


@dataclass(frozen=True)
class Nearby:
    """The messages to choose among."""

    to_person: Sequence[Message]
    on_card: Callable[[], Sequence[Message]]
    """Read only if those to the person are not enough."""
    subjects: SubjectDetector


def closest_messages(
    nearby: Nearby, asked: str, ending: Ending | None, candidates: Candidates
) -> tuple[CardMessage, ...]:
    """Those to the person before any others, and the closest last, where it weighs most.

    None is sensitive: a small writer copies facts from what it is shown.
    """
    chosen: dict[str, CardMessage] = {}
    for message in _best_first(nearby, _topics(asked)):
        real = CardMessage(message.id, unsigned(message.text, ending), message.version)
        if real.text not in chosen and _may_go([*chosen.values(), real], nearby, candidates):
            chosen[real.text] = real
        if len(chosen) == _TURNS:
            break
    return tuple(reversed(chosen.values()))


def _best_first(nearby: Nearby, wanted: set[str]) -> Iterator[Message]:
    yield from _ranked(nearby.to_person, wanted)
    yield from _ranked(nearby.on_card(), wanted)


def _ranked(messages: Iterable[Message], wanted: set[str]) -> list[Message]:
    fitting = (m for m in messages if len(m.text[:_READ_CHARS].split()) in _WORDS)
    return sorted(fitting, key=lambda message: -len(wanted & _topics(message.text)))


def _may_go(messages: Sequence[CardMessage], nearby: Nearby, candidates: Candidates) -> bool:
    """Whether the last of these may join the others."""
    text = messages[-1].text
    return (
        defused(text) == text
        and GAP not in text
        and not may_hold_a_secret(text)
        and not any(quotations({"": text}, candidates.withheld.items()))
        and candidates.affords(OwnWriting(message.text, message.version) for message in messages)
        and not nearby.subjects.subjects_in(text)
    )


def _topics(text: str) -> set[str]:
    words = set(WORD.findall(fold(text[:_READ_CHARS]))) - lexicon.style_words()
    return {word[:_STEM_LETTERS] for word in words}
