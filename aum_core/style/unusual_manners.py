"""Where a draft opens or closes in a way that the user does not use with this person."""

from collections.abc import Callable, Iterator, Sequence, Set

from aum_core.domain.learning import Remark, RemarkKind
from aum_core.language.frame import OwnForms
from aum_core.style import fixes
from aum_core.style.parts import Parts, parts_of
from aum_core.style.reader import Reader
from aum_core.style.rule_kinds import folded
from aum_core.style.wording import trimmed

_OFTEN = 0.15
"""A form in this share of the latest messages is the user's own too, though not their usual."""


def unusual_manners(
    draft: str, reader: Reader, forms: OwnForms, settled: Set[str]
) -> Iterator[Remark]:
    """`settled` holds the subjects on which the user has a rule, or has corrected this draft."""
    person = reader.person
    if person is None or person.ending is None:
        return
    parts, name = parts_of(draft, forms), person.name
    latest = [parts_of(text, forms) for text in reader.latest]

    def is_unusual(form_of: Callable[[Parts], str], usual: str) -> bool:
        used = sum(form_of(each) == form_of(parts) for each in latest)
        return form_of(parts) != folded(usual) and used < max(1, _OFTEN * len(latest))

    greeting, sign_off = person.greeting, person.ending.sign_off
    ruled = any(subject.startswith("greeting") for subject in settled)
    if not ruled and is_unusual(_greeting, greeting):
        if greeting:
            about, label = f"You usually greet {name} with “{greeting}”", "Use that greeting"
            fixed = fixes.with_opening(draft, parts.frame, greeting, _gap(latest))
        else:
            about, label = f"You usually write to {name} without a greeting.", "Remove the greeting"
            fixed = fixes.with_greeting(draft, parts.frame, "")
        spans = trimmed(draft, *parts.greeting_place)
        yield Remark(RemarkKind.GREETING, about, label, fixed, spans)
    if "sign_off" not in settled and is_unusual(lambda each: folded(each.sign_off), sign_off):
        if sign_off:
            about, label = f"You usually sign off to {name} with “{sign_off}”", "Use that sign-off"
        else:
            about, label = f"You usually write to {name} without a sign-off.", "Remove the sign-off"
        spans = trimmed(draft, *parts.sign_off_place)
        yield Remark(RemarkKind.SIGN_OFF, about, label, fixes.with_closing(parts, sign_off), spans)


def _gap(latest: Sequence[Parts]) -> str:
    """What the user last left between the greeting and the body."""
    gaps = (each.text[each.greeting_place[1] : each.frame.start] for each in latest)
    return next(filter(None, gaps), "\n\n")


def _greeting(parts: Parts) -> str:
    return folded(parts.text[slice(*parts.greeting_place)])
