"""Whether one text quotes another, whatever its case, spacing and punctuation."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping

from aum_core.domain.text import DISTINCTIVE_CHARS

_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
"""In a script that has no spaces, each character stands for a word."""

_SENTENCE_END = re.compile(r"[.!?;]\s|[\n。！？]")
_SENTENCE_WORDS = 4
_RUN_WORDS = 6
_RUN_BYTES = 18


def quotations(
    texts: Mapping[str, str], originals: Iterable[tuple[str, str]]
) -> Iterator[tuple[str, str]]:
    """Yield the key of a text and the key of an original that it quotes, for each such pair.

    To quote is to hold all of the original, a sentence of it, or six of its words in a row.
    """
    words = {key: spaced(text) for key, text in texts.items()}
    for source, original in originals if texts else ():
        passages = _passages(original)
        for key, text in words.items():
            if any(passage in text for passage in passages):
                yield key, source


def holds(text: str, phrase: str) -> bool:
    """Whether `text` holds every word of `phrase`, in a row."""
    return not spaced(phrase).isspace() and spaced(phrase) in spaced(text)


def _passages(original: str) -> set[str]:
    words = spaced(original).split()
    if not words or len(original.rstrip(".!? ")) < DISTINCTIVE_CHARS:
        return set()
    sentences = (spaced(sentence).split() for sentence in _SENTENCE_END.split(original))
    runs = (words[start : start + _RUN_WORDS] for start in range(len(words) - _RUN_WORDS + 1))
    passages = [
        words,
        *(sentence for sentence in sentences if len(sentence) >= _SENTENCE_WORDS),
        # A run of short words, such as "if I am in a bit", turns up by chance.
        *(run for run in runs if len("".join(run).encode()) >= _RUN_BYTES),
    ]
    return {f" {' '.join(passage)} " for passage in passages}


def spaced(text: str) -> str:
    """The words alone, case-folded, with a space around each."""
    return f" {' '.join(WORD.findall(unicodedata.normalize('NFKC', text).casefold()))} "
