"""Invented names for the people, firms and places in samples.

Unlike a placeholder, a stand-in keeps the sample's case and rhythm, and a writer that copies it
cannot bring a real name into the draft.
"""

from collections.abc import Sequence

from aum_core.details.stand_ins import stand_in_names
from aum_core.domain.details import FindingKind, Span
from aum_core.domain.passages import Part, Passage
from aum_core.domain.profile import is_sample_key
from aum_core.language.frame import frame_of

_NAMED = (FindingKind.NAME, FindingKind.ORGANISATION, FindingKind.PLACE)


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
        # As one text, so that a name has the same stand-in in the sample and in its request.
        whole, named = "", []
        for place in (index, index - 1):
            text = passages[place].text
            for span in found[place]:
                words = text[span.start : span.end].casefold().split()
                if span.kind in _NAMED and own.isdisjoint(words):
                    moved = Span(span.kind, span.start + len(whole), span.end + len(whole))
                    named.append((place, span, moved))
            whole += f"{text}\n\n"
        disguised = stand_in_names(whole, [moved for _, _, moved in named])
        for (place, span, _), (start, end) in zip(named, disguised.marks, strict=True):
            invented[place][span] = disguised.text[start:end]
    return invented
