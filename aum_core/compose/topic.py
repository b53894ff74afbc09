"""What a question, a plan or a story is about, which a writer needs even if it is a name.

"Who was Napoleon?" cannot be answered about `[NAME_1]`. A letter pasted after "explain this:" can.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from aum_core.details import vocabulary
from aum_core.details.words import keys_of
from aum_core.domain.details import FindingKind, Span
from aum_core.inference.instruction import instruction_of
from aum_core.language import lexicon

Find = Callable[[str, bool], Sequence[Span]]
"""The details in a text. With true, only those that its wording makes the asker's own."""

_POINTS_TO_A_PASTE = re.compile(r"\b(?:this|these|following|below)\b[^:]{0,60}: ", re.IGNORECASE)
_CLAUSE_BREAK = re.compile(r"(?<=[,;:]) ")
_ASKS = re.compile(
    r"\b(?:wh(?:at|o|om|ose|ich|y|en|ere)|how|explain|describe|define|compare|about)\b", re.I
)
_MOST_WORDS_IN_A_LIST_ITEM = 4


def of_question(request: str, find: Find) -> Iterator[str]:
    """All that the question names. Around it, a person is no topic unless the name is famous."""
    question, *around = lexicon.sentences(_own_words(request)) or [""]
    text = " ".join([question, *around]) if "\n" not in request.strip() else question
    start, end = _asking_part(question)
    for span in _public(text, find):
        name = text[span.start : span.end]
        if span.kind is not FindingKind.NAME or start <= span.start < end or _is_famous(name):
            yield name


def of_plan(request: str, find: Find) -> Iterator[str]:
    """The places, other than those where the user says that they live or work."""
    text = _own_words(request)
    return (text[s.start : s.end] for s in _public(text, find) if s.kind is FindingKind.PLACE)


def _own_words(request: str) -> str:
    """Without any pasted text. A list to choose from or to sort is part of the question."""
    if (pointer := _POINTS_TO_A_PASTE.search(request)) and _is_list(request[pointer.end() :]):
        return request
    text = instruction_of(request)
    pointer = _POINTS_TO_A_PASTE.search(text)
    return text[: pointer.end()] if pointer else text


def _is_list(text: str) -> bool:
    items = text.split(",")
    return len(items) > 2 and all(len(item.split()) <= _MOST_WORDS_IN_A_LIST_ITEM for item in items)


def _asking_part(question: str) -> tuple[int, int]:
    """From the clause with the question word on. "…, Josh tested positive" is no part of it."""
    clauses = _CLAUSE_BREAK.split(question)
    first = next((i for i, clause in enumerate(clauses) if _ASKS.search(clause)), 0)
    start = sum(len(clause) + 1 for clause in clauses[:first])
    end = start + len(clauses[first])
    return start, len(question) if question.endswith("?") or _is_list(question[end:]) else end


def _public(text: str, find: Find) -> list[Span]:
    spans = find(text, False)
    own = set(find(text, True)) if spans else set()
    return [span for span in spans if span not in own]


def _is_famous(name: str) -> bool:
    """Whether it is as common in print as a word is, and is not just a usual first name."""
    return all(
        vocabulary.is_english(key) and key not in vocabulary.listed("wordlike_names")
        for key in keys_of(name)
    )
