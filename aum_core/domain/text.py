"""Checks and display forms for text that comes from people and from writers."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from aum_core.domain.errors import InvalidInput, LimitExceeded
from aum_core.domain.limits import NAME_CHARS

LOCALE = "en"
"""The language of AUM's own wording, whose rules Babel applies to numbers and dates."""

GAP = "[forgotten]"
"""Stands where forgetting has erased something."""
DISTINCTIVE_CHARS = 8
"""A text shorter than this, such as "English", turns up by chance in other writing."""

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_UNUSUAL = re.compile(r"[^\n\t\x20-\x7e]")
_UNSEEN_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp", "Zs"})
# Letters and marks that draw nothing: fillers, the grapheme joiner and variation selectors.
_UNSEEN_OTHERS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\uffa0"
    "\ufe00-\ufe0d\U000e0000-\U000e0fff]"
)


@dataclass(frozen=True)
class DecodedText:
    """Text that was read from bytes, and the encoding that was found for them."""

    text: str
    encoding: str = "utf-8"

    def warning(self, what: str) -> str:
        """What to tell the user if the text may have been misread, or "". `what` names it."""
        if not self.encoding.startswith("utf"):
            return f"{what} is not UTF-8 and was read as {self.encoding}. Check accents."
        if "\ufffd" in self.text:
            return f"{what} has characters that could not be read, shown as \ufffd."
        return ""


def checked_text(text: str, what: str, limit: int) -> str:
    """Return `text` without outer white space, or refuse it as empty, too long or not text."""
    text = text.strip()
    if not text:
        raise InvalidInput(f"{what} is empty.")
    if len(text) > limit:
        raise LimitExceeded(f"{what} has {len(text):,} characters; the limit is {limit:,}.")
    if found := _UNSTORABLE.search(text):
        raise InvalidInput(
            f"{what} holds something that is not text (U+{ord(found[0]):04X} at character "
            f"{found.start() + 1}). It may be in another encoding than UTF-8."
        )
    return text


def checked_name(name: str, what: str = "The name") -> str:
    """Return `name` on one line with single spaces, or refuse it as `checked_text` does."""
    return checked_text(" ".join(name.split()), what, NAME_CHARS)


def storable(text: str) -> str:
    """Replace what the vault cannot hold, for text from a writer that cannot be refused."""
    return _UNSTORABLE.sub("\ufffd", text)


def reveal_invisible(text: str) -> str:
    """Spell out characters that draw nothing, so that a preview never shows less than is sent."""

    def reveal(match: re.Match[str]) -> str:
        char = match[0]
        if unicodedata.category(char) in _UNSEEN_CATEGORIES or _UNSEEN_OTHERS.match(char):
            return f"⟨U+{ord(char):04X}⟩"
        return char

    return _UNUSUAL.sub(reveal, text)


def phrase_pattern(phrase: str) -> str:
    """A regular expression for whole words, across any spacing, with either kind of apostrophe."""
    words = [re.sub("['’]", "['’]", re.escape(word)) for word in phrase.split()]
    before = r"(?<![^\W_])" if _is_spaced_letter(phrase[0]) else ""
    after = r"(?![^\W_])" if _is_spaced_letter(phrase[-1]) else ""
    return before + r"\s+".join(words) + after


def _is_spaced_letter(char: str) -> bool:
    """Scripts from Thai onwards in Unicode mostly put no spaces between words."""
    return char.isalnum() and char < "\u0e00"


@lru_cache(maxsize=256)
def counted(count: int, noun: str, plural: str = "") -> str:
    """Say "1 item" or "1,200 entries". Give `plural` where the noun is irregular."""
    from babel import Locale, numbers

    if Locale.parse(LOCALE).plural_form(count) != "one":
        noun = plural or re.sub("(?<=[^aeiou])y$", "ie", noun) + "s"
    return f"{numbers.format_decimal(count, locale=LOCALE)} {noun}"


def size_in_words(size: int) -> str:
    """Say a number of bytes in the decimal units that download pages use."""
    for unit, scale in (("GB", 1e9), ("MB", 1e6), ("kB", 1e3)):
        if size >= scale:
            return f"{size / scale:.{1 if size < 10 * scale else 0}f} {unit}"
    return counted(size, "byte")
