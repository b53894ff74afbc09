"""What each kind of correction is about, and how it is put in words."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from aum_core import bundled
from aum_core.domain.cards import Correction, Rule
from aum_core.language import lexicon
from aum_core.style.traits import EMOJI, LONG_DASH
from aum_core.style.wording import tokens

EXCLAMATION = re.compile(r"!(?![=\[])")


def kinds() -> Mapping[str, Mapping[str, Any]]:
    """The most particular first."""
    table: Mapping[str, Mapping[str, Any]] = bundled.table("corrections")["kind"]
    return table


@cache
def marks() -> Mapping[str, re.Pattern[str]]:
    """By the name that follows `added_` or `removed_` in a kind."""
    listed = {name: re.compile(p) for name, p in bundled.table("corrections")["marks"].items()}
    return {"emoji": EMOJI, "exclamations": EXCLAMATION, "dashes": LONG_DASH} | listed


@cache
def words(name: str) -> frozenset[str]:
    return frozenset(bundled.table("corrections")["words"][name].split())


def subject_of(correction: Correction) -> str:
    """Empty for a correction of particular words."""
    subject: str = kinds().get(correction.kind, {}).get("subject", "")
    return subject


def rule_for(correction: Correction) -> Rule:
    text = _worded(correction, "rule")
    # A quotation that ends a sentence needs no second full stop.
    return Rule(correction, text[:-1] if text[-3:] in (".”.", "!”.", "?”.") else text)


def deed(correction: Correction) -> str:
    """What the user did, to follow "You"."""
    return _worded(correction, "did")


def folded(phrase: str) -> str:
    """The same for two phrases that differ only in case and punctuation."""
    return " ".join(tokens(phrase)) or lexicon.fold_phrase(phrase)


def _worded(correction: Correction, part: str) -> str:
    entry = kinds()[correction.kind]
    template: str = (entry if correction.after else entry.get("bare", entry))[part]
    return template.format(before=correction.before, after=correction.after)
