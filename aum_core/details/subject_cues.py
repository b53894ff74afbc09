"""The phrases in `subjects.toml` that mark a sentence as sensitive."""

import re
from collections.abc import Iterator
from functools import cache

from aum_core import bundled
from aum_core.domain.subjects import Subject
from aum_core.language import lexicon

_PART = re.compile(r"\{(\w+)\}")
_PAUSE = re.compile(r"[,;:()–—]| --? ")


def cued(sentence: str) -> list[Subject]:
    """The subjects for which the sentence holds a cue."""
    return [subject for subject, cues in _patterns().items() if cues.search(sentence)]


def hinted(sentence: str, subject: Subject) -> bool:
    """Whether it holds a word of that subject's, which alone proves nothing."""
    return bool(_listed("hints", subject).search(sentence))


def is_personal(sentence: str) -> bool:
    """Whether it holds a word such as "my" or "she"."""
    return bool(_listed("grammar", "personal").search(sentence))


def clauses(sentence: str) -> list[str]:
    """Cut at pauses, and at words such as "because"."""
    pieces = _listed("grammar", "joining").split(sentence)
    return [clause.strip() for piece in pieces for clause in _PAUSE.split(piece)]


@cache
def _listed(section: str, name: str) -> re.Pattern[str]:
    return lexicon.any_of(lexicon.listed(bundled.table("subjects")[section][name]))


@cache
def _patterns() -> dict[Subject, re.Pattern[str]]:
    table = bundled.table("subjects")
    patterns = {}
    for subject in Subject:
        pattern = _any_of(table["cues"][subject])
        if openings := table["openings"].get(subject):
            pattern += rf"|^{_any_of(openings)}\s*[,:;–—-]"
        patterns[subject] = re.compile(pattern, re.IGNORECASE)
    return patterns


def _any_of(listed: str) -> str:
    phrases = [phrase for cue in lexicon.listed(listed) for phrase in _expanded(cue)]
    # "we're" without its apostrophe is another word.
    bare = [phrase.replace("'", "") for phrase in phrases if "we're" not in phrase]
    return lexicon.any_of(phrases + bare).pattern


def _expanded(cue: str) -> Iterator[str]:
    if part := _PART.search(cue):
        for phrase in lexicon.listed(bundled.table("subjects")["parts"][part[1]]):
            yield from _expanded(cue.replace(part[0], phrase, 1))
    else:
        yield cue
