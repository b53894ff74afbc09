"""How two spellings of a person's name are compared."""

import re
import unicodedata

_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_POSSESSIVE = re.compile(r"'s\b")


def name_words(text: str) -> list[str]:
    """The words in order, case-folded and without accents, so that "zoe" finds Zoë."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.replace("’", "'"))
        text = "".join(char for char in letters if not unicodedata.combining(char))
    return _WORD.findall(_POSSESSIVE.sub("", text.casefold()))
