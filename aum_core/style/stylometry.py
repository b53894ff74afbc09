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
_REACH = 6_000
_TOKEN = re.compile(rf"{WORD.pattern}|\n|\S")
_BLANK = "zz"
_SMOOTHING = 0.3
# How a text opens and closes gives few features beside its wording, but they tell the most.
_DOUBLED = ("edge ", "habit ")


def masked(text: str) -> str:
    """Keep style words, punctuation and spacing. Of any other word, keep only its casing."""
    allowed = lexicon.style_words()

    def mask(found: re.Match[str]) -> str:
        word = found[0]
        if fold(word) in allowed:
            return word
        return _BLANK.upper() if word.isupper() else _BLANK.title() if word[0].isupper() else _BLANK

    text = LINK.sub("@", text[:_REACH])
    if not text.isascii():
        # Accents and vowel signs are not letters to `re`, and would outlive their words.
        text = "".join(char for char in text if unicodedata.category(char)[0] != "M")
    return re.sub(r"\d+", "0", WORD.sub(mask, text))


def features(text: str) -> set[str]:
    """Everything is measured after masking, so two texts that mask alike cannot be told apart."""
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
    return 2 if feature.startswith(_DOUBLED) else 1


def _mass(signature: Signature) -> int:
    return sum(_weight(feature) * count for feature, count in signature.features.items())


def signature(texts: Iterable[str]) -> Signature:
    counts: Counter[str] = Counter()
    total = 0
    for text in texts:
        counts.update(sorted(features(text)))
        total += 1
    return Signature(total, dict(counts))


def stored_signature(texts: Sequence[str]) -> Signature:
    """A signature fit to keep, with the least similarity of any of its texts to the others."""

    def shared(counts: Mapping[str, int], without: Set[str]) -> dict[str, int]:
        # A feature of one text alone could help to piece that text together.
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
    return shared / (math.sqrt(_mass(signature) * sum(map(_weight, found))) or 1)


def attribute(signatures: Sequence[Signature], text: str) -> int:
    """The index of the likeliest writer, by naive Bayes over the candidates' own features.

    This does better than the highest `similarity`, as what the candidates share cancels out.
    """
    known = {feature for each in signatures for feature in each.features}
    found = features(text) & known
    masses = [_mass(each) for each in signatures]
    # Scaled to one size, or whoever writes at most length would seem to have written everything.
    mean = sum(masses) / len(masses)

    def score(index: int) -> float:
        counts, scale = signatures[index].features, mean / (masses[index] or 1)
        return math.fsum(
            _weight(f) * math.log(scale * counts.get(f, 0) + _SMOOTHING) for f in found
        )

    return max(range(len(signatures)), key=score)
