"""Measure one text."""

import re
from dataclasses import dataclass
from functools import cache

from aum_core import bundled
from aum_core.domain.disclosures import word_count
from aum_core.language import lexicon
from aum_core.language.frame import NO_FORMS, Frame, OwnForms, frame_of
from aum_core.language.lexicon import LINK, WORD, fold, fold_phrase

EMOJI = re.compile(
    "(?:[\U0001f1e6-\U0001faff\u2600-\u2712\u2728-\u2767\u2b50][\ufe0f\u200d]{0,2})+"
)
LONG_DASH = re.compile(r"(?<=[^\s\d]) ?— ?(?=[^\s\d])")
LIST_ITEM = re.compile(r"^[ \t]{0,8}(?:[-*•]|\d{1,2}[.)])[ \t]+(?=\S)", re.MULTILINE)

# Only this many characters are measured. They show the habits, and a pasted book stays quick.
_MEASURED_CHARS = 6_000
_LONGER_WORDS = 50
_MARKS = {
    "emoji": EMOJI,
    "long_dash": LONG_DASH,
    "exclamation": re.compile(r"!(?![=\[])|！"),
    "smiley": re.compile(r"[:;]-?[)(DP](?!\w)"),
    "ellipsis": re.compile(r"\.\.\.|…"),
    "dash": re.compile(r"—|--(?<=[\w ]--)(?=[\w ])| [-–] (?<=\w . )"),
    "brackets": re.compile(r"\([^\W\d][^()\n]{6,200}\)"),
    "semicolon": re.compile(r"; \w"),
}
_CONTRACTION = re.compile(r"n't\b|'(?:m|re|ll|ve|d)\b|\b(?:it|that|there|what|let)'s\b")
_CLAUSE_BREAK = re.compile(r"[,.!?;:\n]")


@dataclass(frozen=True)
class Measure:
    """The habits that one text shows. `sentence_words` is the mean length of its sentences."""

    frame: Frame
    words: int
    sentence_words: int
    traits: frozenset[str]
    phrases: frozenset[str]
    stock_phrases: frozenset[str]


def measure(text: str, own: OwnForms = NO_FORMS) -> Measure:
    frame = frame_of(text, own)
    whole = _without_links(text[frame.head : frame.head + _MEASURED_CHARS])
    body = _without_links(text[frame.start : min(frame.end, frame.start + _MEASURED_CHARS)])
    sentences = lexicon.sentences(body)
    words = count_words(text)
    traits = {name for name, mark in _MARKS.items() if mark.search(whole)}
    traits |= _casing(sentences) | _wording(body, sentences) | _layout(body, words)
    if not frame.sign_off and body[-1:].isalnum() and "list" not in traits:
        traits.add("no_full_stop")
    stock = lexicon.pattern("stock", "stock_fillers").findall(whole)
    return Measure(
        frame,
        words,
        round(count_words(body) / max(len(sentences), 1)),
        frozenset(traits),
        frozenset(_phrases(body)),
        frozenset(map(fold_phrase, stock)),
    )


def count_words(text: str) -> int:
    return len(text.split()) if text.isascii() else word_count(text)


@cache
def spelt_out() -> re.Pattern[str]:
    """Pairs such as "do not" where a contraction could stand: never at the end of a clause."""
    pairs = lexicon.any_of(map(fold, bundled.table("style")["contractions"]))
    return re.compile(pairs.pattern + r"(?= \w)", re.IGNORECASE)


def _without_links(text: str) -> str:
    return LINK.sub("0", text) if "@" in text or "/" in text or "www." in text else text


def _casing(sentences: list[str]) -> set[str]:
    # Skip sentences that start with "I": many who write in lower case still capitalise it.
    firsts = [s[0] for s in sentences if s[:2] not in ("I ", "I'", "I’")] or [
        sentence[0] for sentence in sentences
    ]
    lower, upper = sum(map(str.islower, firsts)), sum(map(str.isupper, firsts))
    if lower > 2 * upper:
        return {"lower"}
    return {"capitals"} if upper and upper >= lower else set()


def _wording(body: str, sentences: list[str]) -> set[str]:
    folded = fold(body)
    traits = set()
    short, full = len(_CONTRACTION.findall(folded)), len(spelt_out().findall(folded))
    if not lexicon.words("bare_contractions").isdisjoint(folded.split()):
        traits.add("bare_contraction")
        short += 1
    if short or full:
        traits.add("contracted" if short >= full else "spelt_out")
    openers = {fold(s.split(None, 1)[0]).rstrip(",") for s in sentences if s[-1] != "?"}
    if openers & {"and", "but", "so"}:
        traits.add("conjunction")
    if openers & lexicon.words("clipped_openers"):
        traits.add("clipped")
    return traits


def _layout(body: str, words: int) -> set[str]:
    if len(LIST_ITEM.findall(body)) >= 2:
        return {"list"}
    if words < _LONGER_WORDS:
        return set()
    return {"paragraphs" if re.search(r"\n[ \t\r]{0,9}\n|[.!?]\r?\n", body) else "block"}


def _phrases(body: str) -> set[str]:
    """Listed turns of phrase, and any short clause made only of words that carry no topic."""
    found = set(map(fold_phrase, lexicon.pattern("favourites").findall(body)))
    allowed = lexicon.style_words()
    for clause in _CLAUSE_BREAK.split(body):
        if len(clause) > 40:
            continue
        parts = fold(clause).split()
        if 2 <= len(parts) <= 6 and allowed.issuperset(parts) and not _names_somebody(clause):
            found.add(" ".join(parts))
    return found


def _names_somebody(clause: str) -> bool:
    """Whether a later word has a capital. The word lists would pass Will, May and Hope."""
    return any(w[0].isupper() and w[0] != "I" for w in WORD.findall(clause)[1:])
