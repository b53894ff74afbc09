"""Invent a detail of the same kind and casing as a real one."""

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass

from aum_core import bundled
from aum_core.details.particulars import Kind, Particular, number_words, particulars
from aum_core.details.vocabulary import listed
from aum_core.domain.details import Span
from aum_core.language.lexicon import WORD, cased_like, fold

_PART = re.compile(rf"(\d+)(st|nd|rd|th)?|{WORD.pattern}", re.IGNORECASE)
_TITLE = re.compile(r"\b(?:mrs?|ms|dr|prof)\.? $", re.IGNORECASE)
_UNITS = frozenset({"am", "pm", "k", "m", "h", "hr", "hrs", "min", "mins", "kg", "km", "of", "x"})


@dataclass(frozen=True)
class Disguised:
    """A sample and its request, with invented details in place of real ones."""

    text: str
    request: str
    marks: tuple[tuple[int, int], ...]
    """Where each stand-in is in `text`, in order."""


def stand_in_names(
    text: str, spans: Iterable[Span], request: str = "", first: int = 0
) -> Disguised:
    """Swap the names at `spans`, and the same names in `request`, alike on every call.

    `first` says how far down the lists of invented names to start.
    """
    spans = sorted(spans, key=lambda span: span.start)
    starts = {span.start for span in spans}
    return disguised(
        text, [p for p in particulars(text, spans) if p.start in starts], request, first
    )


def disguised(
    text: str,
    reals: Iterable[Particular],
    request: str,
    first: int = 0,
    avoid: Set[str] = frozenset(),
) -> Disguised:
    """Swap each of `reals`, which are in order, in the text and wherever the request has it.

    No stand-in is one of the words in `avoid`, which are in lower case.
    """
    stand_ins = _StandIns(text, request, first, avoid)
    swaps: dict[str, str] = {}
    result, position, marks = "", 0, []
    for real in reals:
        if position <= real.start < real.end:
            invented = swaps.setdefault(real.text, stand_ins.instead_of(real))
            result += text[position : real.start]
            marks.append((len(result), len(result) + len(invented)))
            result += invented
            position = real.end
    request = _swapped(request, swaps, stand_ins.names)
    return Disguised(result + text[position:], request, tuple(marks))


def _swapped(request: str, exact: Mapping[str, str], words: Mapping[str, str]) -> str:
    swaps = {**words, **exact}
    if not (swaps and request):
        return request
    reals = sorted(swaps, key=len, reverse=True)
    either = "|".join(f"({re.escape(real)})" for real in reals)

    def swap(found: re.Match[str]) -> str:
        invented = swaps[reals[(found.lastindex or 1) - 1]]
        return exact.get(found[0]) or cased_like(found[0], invented)

    return re.sub(rf"(?<![^\W_])(?:{either})(?![^\W_])", swap, request, flags=re.IGNORECASE)


class _StandIns:
    """For one text. The same real word always gets the same stand-in, and no two names share one.

    Stand-ins follow from the order of the details and not from their values, so none can be
    worked back to the real one.
    """

    def __init__(self, text: str, request: str, first: int, avoid: Set[str]) -> None:
        self._avoid = avoid
        self._first = first
        self.names: dict[str, str] = {}
        """By each real word of a name, in lower case."""
        self._text = text
        self._taken = {word.removesuffix("'s") for word in WORD.findall(fold(f"{text} {request}"))}
        self._parts: dict[str, str] = {}
        self._turn = itertools.count()

    def instead_of(self, real: Particular) -> str:
        if real.kind is Kind.LINK:
            return self._link(real.text)
        if real.kind in (Kind.PERSON, Kind.THING):
            return self._name(real)
        if real.kind is Kind.STREET and len(parts := real.text.split(",")[0].split()) > 2:
            street = cased_like(parts[1], self._fresh("streets"))
            ending = parts[-1] if fold(parts[-1]) in listed("streets", "wordlike_streets") else ""
            return f"{_PART.sub(self._part, parts[0])} {street} {ending}".rstrip()
        return _PART.sub(self._part, real.text)

    def _link(self, real: str) -> str:
        if "@" in real and "/" not in real:
            return f"{self._fresh('people').lower()}@example.com"
        scheme = re.match(r"(?:https?://)?(?:www\.)?", real, re.IGNORECASE)
        return f"{scheme[0] if scheme else ''}example.com/{self._fresh('things').lower()}"

    def _name(self, real: Particular) -> str:
        person = real.kind is Kind.PERSON
        lists: Iterator[str] = itertools.repeat("things")
        if person:
            titled = _TITLE.search(self._text, max(0, real.start - 6), real.start)
            lists = itertools.chain([] if titled else ["people"], itertools.repeat("surnames"))

        def swap(found: re.Match[str]) -> str:
            word, source = found[0], next(lists)
            if found[1]:
                return self._part(found)
            if fold(word) not in self.names:
                initials = len(word) == 1 or (word.isupper() and len(word) <= (2 if person else 5))
                self.names[fold(word)] = self._letters(word) if initials else self._fresh(source)
            return cased_like(word, self.names[fold(word)])

        return _PART.sub(swap, real.text)

    def _fresh(self, source: str) -> str:
        lists = bundled.table("style")["stand_ins"]
        start = self._first % len(lists[source])
        choices: list[str] = lists[source][start:] + lists[source][:start]
        blends = (a + b.lower() for a, b in itertools.product(lists["people"], lists["surnames"]))
        free = (c for c in itertools.chain(choices, blends) if fold(c) not in self._avoid)
        unused = (c for c in free if fold(c) not in self._taken)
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
