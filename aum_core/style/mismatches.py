"""Where a draft does not match the user's counted habits. Each rule gives a remark or None."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from aum_core.domain.learning import Counts, Remark, RemarkKind
from aum_core.domain.text import counted
from aum_core.language.frame import KISS, NAME_ONLY
from aum_core.language.lexicon import fold
from aum_core.style import fixes
from aum_core.style.counting import forms, quantile, ranked
from aum_core.style.rule_kinds import EXCLAMATION
from aum_core.style.traits import EMOJI, LONG_DASH, Measure, spelt_out
from aum_core.style.wording import Place, places_of, trimmed

ENOUGH_TEXTS = 3
CAPITAL_START = re.compile(r"(?:^|(?<=[.!?] ))[A-Z][a-z][\w'’]*", re.MULTILINE)
SMALL_START = re.compile(r"(?:^|(?<=[.!?] ))[a-z][\w'’]*", re.MULTILINE)
_FIRM_TEXTS = 15
_TIMES = {2: "twice", 3: "three times", 4: "four times", 5: "five times"}


@dataclass(frozen=True)
class Mismatch:
    """One way in which a draft differs from the user's habits, before it becomes a remark."""

    kind: RemarkKind
    text: str
    fix_label: str = ""
    fix: Callable[[str], str] | None = None
    """Corrects a draft. It is run later, since most mismatches are never shown."""
    spans: tuple[Place, ...] = ()

    def remark(self, fixed: str | None) -> Remark:
        label = "" if fixed is None else self.fix_label
        return Remark(self.kind, self.text, label, fixed, self.spans)


Rule = Callable[[str, Measure, Counts], Mismatch | None]


def _is_rare(count: int, counts: Counts) -> bool:
    return count <= 0.03 * counts.texts


def _usually(counts: Counts) -> str:
    return "You usually" if counts.texts >= _FIRM_TEXTS else "You tend to"


def _hardly(counts: Counts) -> str:
    return "You hardly ever" if counts.texts >= _FIRM_TEXTS else "You don't seem to"


def length(draft: str, measured: Measure, counts: Counts) -> Mismatch | None:
    usual, words = max(1, quantile(counts.lengths, 0.5)), measured.words
    figures = f"{counted(words, 'word')}, where you tend to write about {usual:,}."
    if words >= max(1.8 * usual, usual + 15, 1.25 * quantile(counts.lengths, 0.95)):
        times = round(words / usual)
        amount = f"about {_TIMES[times]}" if times in _TIMES else "many times"
        return Mismatch(RemarkKind.LENGTH, f"This is {amount} your usual length: {figures}")
    if usual >= 45 and 3 * words <= usual and words < quantile(counts.lengths, 0.05):
        return Mismatch(RemarkKind.LENGTH, f"This is much shorter than usual: {figures}")
    return None


def _usual_form(own: str, counted_forms: list[tuple[str, int]], counts: Counts) -> str | None:
    """The user's usual greeting or sign-off, if the draft has one that they rarely use."""
    if not counted_forms:
        return None
    used = sum(count for form, count in counted_forms if fold(form) == fold(own))
    usual, count = counted_forms[0]
    if not _is_rare(used, counts):
        return None
    # Even a user who often writes no greeting or sign-off may have a favourite one.
    favourite = next(((form, n) for form, n in counted_forms if form), ("", 0))
    if own and favourite[1] >= max(2, 0.4 * counts.texts):
        return favourite[0]
    return usual if count >= (0.8 if not usual else 0.6) * counts.texts else None


def greeting(draft: str, measured: Measure, counts: Counts) -> Mismatch | None:
    frame = measured.frame
    form = _usual_form(frame.greeting, forms(counts.greetings), counts)
    if form is None or (form == NAME_ONLY and not frame.addressee):
        return None
    habit, label = {
        "": ("skip the greeting", "Remove the greeting"),
        NAME_ONLY: ("open with just the person's name", "Keep just the name"),
    }.get(form, (f"open with '{form}'", f"Open with '{form}'"))
    return Mismatch(
        RemarkKind.GREETING,
        f"{_usually(counts)} {habit}.",
        label,
        None
        if fold(form) == "dear" and not frame.addressee
        else lambda text: fixes.with_greeting(text, frame, form),
        trimmed(draft, frame.head, frame.start),
    )


def sign_off(draft: str, measured: Measure, counts: Counts) -> Mismatch | None:
    frame = measured.frame
    form = _usual_form(frame.sign_off, forms(counts.sign_offs), counts)
    if form is None:
        return None
    name = next((n for n, count in ranked(counts.signed_names) if 2 * count >= counts.texts), "")
    habit, label = {
        "": ("stop without a sign-off", "Remove the sign-off"),
        NAME_ONLY: ("sign off with just your name", "Sign with my name"),
        KISS: ("sign off with a kiss", "Sign off with 'x'"),
    }.get(form, (f"sign off with '{form}'", f"Sign off with '{form}'"))
    return Mismatch(
        RemarkKind.SIGN_OFF,
        f"{_usually(counts)} {habit}.",
        label,
        lambda text: fixes.with_sign_off(text, frame, form, name),
        trimmed(draft, frame.end, draft.rfind(frame.signed) if frame.signed else len(draft)),
    )


def casing(draft: str, measured: Measure, counts: Counts) -> Mismatch | None:
    lower, capitals = counts.traits.get("lower", 0), counts.traits.get("capitals", 0)
    if "capitals" in measured.traits and lower >= 0.8 * counts.texts:
        about = f"{_usually(counts)} write in lower case."
        spans = places_of(CAPITAL_START, draft)
        return Mismatch(RemarkKind.CASING, about, "Make it lower case", fixes.lower_cased, spans)
    if "lower" in measured.traits and capitals >= 0.9 * counts.texts:
        about = f"{_usually(counts)} start sentences with a capital."
        spans = places_of(SMALL_START, draft)
        return Mismatch(RemarkKind.CASING, about, "Add capitals", fixes.capitalised, spans)
    return None


def _unusual_mark(
    trait: str, mark: re.Pattern[str], what: str, label: str, fix: Callable[[str], str]
) -> Rule:
    def rule(draft: str, measured: Measure, counts: Counts) -> Mismatch | None:
        if trait not in measured.traits or not _is_rare(counts.traits.get(trait, 0), counts):
            return None
        # Anyone may go a few messages without an exclamation mark.
        if trait == "exclamation" and counts.texts < _FIRM_TEXTS and draft.count("!") < 2:
            return None
        about = f"{_hardly(counts)} use {what}."
        return Mismatch(RemarkKind.PUNCTUATION, about, label, fix, places_of(mark, draft))

    return rule


def contractions(draft: str, measured: Measure, counts: Counts) -> Mismatch | None:
    short, full = counts.traits.get("contracted", 0), counts.traits.get("spelt_out", 0)
    if "spelt_out" not in measured.traits or short < max(ENOUGH_TEXTS, 9 * full):
        return None
    if len(spelt_out().findall(draft, 0, 6_000)) < 2:
        return None
    about = f"{_usually(counts)} write 'I'm' and 'don't' rather than spell them out."
    spans = places_of(spelt_out(), draft)
    return Mismatch(RemarkKind.STYLE, about, "Use contractions", fixes.contracted, spans)


# By the subject on which one of the user's own rules would overrule the habit.
MESSAGE_RULES: dict[str, Rule] = {"greeting": greeting, "sign_off": sign_off}
PROSE_RULES: dict[str, Rule] = {
    "casing": casing,
    "emoji": _unusual_mark("emoji", EMOJI, "emoji", "Remove the emoji", fixes.without_emoji),
    "exclamation": _unusual_mark(
        "exclamation",
        EXCLAMATION,
        "exclamation marks",
        "Use full stops",
        fixes.without_exclamations,
    ),
    "long_dash": _unusual_mark(
        "long_dash", LONG_DASH, "long dashes", "Use commas", fixes.without_long_dashes
    ),
    "contractions": contractions,
}
