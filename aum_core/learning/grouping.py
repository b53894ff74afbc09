"""Group people by how the user writes to them, and name the groups."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import combinations, count

import numpy as np
from numpy.typing import NDArray

from aum_core import bundled
from aum_core.style import tone
from aum_core.style.tone import Rates

MOST_GROUPS = 5
_MOST_COMPARED = 200
"""The people with the most messages form the groups. The others join the likeliest."""
# The person who gets half of all the mail should not decide a group alone.
_MOST_WEIGHT = 10
# Two groups stay apart if chance hardly explains the gap (a log-likelihood ratio), and a reader
# would notice it (`tone.difference`). A group is also some share of all the writing.
_LEAST_EVIDENCE = 9.0
_LEAST_DIFFERENCE = 1.6
_LEAST_BEYOND_GREETING = 0.9
"""Each person has a greeting of their own, so that alone makes no voice."""
_LEAST_SHARE = 0.04
_LEAST_MESSAGES = 2
# One whom the user writes to quite unlike anyone else is worth a group however seldom that is.
_STRIKING_DIFFERENCE = 4.5


@dataclass(frozen=True)
class Writing:
    """How the user writes to one person, or to an audience that exists already."""

    rates: Rates
    messages: int
    audience: str = ""


@dataclass(frozen=True)
class Group:
    """Positions in the list that was grouped, and the audience that they join if it exists."""

    members: tuple[int, ...]
    weight: float
    rates: Rates
    audience: str = ""


def grouped(writings: Sequence[Writing]) -> list[Group]:
    """The largest first. Audiences that exist are never joined to one another."""
    usual = _mean(writings)
    singles = [
        Group((place,), _weight(w), tone.likely_rates(w.rates, w.messages, usual), w.audience)
        for place, w in enumerate(writings)
    ]
    ranked = sorted(singles, key=lambda g: (not g.audience, -writings[g.members[0]].messages))
    groups = _joined_down_to(ranked[:_MOST_COMPARED], 2 * MOST_GROUPS)
    total = sum(group.weight for group in groups)
    while pair := _least_distinct(groups, total):
        groups = [*(g for g in groups if g is not pair[0] and g is not pair[1]), _joined(pair)]
    return sorted(_settled(groups, singles), key=lambda group: (-group.weight, group.members))


def name_for(writings: Sequence[Writing], taken: Collection[str]) -> str:
    rates = _mean(writings)
    formality, used = tone.formality(rates), {name.casefold() for name in taken}
    fitting = [
        str(entry["name"])
        for entry in bundled.table("people")["name"]
        if (bounds := entry.get("formality", (-1, 1)))[0] <= formality <= bounds[1]
        if "habit" not in entry or tone.share_of(entry["habit"], rates) >= 0.5
    ]
    numbered = (f"{fitting[0]} {number}" for number in count(2))
    return next(n for names in (fitting, numbered) for n in names if n.casefold() not in used)


def _weight(writing: Writing) -> float:
    return writing.messages if writing.audience else min(writing.messages, _MOST_WEIGHT)


def _mean(writings: Sequence[Writing]) -> Rates:
    weights = [_weight(each) for each in writings]
    rates: Rates = np.average([each.rates for each in writings], axis=0, weights=weights)
    return rates


def _joined(groups: Sequence[Group]) -> Group:
    weights = [group.weight for group in groups]
    return Group(
        tuple(sorted(member for group in groups for member in group.members)),
        sum(weights),
        np.average([group.rates for group in groups], axis=0, weights=weights),
        max(group.audience for group in groups),
    )


def _surprise(weight: NDArray[np.float64] | float, rates: Rates) -> NDArray[np.float64]:
    """Minus the log-likelihood of a group's habits under its own rates."""
    rates = np.clip(rates, 1e-9, 1 - 1e-9)
    entropy = -(rates * np.log(rates) + (1 - rates) * np.log(1 - rates)).sum(axis=-1)
    return np.asarray(weight * entropy)


def _costs(group: Group, others: Sequence[Group]) -> NDArray[np.float64]:
    """How much worse one set of rates explains the group and each other than two sets do."""
    weights = np.array([other.weight for other in others], dtype=np.float64)
    rates = np.array([other.rates for other in others])
    both = weights + group.weight
    mixed = (weights[:, None] * rates + group.weight * group.rates) / both[:, None]
    costs = (
        _surprise(both, mixed) - _surprise(weights, rates) - _surprise(group.weight, group.rates)
    )
    barred = [other is group or bool(group.audience and other.audience) for other in others]
    return np.where(barred, np.inf, costs)


def _joined_down_to(groups: list[Group], most: int) -> list[Group]:
    costs = np.array([_costs(group, groups) for group in groups])
    while len(groups) > most and np.isfinite(costs.min()):
        kept, gone = sorted(map(int, np.unravel_index(costs.argmin(), costs.shape)))
        groups[kept] = _joined([groups[kept], groups.pop(gone)])
        costs = np.delete(np.delete(costs, gone, axis=0), gone, axis=1)
        costs[kept, :] = costs[:, kept] = _costs(groups[kept], groups)
    return groups


def _least_distinct(groups: list[Group], total: float) -> tuple[Group, Group] | None:
    """The next two to join, or `None` once the groups are few and all distinct."""
    pairs = [(float(_costs(one, [other])[0]), one, other) for one, other in combinations(groups, 2)]
    pairs = sorted((pair for pair in pairs if np.isfinite(pair[0])), key=lambda pair: pair[0])
    for cost, one, other in pairs:
        difference = tone.difference(one.rates, other.rates)
        least = _LEAST_MESSAGES if difference >= _STRIKING_DIFFERENCE else _LEAST_SHARE * total
        small = any(g.weight < max(least, _LEAST_MESSAGES) for g in (one, other) if not g.audience)
        alike = cost < _LEAST_EVIDENCE or difference < _LEAST_DIFFERENCE
        alike |= tone.difference(one.rates, other.rates, greeting=False) < _LEAST_BEYOND_GREETING
        if len(groups) > MOST_GROUPS or small or alike:
            return one, other
    return None


def _settled(groups: list[Group], singles: list[Group]) -> list[Group]:
    """Everyone goes to the group that explains their messages best."""
    weights = np.array([[group.weight] for group in groups])
    rates = (weights * np.array([group.rates for group in groups]) + 0.5) / (weights + 1)
    members: list[list[Group]] = [[] for _ in groups]
    for single in singles:
        fits = np.log(rates) @ single.rates + np.log(1 - rates) @ (1 - single.rates)
        best = int(np.argmax(single.weight * fits + np.log(weights[:, 0])))
        if single.audience:
            best = [group.audience for group in groups].index(single.audience)
        members[best].append(single)
    return [_joined(each) for each in members if each]
