"""Give each hidden detail a placeholder that it keeps through a whole conversation."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from aum_core.details.vocabulary import listed
from aum_core.domain.details import Finding, FindingKind
from aum_core.domain.placeholders import MIDDLE_NAME, SURNAME, keys_in, placeholder_key

_FIRST_NAME = "NAME"
_NAME_PARTS = (_FIRST_NAME, MIDDLE_NAME, SURNAME)
# In the other kinds, such as a password, a change of case makes it another detail.
_ANY_CASE = frozenset(
    {FindingKind.ORGANISATION, FindingKind.PLACE, FindingKind.CONDITION, FindingKind.MEDICINE}
)

_Person = dict[str, Finding]
"""The known parts of one person's name, by the word in their placeholder."""


class Placeholders:
    """Numbers the details of one request, going on from those that earlier turns hid.

    One person has one number: "Gordon Pellew" is `[NAME_1] [SURNAME_1]`, "gordon" is `[NAME_1]`
    and "Mr Pellew" is `Mr [SURNAME_1]`.
    """

    def __init__(
        self,
        earlier: Sequence[Finding],
        texts: Iterable[str],
        names: Iterable[str],
        reader: str = "",
    ) -> None:
        """`texts` may hold lookalikes of placeholders. `names` are the people to be hidden.

        `reader` is a full name whose parts belong together, though no text has them side by side.
        """
        self._reader = _divided(reader)
        self._used: dict[str, Finding] = {}
        self._taken = {key for text in texts for key in keys_in(text)}
        self._last_number: Counter[str] = Counter()
        self._others: dict[tuple[bool, str], Finding] = {}
        self._people: dict[int, _Person] = {}
        self._by_part: dict[tuple[str, str], int] = {}
        self._by_whole: dict[frozenset[tuple[str, str]], int] = {}
        self._surnames = {_key(parts[SURNAME]) for parts in map(_divided, names) if len(parts) > 1}
        for detail in earlier:
            self._taken.add(placeholder_key(detail.placeholder))
            word, _, number = detail.placeholder.strip("[]").rpartition("_")
            if word in _NAME_PARTS:
                self._learn(int(number), word, detail)
            else:
                self._others[_other_key(detail.kind, detail.text)] = detail

    @property
    def used(self) -> tuple[Finding, ...]:
        """What each placeholder that `hide` has returned stands for."""
        return tuple(self._used.values())

    def hide(self, kind: FindingKind, text: str, *, titled: bool = False) -> str:
        """Return what goes instead of a detail. `titled` says that a word like "Mr" precedes it."""
        any_case = kind is FindingKind.NAME or kind in _ANY_CASE
        known = self._others.get((any_case, _key(text) if any_case else text))
        if known is None and (kind is FindingKind.NAME or (any_case and self._number_of(text))):
            return self._hide_name(text, titled)
        if known is None:
            word = kind.upper()
            known = Finding(kind, text, f"[{word}_{self._free_number(word)}]")
            self._others[_other_key(kind, text)] = known
        return self._use(known)

    def _hide_name(self, text: str, titled: bool) -> str:
        parts, key = _divided(text), _key(text)
        if len(parts) == 1 or (SURNAME, key) in self._by_part:
            known = [word for word in _NAME_PARTS if (word, key) in self._by_part]
            likely = SURNAME if titled or key in self._surnames else _FIRST_NAME
            word = likely if likely in known or not known else known[0]
            parts, number = {word: text}, self._by_part.get((word, key))
            if number is None and key == _key(self._reader.get(word, "")):
                number = self._partly_known(self._reader)
        else:
            number = self._number_of(text) or self._partly_known(parts)
        number = number or self._free_number(*_NAME_PARTS)
        hidden, position = "", 0
        for word, part in parts.items():
            if word not in self._people.get(number, ()):
                self._learn(number, word, Finding(FindingKind.NAME, part, f"[{word}_{number}]"))
            start = text.index(part, position)
            hidden += text[position:start] + self._use(self._people[number][word])
            position = start + len(part)
        return hidden

    def _number_of(self, name: str) -> int | None:
        """The person who is known by exactly this name, or by this one word."""
        parts = _divided(name)
        if len(parts) > 1:
            return self._by_whole.get(frozenset((w, _key(part)) for w, part in parts.items()))
        return next(filter(None, (self._by_part.get((w, _key(name))) for w in _NAME_PARTS)), None)

    def _partly_known(self, parts: dict[str, str]) -> int | None:
        """The person of whom some of these parts are known, and no others."""
        for word, part in parts.items():
            number = self._by_part.get((word, _key(part)))
            if number and all(
                _key(parts.get(other, known.text)) == _key(known.text)
                for other, known in self._people[number].items()
            ):
                return number
        return None

    def _learn(self, number: int, word: str, part: Finding) -> None:
        person = self._people.setdefault(number, {})
        person[word] = part
        self._by_part.setdefault((word, _key(part.text)), number)
        whole = frozenset((each, _key(known.text)) for each, known in person.items())
        self._by_whole.setdefault(whole, number)

    def _free_number(self, word: str, *others: str) -> int:
        while True:
            self._last_number[word] += 1
            number = self._last_number[word]
            if self._taken.isdisjoint(
                placeholder_key(f"{each}{number}") for each in (word, *others)
            ):
                return number

    def _use(self, detail: Finding) -> str:
        self._used[detail.placeholder] = detail
        return detail.placeholder


def _key(text: str) -> str:
    """Accents count: Dung and Dũng may be two people, or a spelling that is being corrected."""
    return unicodedata.normalize("NFC", " ".join(text.split())).casefold().replace("’", "'")


def _other_key(kind: FindingKind, text: str) -> tuple[bool, str]:
    """Whether case is ignored, and the text to compare."""
    return (True, _key(text)) if kind in _ANY_CASE else (False, text)


def _divided(name: str) -> dict[str, str]:
    """A name's parts in order. A particle such as "van der" belongs to the surname."""
    words = list(re.finditer(r"\S+", name))
    if len(words) < 2:
        return {_FIRST_NAME: name}
    last = len(words) - 1
    while last > 1 and _key(words[last - 1][0]) in listed("particles"):
        last -= 1
    middle = name[words[1].start() : words[last - 1].end()]
    parts = (words[0][0], middle, name[words[last].start() :])
    return {word: part for word, part in zip(_NAME_PARTS, parts, strict=True) if part}
