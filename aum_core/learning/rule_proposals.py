"""Turn the corrections that recur into rules, and keep a card's rules free of contradictions."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from aum_core.domain.cards import Correction, Rule
from aum_core.domain.coaching import RuleProposal
from aum_core.style import rule_kinds
from aum_core.style.rule_kinds import folded, subject_of
from aum_core.style.wording import TOKEN

RECENT_DRAFTS = 50
"""How many of an audience's latest corrected drafts are weighed."""
_ENOUGH = 2
_OPENING_WORDS = 4


def proposals(
    audience: str,
    drafts: Mapping[int, Sequence[Correction]],
    rules: Sequence[Rule],
    declined: Sequence[Rule] = (),
) -> list[RuleProposal]:
    """`drafts` holds the corrections by log entry. The latest draft's proposals come first."""
    seen: defaultdict[Correction, dict[int, Correction]] = defaultdict(dict)
    for entry, corrections in sorted(drafts.items()):
        for each in corrections:
            if each.kind in rule_kinds.kinds() and not any(
                covers(rule.correction, each) for rule in (*rules, *declined)
            ):
                seen[identity(each)][entry] = each
    ripe = [(max(made), _shared(made), len(made)) for made in seen.values() if len(made) >= _ENOUGH]
    order = list(rule_kinds.kinds())
    ripe.sort(key=lambda each: (-each[0], order.index(each[1].kind)))
    return [
        RuleProposal(
            audience,
            rule_kinds.rule_for(correction),
            f"You {rule_kinds.deed(correction)} in {count} drafts for {audience}.",
            tuple(rule for rule in rules if conflicts(correction, rule.correction)),
        )
        for _, correction, count in ripe
    ]


def identity(correction: Correction) -> Correction:
    """The same for two corrections that count as one and the same."""
    before, after = folded(correction.before), folded(correction.after)
    if subject_of(correction):
        before = ""
    elif correction.kind == "cut_sentence":
        # "Let me know if you have questions" and "Let me know if that suits" are one habit.
        before = " ".join(before.split()[:_OPENING_WORDS])
    elif before == after:
        return correction
    return Correction(correction.kind, before, after)


def covers(rule: Correction, correction: Correction) -> bool:
    """Whether a writer that kept to the rule would not have needed the correction."""
    if subject_of(rule):
        implied = rule_kinds.kinds()[rule.kind].get("implies")
        same = (rule.kind, rule.after) == (correction.kind, correction.after)
        return same or correction.kind == implied
    barred, gone = folded(rule.before), folded(correction.before)
    if not gone:
        return not subject_of(correction) and folded(rule.after) == folded(correction.after)
    if correction.kind == "swap" and rule.kind in ("swap", "reworded"):
        return identity(rule) == identity(correction)
    if rule.kind == "cut_sentence":
        return f"{gone} ".startswith(f"{barred} ")
    return barred == gone and correction.kind != "swap"


def conflicts(one: Correction, other: Correction) -> bool:
    """Whether a card can hold only one of the two: they are opposites, or on the same thing."""
    subjects = {subject_of(one), subject_of(other)}
    if subjects != {""}:
        # With no greeting, there is nothing to say about its name or its comma.
        absent = "cut_greeting" in (one.kind, other.kind)
        return len(subjects) == 1 or (absent and all(s.startswith("greeting") for s in subjects))
    return any(_clashes(one, other)) or any(_clashes(other, one))


def _clashes(one: Correction, other: Correction) -> Iterator[bool]:
    if barred := folded(one.before):
        yield barred in (folded(other.before), folded(other.after))
    else:
        yield not other.before and folded(one.after) == folded(other.after)


def _shared(made: Mapping[int, Correction]) -> Correction:
    """The latest, with no more words than they all have."""
    latest = made[max(made)]
    if subject_of(latest):
        return replace(latest, before="")
    if latest.kind != "cut_sentence":
        return latest
    columns = zip(*(folded(each.before).split() for each in made.values()), strict=False)
    end = 0
    for word, column in zip(TOKEN.finditer(latest.before), columns, strict=False):
        if len(set(column)) > 1:
            break
        end = word.end()
    return replace(latest, before=latest.before[:end] or latest.before)
