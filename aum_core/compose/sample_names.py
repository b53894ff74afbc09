"""Invented names for the people, firms and places in samples.

Unlike a placeholder, a stand-in keeps the sample's case and rhythm, and a writer that copies it
cannot bring a real name into the draft.
"""

from collections.abc import Sequence

from aum_core.details.stand_ins import stand_in_names
from aum_core.domain.details import FindingKind, Span
from aum_core.domain.passages import Part, Passage
from aum_core.domain.profile import SAMPLE_PREFIX, is_sample_key
from aum_core.language.frame import frame_of


def stand_ins_for(
    passages: Sequence[Passage], found: Sequence[Sequence[Span]]
) -> list[dict[Span, str]]:
    """For each passage, the stand-in of each span that gets one. A sample's request precedes it.

    The name that the user signs with gets none: it has to come back at the end of the draft.
    """
    samples = [
        index
        for index, passage in enumerate(passages)
        if passage.part is Part.ITEM and is_sample_key(passage.key)
    ]
    own = {word for i in samples for word in frame_of(passages[i].text).signed.casefold().split()}
    invented: list[dict[Span, str]] = [{} for _ in passages]
    for index in samples:
        both = [(passages[place].text, found[place]) for place in (index, index - 1)]
        # If every sample were to one invented person, a writer would copy that name.
        first = 3 * (int(passages[index].key.removeprefix(SAMPLE_PREFIX)) - 1)
        invented[index], invented[index - 1] = _in_one_sample(both, own, first)
    return invented


def with_greeting(
    invented: Sequence[dict[Span, str]],
    passages: Sequence[Passage],
    found: Sequence[Sequence[Span]],
) -> list[dict[Span, str]]:
    """Add stand-ins for the reader's name, so that a greeting keeps its form: "Dear Ms Marsh,"."""
    return [
        _in_one_sample([(passage.text, spans)], set(), 0)[0]
        if passage.part is Part.GREETING
        else stand_ins
        for passage, spans, stand_ins in zip(passages, found, invented, strict=True)
    ]


def _in_one_sample(
    texts: Sequence[tuple[str, Sequence[Span]]], own: set[str], first: int
) -> list[dict[Span, str]]:
    """The texts are disguised as one, so that a name has the same stand-in in each."""
    whole, named = "", []
    for place, (text, spans) in enumerate(texts):
        for span in spans:
            name = text[span.start : span.end].casefold()
            if span.kind.is_proper_name and own.isdisjoint(name.split()):
                named.append((place, span, name, len(whole)))
        whole += f"{text}\n\n"
    people = {name for _, span, name, _ in named if span.kind is FindingKind.NAME}
    moved = [
        Span(FindingKind.NAME if name in people else span.kind, span.start + by, span.end + by)
        for _, span, name, by in named
    ]
    disguised = stand_in_names(whole, moved, first=first)
    invented: list[dict[Span, str]] = [{} for _ in texts]
    for (place, span, _, _), (start, end) in zip(named, disguised.marks, strict=True):
        invented[place][span] = disguised.text[start:end]
    return invented
