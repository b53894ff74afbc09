"""Turn counted habits into first-person sentences, each with its evidence."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from aum_core import bundled
from aum_core.domain.learning import Counts, Register, Suggestion
from aum_core.language.frame import KISS, NAME_ONLY
from aum_core.language.lexicon import fold, joined, upper_first
from aum_core.style.counting import ENOUGH_FOR_NEVER, forms, quantile, ranked

ENOUGH_TEXTS = 8
_ENOUGH_CASES = 3
# A message has one greeting and one sign-off, so these habits are alternatives.
_GREETING_OR_SIGN_OFF = ("open with", "end with", "skip the", "stop without")


@dataclass(frozen=True)
class _Claim:
    """One habit, and how many of the texts showed it."""

    habit: str
    """What follows "I usually"."""
    label: str
    count: int
    out_of: int
    among: str = ""
    """Which texts could have shown the habit, if not all."""

    @property
    def frequency(self) -> str:
        steps = bundled.table("style")["frequency"]
        return next(str(s["words"]) for s in steps if self.count >= s["share"] * self.out_of)


def suggest(registers: Mapping[Register, Counts]) -> tuple[Suggestion, ...]:
    usable = {r: registers[r] for r in Register if r in registers}
    usable = {r: counts for r, counts in usable.items() if counts.texts >= ENOUGH_TEXTS}
    # Prompts to a chatbot say little about how someone writes to people.
    if len(usable) > 1:
        usable.pop(Register.PROMPT, None)
    suggestions = []
    for field, claims_of in _FIELDS.items():
        if Register.PROMPT in usable and field in ("greetings", "sign_offs"):
            continue
        claims = {r: found for r, counts in usable.items() if (found := list(claims_of(counts)))}
        if claims:
            suggestions.append(_suggestion(field, claims, len(usable)))
    return tuple(suggestions)


def _suggestion(field: str, claims: Mapping[Register, list[_Claim]], registers: int) -> Suggestion:
    names = bundled.table("style")["register"]
    said = {register: _clauses(found) for register, found in claims.items()}
    agreed = len(said) == registers and len(set(said.values())) == 1
    if agreed and Register.PROMPT not in said:
        value = " ".join(upper_first(clause) + "." for clause in next(iter(said.values())))
    else:
        # One sentence to a register, so that it is plain where each habit holds.
        value = " ".join(
            upper_first(f"{names[r]['place']}, {'; '.join(clauses)}.")
            for r, clauses in said.items()
        )
    evidence = "; ".join(
        f"{claim.label} in {claim.count:,} of {claim.out_of:,} "
        + (claim.among or "{}").format(names[register]["noun"] + "s")
        for register, found in claims.items()
        for claim in found
    )
    return Suggestion(field, value, upper_first(evidence))


def _clauses(claims: list[_Claim]) -> tuple[str, ...]:
    clauses = []
    for frequency, group in groupby(claims, key=lambda claim: claim.frequency):
        first, *rest = (claim.habit for claim in group)
        if len(rest) == 1 and "half" in frequency and first.startswith(_GREETING_OR_SIGN_OFF):
            clauses.append(f"{frequency} {first}; otherwise I tend to {rest[0]}")
            continue
        for opening in ("use ", "open with ", "end with "):
            if first.startswith(opening) and all(habit.startswith(opening) for habit in rest):
                rest = [habit.removeprefix(opening) for habit in rest]
        either = "hardly" in frequency or first.startswith(_GREETING_OR_SIGN_OFF)
        last = "or" if either else "and"
        if len(rest) == 1 and (" and " in first or "," in first):
            first += ","
        clauses.append(f"{frequency} {joined([first, *rest], last)}")
    return tuple(clauses)


def _trait(counts: Counts, name: str, out_of: int = 0, among: str = "") -> _Claim:
    habit, label = bundled.table("style")["trait"][name]
    return _Claim(habit, label, counts.traits.get(name, 0), out_of or counts.texts, among)


def _notable(counts: Counts, share: float, *names: str) -> list[_Claim]:
    least = max(_ENOUGH_CASES, share * counts.texts)
    claims = [claim for name in names if (claim := _trait(counts, name)).count >= least]
    return sorted(claims, key=lambda claim: -claim.count)


def _commoner(counts: Counts, one: str, other: str, among: str) -> Iterator[_Claim]:
    """The commoner of two opposite habits, out of the texts that could show either."""
    cases = counts.traits.get(one, 0) + counts.traits.get(other, 0)
    if cases >= ENOUGH_TEXTS:
        both = (_trait(counts, name, cases, among) for name in (one, other))
        yield max(both, key=lambda claim: claim.count)


def _span(lengths: Mapping[str, int]) -> tuple[str, int]:
    """A round range that holds most of the lengths, and how many it holds."""

    def step(length: int) -> int:
        return 1 if length < 10 else 5 if length < 50 else 10 if length < 200 else 50

    low, high = quantile(lengths, 0.18), quantile(lengths, 0.82)
    low, high = low - low % step(low), high + -high % step(high)
    inside = sum(count for length, count in lengths.items() if low <= int(length) <= high)
    words = "word" if high == 1 else "words"
    return f"{low} to {high} {words}" if low < high else f"about {high} {words}", inside


def _length(counts: Counts) -> Iterator[_Claim]:
    span, inside = _span(counts.lengths)
    median = quantile(counts.lengths, 0.5)
    size = "very short " if median <= 12 else "short " if median <= 45 else ""
    size = "long " if median >= 150 else size
    yield _Claim(f"write {size}messages of {span}", span, inside, counts.texts)


def _sentence_style(counts: Counts) -> Iterator[_Claim]:
    measured = sum(counts.sentence_lengths.values())
    if measured >= ENOUGH_TEXTS:
        span, inside = _span(counts.sentence_lengths)
        median = quantile(counts.sentence_lengths, 0.5)
        size = "short " if median <= 9 else "long " if median >= 20 else ""
        yield _Claim(f"write {size}sentences of {span}", f"{span} a sentence", inside, measured)
    yield from _commoner(counts, "contracted", "spelt_out", "{} that had the choice")
    yield from _notable(counts, 0.15, "clipped", "conjunction")


def _punctuation(counts: Counts) -> Iterator[_Claim]:
    yield from _notable(counts, 0.25, "lower", "capitals")
    marks = ("exclamation", "emoji", "smiley", "ellipsis", "dash", "brackets", "semicolon")
    found = _notable(counts, 0.15, *marks, "bare_contraction")
    found += _notable(counts, 0.4, "no_full_stop")
    yield from sorted(found, key=lambda claim: -claim.count)[:3]
    if counts.texts >= ENOUGH_FOR_NEVER:
        rare = (_trait(counts, name) for name in ("exclamation", "emoji"))
        yield from (claim for claim in rare if claim.count <= 0.05 * counts.texts)


def _layout(counts: Counts) -> Iterator[_Claim]:
    yield from _commoner(counts, "paragraphs", "block", "longer {}")
    yield from _notable(counts, 0.1, "list")


def _common_forms(counted: Mapping[str, int], texts: int) -> list[tuple[str, int]]:
    least = max(_ENOUGH_CASES, 0.1 * texts)
    # The empty form means no greeting or sign-off, which is worth saying only if it is common.
    return [(f, n) for f, n in forms(counted) if n >= (least if f else 0.42 * texts)][:3]


def _greetings(counts: Counts) -> Iterator[_Claim]:
    bare = counts.greetings.get(NAME_ONLY, 0)
    worded = counts.texts - counts.greetings.get("", 0) - bare
    named = counts.traits.get("addressed", 0) - bare > 0.6 * worded
    for form, count in _common_forms(counts.greetings, counts.texts):
        if not form:
            habit, label = "skip the greeting", "no greeting"
        elif form == NAME_ONLY:
            habit, label = "open with just the person's name", "a name alone"
        else:
            habit, label = f"open with '{form}'" + (" and a name" if named else ""), f"'{form}'"
        yield _Claim(habit, label, count, counts.texts)


def _sign_offs(counts: Counts) -> Iterator[_Claim]:
    special = {
        "": ("stop without a sign-off", "no sign-off"),
        NAME_ONLY: ("end with just my name", "a name alone"),
        KISS: ("end with a kiss ('x')", "a kiss"),
    }
    for form, count in _common_forms(counts.sign_offs, counts.texts):
        habit, label = special.get(form, (f"end with '{form}'", f"'{form}'"))
        yield _Claim(habit, label, count, counts.texts)


def _phrases(counts: Counts) -> Iterator[_Claim]:
    framing = set(map(fold, [*counts.greetings, *counts.sign_offs]))
    chosen: list[tuple[str, int]] = []
    for phrase, count in ranked(counts.phrases):
        repeats = any(phrase in other or other in phrase for other, _ in chosen)
        if count >= max(_ENOUGH_CASES, 0.02 * counts.texts) and not (repeats or phrase in framing):
            chosen.append((phrase, count))
    for phrase, count in chosen[:5]:
        quoted = "'" + re.sub(r"\bi\b", "I", phrase) + "'"
        yield _Phrase(quoted, quoted, count, counts.texts)


class _Phrase(_Claim):
    @property
    def frequency(self) -> str:
        """No phrase fits every message, so one in five already makes it a favourite."""
        return "I often say" if self.count >= 0.2 * self.out_of else "I sometimes say"


_FIELDS: Mapping[str, Callable[[Counts], Iterator[_Claim]]] = {
    "message_length": _length,
    "sentence_style": _sentence_style,
    "punctuation_and_casing": _punctuation,
    "layout_habits": _layout,
    "greetings": _greetings,
    "sign_offs": _sign_offs,
    "favourite_phrases": _phrases,
}
