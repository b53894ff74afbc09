"""A passage as highlighted text: its private details, and its sensitive sentences."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from aum_app import detail_phrases, subject_phrases
from aum_app.phrases import tr
from aum_app.widgets.marked_text import Look, Stretch
from aum_core.domain.passages import Fate, Mention, Passage

_HINTS = {
    Fate.HIDDEN: tr("This is {kind}. It goes as {sent}. Click to let it go."),
    Fate.DISGUISED: tr("This is {kind}. An invented one goes instead. Click to let it go."),
    Fate.REMOVED: tr("This is {kind}. It is left out. Click to let it go."),
    Fate.LET_GO_ONCE: tr("This is {kind}. You let it go this once. Click to hide it."),
    Fate.LET_GO_ALWAYS: tr("This is {kind}. You always let it go. Click to hide it."),
    Fate.SUBJECT: tr("This is {kind}. It goes because you ask about it. Click to hide it."),
    Fate.NOT_HIDING: tr("This is {kind}. It goes as it is."),
}


def stretches_of(passage: Passage) -> Iterator[Stretch]:
    """The value of a stretch that can be clicked is its `Mention`."""
    edges = {0, len(passage.text)}
    edges.update(edge for mention in passage.mentions for edge in (mention.start, mention.end))
    edges.update(edge for found in passage.sensitive for edge in (found.start, found.end))
    mentions, sentences = list(reversed(passage.mentions)), list(reversed(passage.sensitive))
    for start, end in pairwise(sorted(edges)):
        stretch = Stretch(passage.text[start:end])
        if sentences and sentences[-1].start <= start:
            about = subject_phrases.SUBJECTS[sentences[-1].subject]
            hint = tr("This seems to mention {subject}.").format(subject=about)
            stretch = replace(stretch, wavy=True, hint=hint)
            if sentences[-1].end == end:
                sentences.pop()
        if not mentions or start < mentions[-1].start:
            yield stretch
            continue
        mention = mentions.pop() if mentions[-1].end == end else mentions[-1]
        yield _marked(stretch, mention)
        if mention.fate is Fate.DISGUISED and mention.end == end:
            yield Stretch(f"→{mention.sent_as}")


def _marked(stretch: Stretch, mention: Mention) -> Stretch:
    return replace(
        stretch,
        look=Look.FLAGGED if mention.fate.in_clear else Look.STRUCK,
        hint=_HINTS[mention.fate].format(
            kind=detail_phrases.KINDS[mention.kind], sent=mention.sent_as
        ),
        value=None if mention.fate is Fate.NOT_HIDING else mention,
    )
