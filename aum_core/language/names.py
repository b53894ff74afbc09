"""How two spellings of a person's name are compared."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import product

_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_UNSPACED_NAME = re.compile("[\u30a1-\u30fc\u3005\u4e00-\u9fff]{2,}")
_MOST_NAME_LETTERS = 5
_HONORIFICS = ("様", "さん")
_POSSESSIVE = re.compile(r"'s\b")


def name_words(text: str) -> list[str]:
    """The words in order, case-folded and without accents, so that "zoe" finds Zoë."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.replace("’", "'"))
        text = "".join(char for char in letters if not unicodedata.combining(char))
    return _WORD.findall(_POSSESSIVE.sub("", text.casefold()))


def unspaced_names(run: str) -> Iterator[str]:
    """Each piece of Japanese or Chinese that could be a name, also as it would be greeted."""
    for letters in _UNSPACED_NAME.findall(run):
        for start, size in product(range(len(letters) - 1), range(2, _MOST_NAME_LETTERS + 1)):
            yield from (letters[start : start + size] + ending for ending in ("", *_HONORIFICS))


def without_honorific(name: str) -> str:
    return next((name.removesuffix(each) for each in _HONORIFICS if name.endswith(each)), name)
