"""Invent a detail of the same kind and casing as a real one."""

import itertools
import re
from collections.abc import Iterator

from aum_core import bundled
from aum_core.details.specifics import TITLE, Kind, find_details, number_words
from aum_core.language import lexicon
from aum_core.language.frame import frame_of
from aum_core.language.lexicon import WORD, cased_like, fold

_PART = re.compile(rf"(\d+)(st|nd|rd|th)?|{WORD.pattern}", re.IGNORECASE)
_BEFORE_A_PERSON = re.compile(
    r"(?:\b(?:with|ask|tell|call|ring|cc|mrs?|ms|dr|prof)\.? |^)$", re.IGNORECASE
)
_UNITS = frozenset({"am", "pm", "k", "m", "h", "hr", "hrs", "min", "mins", "kg", "km", "of", "x"})


class StandIns:
    """For one text. The same real word always gets the same stand-in, and no two names share one.

    Stand-ins follow from the order of the details and not from their values, so none can be
    worked back to the real one.
    """

    def __init__(self, text: str) -> None:
        self.names: dict[str, str] = {}
        """By each real word of a name, in lower case."""
        self._text = text
        self._kinds = {(d.start, d.end): d.kind for d in find_details(text)}
        frame = frame_of(text)
        self._people = set(WORD.findall(fold(f"{frame.addressee} {frame.signed}")))
        self._taken = set(WORD.findall(fold(text)))
        self._parts: dict[str, str] = {}
        self._turn = itertools.count()

    def instead_of(self, start: int, end: int) -> str:
        real = self._text[start:end]
        kind = self._kinds.get((start, end)) or next(
            (d.kind for d in find_details(real) if d.text == real),
            Kind.NUMBER if any(map(str.isdigit, real)) else Kind.NAME,
        )
        if kind is Kind.LINK:
            return self._link(real)
        if kind is Kind.NAME:
            return self._name(real, self._text[max(0, start - 6) : start])
        if kind is Kind.STREET and len(parts := real.split()) > 2:
            street = cased_like(parts[1], self._fresh("streets"))
            return f"{_PART.sub(self._part, parts[0])} {street} {parts[-1]}"
        return _PART.sub(self._part, real)

    def _link(self, real: str) -> str:
        if "@" in real and "/" not in real:
            return f"{self._fresh('people').lower()}@example.com"
        scheme = re.match(r"(?:https?://)?(?:www\.)?", real, re.IGNORECASE)
        return f"{scheme[0] if scheme else ''}example.com/{self._fresh('things').lower()}"

    def _name(self, real: str, before: str) -> str:
        first = fold(real.split()[0]) if real.strip() else ""
        known = first in lexicon.words("given_names", "wordlike_names") or first in self._people
        person = known or (_BEFORE_A_PERSON.search(before) and len(real.split()) <= 2)
        lists: Iterator[str] = itertools.repeat("things")
        if person:
            titled = TITLE.search(before)
            lists = itertools.chain([] if titled else ["people"], itertools.repeat("surnames"))

        def swap(found: re.Match[str]) -> str:
            word, source = found[0], next(lists)
            if fold(word) not in self.names:
                initials = len(word) == 1 or (word.isupper() and len(word) <= 5 and not known)
                self.names[fold(word)] = self._letters(word) if initials else self._fresh(source)
            return cased_like(word, self.names[fold(word)])

        return WORD.sub(swap, real)

    def _fresh(self, source: str) -> str:
        lists = bundled.table("style")["stand_ins"]
        choices: list[str] = lists[source]
        blends = (a + b.lower() for a, b in itertools.product(lists["people"], lists["surnames"]))
        unused = (c for c in itertools.chain(choices, blends) if fold(c) not in self._taken)
        choice = next(unused, choices[0])
        self._taken.add(fold(choice))
        return choice

    def _letters(self, real: str) -> str:
        letters = "RKTBNDLVGP"
        while True:
            turn = next(self._turn)
            invented = "".join(letters[(turn + 3 * i) % len(letters)] for i in range(len(real)))
            if invented != real.upper():
                return invented

    def _other(self, real: str, choices: list[str]) -> str:
        others = [choice for choice in choices if choice[:3] != real[:3]]
        others = [choice for choice in others if choice not in self._taken] or others
        choice = others[(2 + 3 * next(self._turn)) % len(others)]
        self._taken.add(choice)
        return choice

    def _part(self, found: re.Match[str]) -> str:
        real = fold(found[1] or found[0])
        if real not in self._parts:
            self._parts[real] = self._digits(real) if found[1] else self._word(real)
        invented = self._parts[real]
        if found[2]:
            ending = {"1": "st", "2": "nd", "3": "rd"}.get(invented[-1], "th")
            return invented + cased_like(found[2], "th" if invented[-2:-1] == "1" else ending)
        return invented if found[1] else cased_like(found[0], invented)

    def _digits(self, real: str) -> str:
        """Small numbers stay small, so that a time or a date is still a possible one."""
        if not real.strip("0"):
            return real
        if len(real) == 4 and real.startswith(("19", "20")):
            return self._other("", [str(year) for year in range(2021, 2029) if str(year) != real])
        if len(real) <= 2:
            value = int(real)
            low, high = (2, 9) if value < 10 else (10, 12) if value < 13 else (13, 23)
            return self._other(real, [str(n).zfill(len(real)) for n in range(low, high + 1)])
        figures = len(real) - (2 if real.endswith("00") else 0)
        while True:
            turn = next(self._turn)
            invented = "".join(str((turn + 4 * i + 2) % 9 + 1) for i in range(figures))
            if (invented := invented.ljust(len(real), "0")) != real:
                return invented

    def _word(self, real: str) -> str:
        if real in _UNITS or number_words().get(real, 0) >= 100:
            return real
        if value := number_words().get(real):
            low, high = (2, 9) if value < 20 else (20, 90)
            return self._other(real, [w for w, n in number_words().items() if low <= n <= high])
        for source in ("weekdays", "months"):
            choices = bundled.table("style")["words"][source].split()
            for choice in choices:
                if len(real) >= 3 and (choice + "s").startswith(real):
                    other = self._other(real, choices)
                    return other[:3] if len(real) < len(choice) else other + real[len(choice) :]
        return self._letters(real)
