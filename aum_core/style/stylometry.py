"""How close a text is to a person's style, with everything that tells of its topic masked."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import groupby

from aum_core.domain.learning import Signature
from aum_core.language import lexicon
from aum_core.language.lexicon import LINK, WORD, fold
from aum_core.style.traits import count_words, measure

JUDGED_WORDS = 15
"""A shorter text has too few features for its similarity to mean much."""

_LEAST_TRIALS = 15
_MOST_TRIALS = 40
_MEASURED_CHARS = 6_000
_TOKEN = re.compile(rf"{WORD.pattern}|\n|\S")
_MASKED_WORD = "zz"
_SMOOTHING = 0.3
# Openings, endings and habits give few features but tell authors apart best, so they count twice.
_COUNTED_TWICE = ("edge ", "habit ")


def masked(text: str) -> str:
    """Keep style words, punctuation and spacing. Of any other word, keep only its casing."""
    allowed = lexicon.style_words()

    def mask(found: re.Match[str]) -> str:
        word = found[0]
        if fold(word) in allowed:
            return word
        return (
            _MASKED_WORD.upper()
            if word.isupper()
            else _MASKED_WORD.title()
            if word[0].isupper()
            else _MASKED_WORD
        )

    text = LINK.sub("@", text[:_MEASURED_CHARS])
    if not text.isascii():
        # `re` does not count accents and vowel signs as letters, so masking would leave them.
        text = "".join(char for char in text if unicodedata.category(char)[0] != "M")
    return re.sub(r"\d+", "0", WORD.sub(mask, text))


def features(text: str) -> set[str]:
    """The features of the masked text, so none of them holds a word about its subject."""
    text = masked(text.strip())
    tokens = ["<", *_TOKEN.findall(text), ">"]
    shapes = [("W" if t[0].isupper() else "w") if t[0].isalpha() else t for t in tokens]
    outline = [shape for shape, _ in groupby(shapes)]
    found = {f"word {run}" for size in (1, 2) for run in _runs(tokens, size)}
    found |= {f"shape {run}" for size in (2, 3) for run in _runs(outline, size)}
    found |= {
        "edge " + " ".join(edge)
        for row in (tokens, shapes)
        for size in (2, 3, 4)
        for edge in (row[:size], row[-size:])
    }
    return found | {f"habit {habit}" for habit in _habits(text)}


def _runs(row: Sequence[str], size: int) -> Iterable[str]:
    return (" ".join(row[i : i + size]) for i in range(len(row) - size + 1))


def _habits(text: str) -> set[str]:
    measured = measure(text)
    frame = measured.frame
    return {
        *measured.traits,
        *measured.phrases,
        f"greeting {frame.greeting}",
        f"after greeting {text[: frame.start][-3:]}",
        f"sign-off {frame.sign_off}",
        f"ending {text[frame.end :][:30]}",
        f"sentences {measured.sentence_words // 5}",
        f"length {measured.words.bit_length()}",
    }


def _weight(feature: str) -> int:
    return 2 if feature.startswith(_COUNTED_TWICE) else 1


def _total_weight(signature: Signature) -> int:
    return sum(_weight(feature) * count for feature, count in signature.features.items())


def signature(texts: Iterable[str]) -> Signature:
    counts: Counter[str] = Counter()
    total = 0
    for text in texts:
        counts.update(sorted(features(text)))
        total += 1
    return Signature(total, dict(counts))


def stored_signature(texts: Sequence[str]) -> Signature:
    """A signature to store: it omits features that only one text has.

    Its floor is the lowest similarity of a text to the rest, if there are enough texts to tell.
    """

    def shared(counts: Mapping[str, int], without: Set[str]) -> dict[str, int]:
        # A feature that only one text has could help someone to reconstruct that text.
        return {f: left for f, count in counts.items() if (left := count - (f in without)) > 1}

    kept = shared(signature(texts).features, frozenset())
    trials = [features(text) for text in texts if count_words(text) >= JUDGED_WORDS][:_MOST_TRIALS]
    scores = [_overlap(Signature(len(texts) - 1, shared(kept, own)), own) for own in trials]
    return Signature(len(texts), kept, min(scores) if len(scores) >= _LEAST_TRIALS else 0.0)


def similarity(signature: Signature, text: str) -> float:
    """From 0 to 1: the overlap (Bhattacharyya coefficient) of the two sets of features."""
    return _overlap(signature, features(text))


def _overlap(signature: Signature, found: Set[str]) -> float:
    shared = math.fsum(_weight(f) * math.sqrt(signature.features.get(f, 0)) for f in found)
    return shared / (math.sqrt(_total_weight(signature) * sum(map(_weight, found))) or 1)


def attribute(signatures: Sequence[Signature], text: str) -> int:
    """The index of the likeliest author, by naive Bayes over the candidates' own features.

    This does better than the highest `similarity`, as what the candidates share cancels out.
    """
    known = {feature for each in signatures for feature in each.features}
    found = features(text) & known
    masses = [_total_weight(each) for each in signatures]
    # Scale the signatures to one size, or the wordiest author would always win.
    mean = sum(masses) / len(masses)

    def score(index: int) -> float:
        counts, scale = signatures[index].features, mean / (masses[index] or 1)
        return math.fsum(
            _weight(f) * math.log(scale * counts.get(f, 0) + _SMOOTHING) for f in found
        )

    return max(range(len(signatures)), key=score)
