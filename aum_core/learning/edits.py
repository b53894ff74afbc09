"""Notice what the user keeps changing in drafts. Only the kinds of change are ever kept."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from aum_core import bundled
from aum_core.domain.learning import Contradiction
from aum_core.domain.limits import FIELD_CHARS
from aum_core.language import lexicon
from aum_core.language.frame import NO_FORMS, OwnForms
from aum_core.style.traits import Measure, count_words, measure

RECENT_EDITS = 5
"""How many of the latest edits are weighed."""
_ENOUGH = 3
_LEAST_WORDS = 8
_GAINED_OR_LOST = {
    "emoji": ("added_emoji", "removed_emoji"),
    "exclamation": ("added_exclamations", "removed_exclamations"),
    "list": ("added_list", "removed_list"),
}
_SWAPPED = {
    ("capitals", "lower"): "lower_cased",
    ("lower", "capitals"): "capitalised",
    ("spelt_out", "contracted"): "contracted",
    ("contracted", "spelt_out"): "spelt_out",
}


def observe(before: str, after: str, own: OwnForms = NO_FORMS) -> frozenset[str]:
    if not before.strip() or not after.strip():
        return frozenset()
    old, new = measure(before, own), measure(after, own)
    gained, lost = new.traits - old.traits, old.traits - new.traits
    kinds = {kind for (was, now), kind in _SWAPPED.items() if was in lost and now in gained}
    for trait, (added, removed) in _GAINED_OR_LOST.items():
        kinds |= {added} if trait in gained else {removed} if trait in lost else set()
    if "long_dash" in lost:
        kinds.add("removed_dashes")
    if bool(old.frame.greeting) != bool(new.frame.greeting):
        kinds.add("cut_greeting" if old.frame.greeting else "added_greeting")
    if bool(old.frame.sign_off) != bool(new.frame.sign_off):
        kinds.add("cut_sign_off" if old.frame.sign_off else "added_sign_off")
    was, now = _body_words(before, old), _body_words(after, new)
    if abs(was - now) >= _LEAST_WORDS and min(was, now) <= 0.65 * max(was, now):
        kinds.add("shortened" if now < was else "lengthened")
    return frozenset(kinds)


def _body_words(text: str, measured: Measure) -> int:
    return count_words(text[measured.frame.start : measured.frame.end])


def contradictions(
    recent: Sequence[frozenset[str]], fields: Mapping[str, str]
) -> list[Contradiction]:
    """Changes that most recent edits share and the fields do not mention, commonest first."""
    latest = recent[-RECENT_EDITS:]
    counts = Counter(kind for kinds in latest for kind in kinds)
    found = []
    for kind, edit in bundled.table("style")["edit"].items():
        current = fields.get(edit["field"], "")
        if counts[kind] < _ENOUGH or re.search(edit["said"], lexicon.fold_phrase(current)):
            continue
        share = "each" if counts[kind] == len(latest) else counts[kind]
        evidence = f"You {edit['did']} in {share} of your last {len(latest)} edits"
        value = _revised(current, edit["replaces"], edit["value"])
        found.append(Contradiction(kind, edit["field"], evidence, value))
    return sorted(found, key=lambda contradiction: -counts[contradiction.kind])


def _revised(current: str, untrue: str, addition: str) -> str:
    """The field with `addition` in place of the sentences that the change makes untrue."""
    kept = [
        sentence if sentence[-1] in ".!?" else sentence + "."
        for sentence in lexicon.sentences(current)
        if not re.search(untrue, lexicon.fold(sentence))
    ]
    value = " ".join([*kept, addition])
    return value if len(value) <= FIELD_CHARS else addition
