"""Match the lines of another assistant's memory to the fields that they may belong in."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from aum_core import bundled
from aum_core.domain.learning import MemoryLine
from aum_core.domain.limits import FIELD_CHARS, REQUEST_CHARS
from aum_core.domain.text import checked_text
from aum_core.inference.embedder import Embedder
from aum_core.language import lexicon
from aum_core.learning.first_person import in_first_person

_SURE_SCORE = 0.5
_SURE_MARGIN = 0.08
_CUE_BONUS = 0.2
_BULLET = re.compile(r"(?:(?:[-*+–—>]|\(?\d{1,3}[.)]|\[[ xX]\]) |[•·◦▪‣] ?){1,3}")
_DAY = (
    r"(?:\d{4}-\d\d(?:-\d\d)?(?:[T ][\d:.]{4,15}Z?)?|\d\d?[/.]\d\d?[/.]\d{2,4}"
    r"|(?:\d\d? )?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.? "
    r"(?:\d\d?, )?\d{4})"
)
_STAMP = re.compile(
    rf"^(?:[\[(](?:{_DAY}|unknown|no date|date unknown)[\])] ?[-–—:.]?|{_DAY} ?(?:[-–—:.]|$)) ?"
    rf"| ?[\[(](?:saved |added |updated )?{_DAY}[\])]\.?$",
    re.IGNORECASE,
)
_HEADING = re.compile(r"#{1,6} .*|\*\*[^*.]{1,80}\*\*:?|.{1,120}:|```.*|.{1,200}\?")
_GOES_ON = re.compile(r"(?:It|Its|It's|This|That|These|He|She|They|His|Her|Their)\b")


def match_memory(text: str, embedder: Embedder) -> list[MemoryLine]:
    """Each distinct statement in the text, with the three fields that it most likely belongs in."""
    if not text.strip():
        return []
    text = checked_text(text, "The pasted text", REQUEST_CHARS)
    lines = {lexicon.fold(line).rstrip("."): line for line in _statements(text)}
    return [_matched(line, embedder) for line in lines.values()]


def _statements(text: str) -> Iterator[str]:
    for entry in _entries(text):
        parts: list[str] = []
        for sentence in lexicon.sentences(entry):
            if parts and _GOES_ON.match(sentence):
                parts[-1] += " " + sentence
            else:
                parts.append(sentence)
        for part in parts:
            if sum(map(str.isalpha, part)) >= 3:
                yield from textwrap.wrap(in_first_person(part), FIELD_CHARS)


def _entries(text: str) -> list[str]:
    """The text's bullets and paragraphs, with wrapped lines joined and headings left out."""
    entries: list[str] = []
    is_open = False
    lines = [" ".join(line.split()) for line in text.splitlines()]
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        bullet = _BULLET.match(line)
        bare = _STAMP.sub("", line[bullet.end() :] if bullet else line).strip()
        if not bare or _HEADING.fullmatch(bare) or (not bullet and _is_title(bare, below)):
            is_open = False
            continue
        bare = bare.replace("**", "")
        if is_open and not bullet and line[0].islower():
            entries[-1] += " " + bare
        else:
            entries.append(bare)
        is_open = len(line) >= 50 and line[-1] not in ".!?"
    return entries


def _is_title(line: str, below: str) -> bool:
    if len(line.split()) > 4 or re.search(r"[.!:]|^I\b", line) or in_first_person(line) != line:
        return False
    return bool(_BULLET.match(below) or re.match("===|---", below)) or (
        lexicon.fold(line) in lexicon.phrases("memory_headings")
    )


@lru_cache(maxsize=1)
def _prototypes(embedder: Embedder) -> Mapping[str, NDArray[np.float32]]:
    """For each field, a row for its question and for each kind of thing that it might hold."""
    hints = bundled.table("style")["memory"]
    return {
        name: np.stack(
            [
                embedder.encode(text).vector
                for text in (
                    f"{spec.label}. {spec.question}",
                    f"{spec.label}: {spec.example}",
                    *hints.get(name, {}).get("like", ()),
                )
            ]
        )
        for name, spec in bundled.fields().items()
    }


def _matched(line: str, embedder: Embedder) -> MemoryLine:
    vector = embedder.encode(line).vector
    scores = {name: float((rows @ vector).max()) for name, rows in _prototypes(embedder).items()}
    for name, hint in bundled.table("style")["memory"].items():
        if "cues" in hint and lexicon.any_of(lexicon.listed(hint["cues"])).search(line):
            scores[name] += _CUE_BONUS
    best = sorted(scores, key=lambda name: -scores[name])[:3]
    first, second = scores[best[0]], scores[best[1]]
    return MemoryLine(line, tuple(best), first >= _SURE_SCORE and first - second >= _SURE_MARGIN)
