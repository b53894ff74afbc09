"""How close a text is to a person's style, with everything that tells of its topic masked."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from aum_core.domain.learning import Signature
from aum_core.learning import lexicon
from aum_core.learning.lexicon import LINK, WORD, fold

_REACH = 6_000
_TOKEN = re.compile(rf"{WORD.pattern}|\d+|\n|\S")


def masked(text: str) -> str:
    """Keep style words, punctuation and spacing. Of any other word, keep only its casing."""
    allowed = lexicon.style_words()

    def mask(found: re.Match[str]) -> str:
        word = found[0]
        if fold(word) in allowed:
            return word
        return "§" if word.isupper() else "¶" if word[0].isupper() else "¤"

    return re.sub(r"\d+", "0", WORD.sub(mask, LINK.sub("@", text[:_REACH])))


def features(text: str) -> set[str]:
    tokens = ["^", *_TOKEN.findall(masked(text)), "$"]
    return set(tokens) | {f"{a} {b}" for a, b in zip(tokens, tokens[1:], strict=False)}


def signature(texts: Iterable[str]) -> Signature:
    counts: Counter[str] = Counter()
    total = 0
    for text in texts:
        counts.update(features(text))
        total += 1
    return Signature(total, dict(counts))


def similarity(signature: Signature, text: str) -> float:
    found = features(text)
    norm = math.sqrt(sum(signature.features.values()) * len(found))
    return math.fsum(math.sqrt(signature.features.get(f, 0)) for f in found) / (norm or 1)


def attribute(signatures: Sequence[Signature], text: str) -> int:
    return max(range(len(signatures)), key=lambda i: similarity(signatures[i], text))
