"""A passage as highlighted text: its private details, and its sensitive sentences."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from aum_app import detail_phrases, subject_phrases
from aum_app.phrases import tr
from aum_app.widgets.marked_text import Look, Stretch
from aum_core.domain.passages import Fate, Mark, Passage

_HINTS = {
    Fate.HIDDEN: tr("This is {kind}. It goes as {sent}. Click to let it go."),
    Fate.DISGUISED: tr("This is {kind}. An invented one goes instead. Click to let it go."),
    Fate.LET_GO_ONCE: tr("This is {kind}. You let it go this once. Click to hide it."),
    Fate.LET_GO_ALWAYS: tr("This is {kind}. You always let it go. Click to hide it."),
    Fate.NOT_HIDING: tr("This is {kind}. It goes as it is."),
}


def stretches_of(passage: Passage) -> Iterator[Stretch]:
    """The value of a stretch that can be clicked is its `Mark`."""
    edges = {0, len(passage.text)}
    edges.update(edge for mark in passage.marks for edge in (mark.start, mark.end))
    edges.update(edge for found in passage.sensitive for edge in (found.start, found.end))
    marks, sentences = list(reversed(passage.marks)), list(reversed(passage.sensitive))
    for start, end in pairwise(sorted(edges)):
        stretch = Stretch(passage.text[start:end])
        if sentences and sentences[-1].start <= start:
            about = subject_phrases.SUBJECTS[sentences[-1].subject]
            hint = tr("This seems to mention {subject}.").format(subject=about)
            stretch = replace(stretch, wavy=True, hint=hint)
            if sentences[-1].end == end:
                sentences.pop()
        if not marks or start < marks[-1].start:
            yield stretch
            continue
        mark = marks.pop() if marks[-1].end == end else marks[-1]
        yield _marked(stretch, mark)
        if mark.fate is Fate.DISGUISED and mark.end == end:
            yield Stretch(f"→{mark.sent_as}")


def _marked(stretch: Stretch, mark: Mark) -> Stretch:
    return replace(
        stretch,
        look=Look.FLAGGED if mark.fate.in_clear else Look.STRUCK,
        hint=_HINTS[mark.fate].format(kind=detail_phrases.KINDS[mark.kind], sent=mark.sent_as),
        value=None if mark.fate is Fate.NOT_HIDING else mark,
    )
