"""Even out spaces and line ends, and drop the unseen marks that nobody typed."""

import re
import unicodedata

from aum_core.decoding import unix_lines
from aum_core.domain.text import storable

# Joiners stay, since emoji and several scripts need them.
_UNTYPED = re.compile(
    "\x1b\\[[0-9;]{0,20}m|"
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)
_FIXED_SPACES = re.compile("[\xa0\u2007\u202f]")
_GAPS = re.compile(r"\n{3,}")
# Normalising takes quadratic time on a long run of accents, so it is done a word at a time.
_WORD = re.compile(r"\S{1,500}")


def without_marks(text: str) -> str:
    return _FIXED_SPACES.sub(" ", _UNTYPED.sub("", text))


def _composed(text: str) -> str:
    """An accent as part of its letter, which is how word lists and the user's searches have it."""
    if unicodedata.is_normalized("NFC", text):
        return text
    return _WORD.sub(lambda word: unicodedata.normalize("NFC", word[0]), text)


def tidy(text: str) -> str:
    """Storable text with plain spaces and single gaps. Tidying it again changes nothing."""
    lines = _composed(storable(without_marks(unix_lines(text)))).split("\n")
    return _GAPS.sub("\n\n", "\n".join(line.rstrip() for line in lines)).strip()
