"""Putting hidden details back in place of their placeholders, such as `[NAME_1]`.

Writers bend a placeholder in many ways (`[name 1]`, `{NAME_1}`, `NAME_1`, `[NAME\\_1]`), so one is
known by its letters and its number alone.
"""

import re
from collections.abc import Iterable, Sequence

from aum_core.domain.details import Finding, FindingKind

SURNAME, MIDDLE_NAME = "SURNAME", "MIDDLE_NAME"
"""A full name goes as `[NAME_1] [SURNAME_1]`, so that a writer can use either part alone."""

PLACEHOLDER = re.compile(r"\[[A-Z]{2,20}(?:_[A-Z]{2,20})?_\d{1,6}\]", re.IGNORECASE)
"""A placeholder as AUM writes it, in any case."""

_INSIDE = r" ?[A-Za-z](?:[A-Za-z]|[ -](?=[A-Za-z])|\\?_(?=[A-Za-z])){1,20}[ _\\#-]{0,2}\d{1,6} ?"
_BRACKETS = (("[[", "]]"), ("{{", "}}"), ("\\[", "\\]"), *zip("[{<【［", "]}>】］", strict=True))
_BENT = re.compile(
    "|".join(re.escape(left) + _INSIDE + re.escape(right) for left, right in _BRACKETS)
    + r"|(?<![A-Za-z0-9_\\\[])[A-Za-z]{2,15}(?:\\?_[A-Za-z]{2,10})?\\?_\d{1,6}(?![A-Za-z0-9_@])"
)
# Too far gone to repair: `[NAME]`, `[Your Name]`, `NAME 1`, or the start of `[NAME_1's]`.
_BROKEN = re.compile(r"\[[A-Za-z_ ]{2,20}\]|\b[A-Z]{4,15} \d{1,3}\b|(?<=\[)[A-Z_]+_\d+\b(?!\])")
# The ends of a text that more text could turn into a placeholder.
_OPEN_BRACKET = re.compile(r"\\?[\[{<【［]{1,2}[\w \\#-]{0,32}[\]}]?\Z|\\\Z")
_LAST_WORD = re.compile(r"(?<![A-Za-z0-9_\\])[A-Za-z0-9_\\]+\Z")
_LONGEST = 44
_LETTER = re.compile(r"[^\W\d_]")
_OTHER_WORDS = {"FIRSTNAME": "NAME", "LASTNAME": SURNAME, "ORG": "ORGANISATION"}


def placeholder_key(placeholder: str) -> str:
    """What stays the same however a placeholder is bent or spelt."""
    plain = re.sub(r"[\W_]", "", placeholder).upper().replace("Z", "S")
    word = plain.rstrip("0123456789")
    return _OTHER_WORDS.get(word, word) + plain[len(word) :].lstrip("0")


_WORDS = {placeholder_key(word) for word in (*FindingKind, SURNAME, MIDDLE_NAME)}


def keys_in(text: str) -> set[str]:
    """The key of everything in the text that could be taken for a placeholder."""
    return set(map(placeholder_key, _BENT.findall(text)))


def restored(text: str, hidden: Sequence[Finding], asked: Iterable[str] = ()) -> str:
    """The text with each of these details in place of its placeholder."""
    if not hidden:
        return text
    restorer = Restorer(hidden, asked)
    return restorer.feed(text) + restorer.finish()


def strays(draft: str, asked: Iterable[str]) -> list[str]:
    """The placeholders left in a restored draft, other than any that the user `asked` with."""
    own = {placeholder_key(found) for text in asked for found in _lookalikes(text)}
    return [
        found for found in dict.fromkeys(_lookalikes(draft)) if placeholder_key(found) not in own
    ]


def about_strays(found: Sequence[str]) -> str:
    """A warning for the user, or "" if there are none."""
    if not found:
        return ""
    listed = ", ".join([*found[:5], *["…"] * (len(found) > 5)])
    return f"AUM cannot tell what the writer meant by {listed}. Fill it in or cut it."


def _lookalikes(text: str) -> list[str]:
    found = _BENT.findall(text) + _BROKEN.findall(text)
    return [
        each
        for each in found
        if placeholder_key(each).rstrip("0123456789").removeprefix("YOUR") in _WORDS
        or re.fullmatch(r"\[[A-Z_]+_\d+\]", each)
    ]


class Restorer:
    """Restores a text that arrives in pieces, which may be split in the middle of a placeholder.

    A name that the user typed in lower case gets a capital, if the text itself starts with one.
    """

    def __init__(self, hidden: Sequence[Finding], asked: Iterable[str] = ()) -> None:
        """`asked` holds the user's texts. A `{{name_1}}` of their own is no bent placeholder."""
        found = (each for text in asked for each in _BENT.findall(text))
        self._own = {each for each in found if not PLACEHOLDER.fullmatch(each)}
        self._hidden = {placeholder_key(detail.placeholder): detail for detail in hidden}
        self._starts = {key[:end] for key in self._hidden for end in range(1, len(key) + 1)}
        self._starts |= {word[:end] for word in _OTHER_WORDS for end in range(1, len(word) + 1)}
        self._last = self._held = self._first_letter = ""

    def feed(self, piece: str) -> str:
        """Return as much as is settled. The rest comes with a later piece, or from `finish`."""
        if not self._hidden:
            return piece
        text = self._last + self._held + piece
        tail, cuts = max(len(self._last), len(text) - _LONGEST), [len(text)]
        if bracket := _OPEN_BRACKET.search(text, tail):
            cuts.append(bracket.start())
        if (word := _LAST_WORD.search(text, tail)) and placeholder_key(word[0]) in self._starts:
            cuts.append(word.start())
        return self._restore(text, min(cuts))

    def finish(self) -> str:
        text = self._last + self._held
        return self._restore(text, len(text))

    def _restore(self, text: str, end: int) -> str:
        """`text` starts with the last character already returned, which a placeholder may touch."""
        parts, position = [], len(self._last)
        for found in _BENT.finditer(text, position):
            detail = self._hidden.get(placeholder_key(found[0]))
            if detail and found.end() <= end and found[0] not in self._own:
                parts.append(self._passed(text[position : found.start()]))
                parts.append(self._spelt(detail))
                position = found.end()
        self._last, self._held = text[:end][-1:], text[end:]
        return "".join([*parts, self._passed(text[position:end])])

    def _spelt(self, detail: Finding) -> str:
        """A firm is left as typed, since "hsbc" must not become "Hsbc"."""
        named = detail.kind in (FindingKind.NAME, FindingKind.PLACE)
        if not (named and detail.text.islower() and self._first_letter.isupper()):
            return detail.text
        return re.sub(r"(?<=\bMc)\w", lambda letter: letter[0].upper(), detail.text.title())

    def _passed(self, text: str) -> str:
        if not self._first_letter and (letter := _LETTER.search(text)):
            self._first_letter = letter[0]
        return text
