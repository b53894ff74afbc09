"""Cut a text into words with their places, and look for phrases among them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

# Thai to Burmese, Khmer, Chinese, Japanese and Korean, where a name needs no space after it.
_UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003ffff"
_INVISIBLE = "\u00ad\u200b-\u200d\u2060\ufeff"
# Accents and vowel signs, which `\w` leaves out.
_MARKS = "".join(c for c in map(chr, range(0x300, 0xE00)) if unicodedata.category(c)[0] == "M")
_RUN = rf"[^\W_{_UNSPACED}](?:[^\W_{_UNSPACED}]|[{_MARKS}]|[{_INVISIBLE}](?=\w))*+"
_ENDING = r"['’](?i:s|ll|d|ve|re|m)(?![^\W_])"
_WORD = re.compile(rf"{_RUN}(?:(?!{_ENDING})['’]{_RUN})*+|{_ENDING}|[^\s{_INVISIBLE}]")
_DROPPED = re.compile(f"[\u0300-\u036f{_INVISIBLE}]")


@dataclass(frozen=True, slots=True)
class Word:
    """A word, a number, an ending such as "'s", or one mark of punctuation."""

    text: str
    key: str
    """Without capitals or accents, for comparing."""
    start: int
    end: int
    opens_line: bool
    opens_sentence: bool

    @property
    def is_lettered(self) -> bool:
        return self.key[:1].isalpha() and not any(map(str.isdigit, self.key))

    @property
    def is_capitalised(self) -> bool:
        return self.text[0].isupper()


def key_of(word: str) -> str:
    if word.isascii():
        return word.lower()
    return _DROPPED.sub("", unicodedata.normalize("NFKD", word).casefold()).replace("’", "'")


def is_unspaced(word: str) -> bool:
    """Whether it is in a script of which `words_of` takes each character for a word."""
    return re.match(f"[{_UNSPACED}]", word) is not None


def words_of(text: str) -> list[Word]:
    words: list[Word] = []
    position, opening = 0, True
    for found in _WORD.finditer(text):
        word, (start, end) = found[0], found.span()
        opens_line = not words or "\n" in text[position:start]
        opening = opening or opens_line
        words.append(Word(word, key_of(word), start, end, opens_line, opening))
        if word in ".!?:…":
            opening = not text[end : end + 1].isalnum()
        elif word[-1].isalnum():
            opening = False
        position = end
    return words


def keys_of(text: str) -> tuple[str, ...]:
    return tuple(map(key_of, _WORD.findall(text)))


class Phrases:
    """Phrases to find as whole words, in any case and across any spacing.

    No regular expression is made from them, since `re` would keep it after the vault is locked.
    """

    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = set(filter(None, map(keys_of, phrases)))
        self._lengths: dict[str, set[int]] = {}
        for phrase in self._phrases:
            self._lengths.setdefault(phrase[0], set()).add(len(phrase))

    def find(self, words: Sequence[Word]) -> Iterator[range]:
        """The longest phrase that starts at each word, as positions in `words`."""
        keys = tuple(word.key for word in words)
        for first, key in enumerate(keys):
            for length in sorted(self._lengths.get(key, ()), reverse=True):
                if first + length <= len(keys) and keys[first : first + length] in self._phrases:
                    yield range(first, first + length)
                    break
