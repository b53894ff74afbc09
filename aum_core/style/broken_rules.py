"""Where a draft breaks a rule that the user has accepted. Rules of degree cannot be checked."""

from collections.abc import Callable, Iterator, Sequence

from aum_core.domain.cards import Correction, Rule
from aum_core.domain.learning import Remark, RemarkKind
from aum_core.language.frame import NAME_ONLY, OwnForms
from aum_core.style import fixes, rule_kinds
from aum_core.style.mismatches import CAPITAL_START, SMALL_START
from aum_core.style.parts import Parts, parts_of
from aum_core.style.rule_kinds import folded
from aum_core.style.traits import measure, spelt_out
from aum_core.style.wording import MOST_PLACES, Concordance, Place, places_of, trimmed

_Breach = tuple[Sequence[Place], str | None]
"""Where the draft breaks a rule, and the draft with that put right."""

_FIXES: dict[str, Callable[[str], str]] = {
    "removed_emoji": fixes.without_emoji,
    "removed_exclamations": fixes.without_exclamations,
    "removed_dashes": fixes.without_long_dashes,
    "contracted": fixes.contracted,
    "lower_cased": fixes.lower_cased,
    "capitalised": fixes.capitalised,
}


def broken_rules(draft: str, rules: Sequence[Rule], forms: OwnForms) -> Iterator[Remark]:
    parts = parts_of(draft, forms)
    for rule in rules:
        made = rule.correction
        if breach := _in_frame(parts, made) or _in_words(parts, made) or _in_marks(draft, made):
            places, fixed = breach
            fixed = fixed if fixed and fixed.strip() and fixed != draft else None
            label = rule_kinds.kinds()[made.kind]["fix"] if fixed else ""
            about = f"This breaks your rule: {rule.text}"
            yield Remark(RemarkKind.RULE, about, label, fixed, tuple(places[:MOST_PLACES]))


def _in_frame(parts: Parts, made: Correction) -> _Breach | None:
    draft, frame = parts.text, parts.frame
    opening = trimmed(draft, *parts.greeting_place)
    match made.kind:
        case "cut_greeting" if frame.greeting:
            return opening, fixes.with_greeting(draft, frame, "")
        case "greeting" if not frame.greeting or folded(parts.greeting) != folded(made.after):
            if not made.after and not frame.addressee:
                return opening, None
            return opening, fixes.with_greeting(draft, frame, made.after or NAME_ONLY)
        case "sign_off" | "cut_sign_off" if folded(parts.sign_off) != folded(made.after):
            return trimmed(draft, *parts.sign_off_place), fixes.with_closing(parts, made.after)
        case "cut_subject" if parts.subject_line:
            return trimmed(draft, 0, frame.head), draft[frame.head :]
    return None


def _in_words(parts: Parts, made: Correction) -> _Breach | None:
    if made.kind not in ("swap", "cut_words", "cut_sentence", "reworded"):
        return None
    draft, frame = parts.text, parts.frame
    concordance = Concordance(draft)
    # "Thank you" may stand inside "thank you so much", and "OK" is found for "ok".
    wanted = [] if folded(made.before) == folded(made.after) else concordance.find(made.after)
    places = [
        (start, end)
        for start, end in concordance.find(made.before)[:MOST_PLACES]
        if frame.start <= start < frame.end and draft[start:end] != made.after
        if not any(first <= start and end <= last for first, last in wanted)
    ]
    if not places:
        return None
    if made.kind == "cut_sentence":
        return places, fixes.without_places(draft, places)
    return places, None if made.kind == "reworded" else fixes.with_words(draft, places, made.after)


def _in_marks(draft: str, made: Correction) -> _Breach | None:
    if made.kind == "contracted":
        pattern = spelt_out()
    elif made.kind == "lower_cased" and "capitals" in measure(draft).traits:
        pattern = CAPITAL_START
    elif made.kind == "capitalised" and "lower" in measure(draft).traits:
        pattern = SMALL_START
    elif mark := rule_kinds.marks().get(made.kind.removeprefix("removed_")):
        pattern = mark
    else:
        return None
    fixed = _FIXES[made.kind](draft) if made.kind in _FIXES else None
    places = places_of(pattern, draft)
    # A fix that changes nothing has met only marks inside a link or a file name.
    return (places, fixed) if places and fixed != draft else None
