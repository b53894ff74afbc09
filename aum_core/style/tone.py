"""The habits that set one of a person's voices apart from their others, as numbers."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from aum_core import bundled
from aum_core.domain.library import Message
from aum_core.language import lexicon
from aum_core.language.frame import NAME_ONLY, OwnForms
from aum_core.language.lexicon import WORD, fold
from aum_core.style.traits import measure

Rates = NDArray[np.float64]
"""For each of `HABITS`, the share of some messages that show it."""

_FORMS = ("none", "name", "plain", "warm", "formal")
_TRAITS = (
    *("lower", "no_full_stop", "exclamation", "ellipsis"),
    *("contracted", "spelt_out", "bare_contraction"),
)
HABITS = (
    *(f"{part} {form}" for part in ("greeting", "sign-off") for form in _FORMS),
    *_TRAITS,
    *("pictures", "slang", "polite", "short", "long", "signature"),
)
# These follow from the reader. The others also follow from the occasion: a one-line answer has
# no greeting, whoever gets it.
_DELIBERATE = np.array(
    [
        habit.endswith(("warm", "formal")) or habit in ("lower", "pictures", "slang", "signature")
        for habit in HABITS
    ]
)
# A message has one greeting, so a change of greeting shows in two habits.
_WEIGHTS = np.where(_DELIBERATE, 1.0, [0.5 if " " in habit else 1.0 for habit in HABITS])
_GREETINGS = np.array([habit.startswith("greeting") for habit in HABITS])
_MESSAGES_TO_TELL = 3
_SHORT_WORDS, _LONG_WORDS = 15, 50
_READ_CHARS = 2_000
_NOTICEABLE = 0.2


def habits_in(message: Message, forms: OwnForms) -> Rates:
    measured = measure(message.text, forms)
    frame, traits = measured.frame, measured.traits
    words = set(WORD.findall(fold(message.text[frame.start : frame.end][:_READ_CHARS])))
    shown = {
        f"greeting {_tone_of(frame.greeting, 'greetings')}": True,
        f"sign-off {_tone_of(frame.sign_off, 'sign_offs')}": True,
        **{trait: trait in traits for trait in _TRAITS},
        "pictures": not traits.isdisjoint(("emoji", "smiley")),
        "slang": not words.isdisjoint(lexicon.words("slang") - {"fyi", "asap"}),
        "polite": not words.isdisjoint(_polite_words()),
        "short": measured.words < _SHORT_WORDS,
        "long": measured.words > _LONG_WORDS,
        "signature": bool(message.signature),
    }
    return np.array([shown.get(habit, False) for habit in HABITS], dtype=np.float64)


def rates_of(messages: Iterable[Message], forms: OwnForms) -> Rates:
    """There must be at least one message."""
    rates: Rates = np.mean([habits_in(message, forms) for message in messages], axis=0)
    return rates


def likely_rates(rates: Rates, messages: int, usual: Rates) -> Rates:
    """What more messages to this reader would show. A few tell only the deliberate habits."""
    trust = np.where(_DELIBERATE, 1.0, messages / (messages + _MESSAGES_TO_TELL))
    likely: Rates = trust * rates + (1 - trust) * usual
    return likely


def share_of(habit: str, rates: Rates) -> float:
    return float(rates[HABITS.index(habit)])


def difference(one: Rates, other: Rates, *, greeting: bool = True) -> float:
    """Roughly, in how many habits two voices differ. Small gaps, which nobody notices, count 0."""
    gaps = np.abs(one - other) * (greeting | ~_GREETINGS)
    return float(_WEIGHTS @ np.where(gaps > _NOTICEABLE, gaps, 0))


def formality(rates: Rates) -> float:
    """From -1 to 1."""
    weights = bundled.table("people")["formality"]
    total = sum(weight * share_of(habit, rates) for habit, weight in weights.items())
    return round(float(np.tanh(total)), 3)


def _tone_of(form: str, part: str) -> str:
    special = {"": "none", NAME_ONLY: "name"}
    return special.get(form) or _tones(part).get(fold(form), "plain")


@cache
def _tones(part: str) -> dict[str, str]:
    lists = bundled.table("people")[part]
    return {phrase: tone for tone, text in lists.items() for phrase in lexicon.listed(text)}


@cache
def _polite_words() -> frozenset[str]:
    return frozenset(bundled.table("people")["tone"]["polite"].split())
