"""From observations to results. The unit is the (participant, task) cell, averaged over repeats."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from aum_core.studies.simulation import statistics
from aum_core.studies.simulation.materials import LINE_UP, Condition
from aum_core.studies.simulation.records import Observations, Trial
from aum_core.studies.simulation.statistics import Mean, Paired, Share, Test

_Cell = tuple[str, str]
_Pair = tuple[Condition, Condition]

_MAIN = (Condition.K8, Condition.NOTES)
_CONTROLS = (Condition.RANDOM, Condition.ALL_TIERS, Condition.DENSE, Condition.GREEDY)
_PLANNED = (
    _MAIN,
    (Condition.K8, Condition.GENERIC),
    (Condition.FULL, Condition.NOTES),
    (Condition.K8, Condition.FULL),
    *((Condition.K8, control) for control in _CONTROLS),
)
_BUDGETS = ((Condition.K16, Condition.K8), (Condition.K8, Condition.K4))
# These get their own Holm correction, so that they do not change the p values of the paper's.
_VOICE = ((Condition.VOICE, Condition.K8), (Condition.VOICE, Condition.GENERIC))


@dataclass(frozen=True)
class Contrast:
    """Two conditions compared on one measure, with a p value corrected by Holm's method."""

    measure: str
    first: Condition
    second: Condition
    result: Paired
    holm_p: float | None
    """From Wilcoxon's test for fidelity, which is ordinal, and from the t test otherwise."""


@dataclass(frozen=True)
class Effect:
    """How much eight retrieved fields gain over preference notes, for a participant or a task."""

    generic: float | None
    gain: Mean


@dataclass(frozen=True)
class Results:
    """Every figure that the study reports. Its fields are the keys of the JSON."""

    context_unit: str
    counts: Mapping[str, int]
    conditions: Mapping[Condition, Mapping[str, Mean]]
    contrasts: Sequence[Contrast]
    identification: Mapping[Condition, Share]
    by_participant: Mapping[str, Mapping[str, Effect]]
    """By measure, then by participant."""
    by_task: Mapping[str, Mapping[str, Effect]]
    gain_against_generic: Mapping[str, Test | None]
    """Spearman's correlation over participants."""
    routing: Mapping[str, Share]
    ratings: Mapping[int, int]
    reliability: float | None
    position_bias: Test | None


def analyse(observed: Observations, seed: int) -> Results:
    trials, routings = observed.trials, observed.routings
    # Likeness of topic is shown for contrast. It says nothing of style, so it is never tested.
    tested = ["fidelity", *(name for name in observed.measures if name != "topic")]
    picks = [trial for trial in trials if trial.picked]
    ratings = Counter(d.scores.get("fidelity") for t in trials for d in t.drafts.values())
    by_participant = {measure: _effects(trials, measure, 0, seed) for measure in tested}
    personal = [routing for routing in routings if not routing.truth.simple]
    return Results(
        context_unit=observed.context_unit,
        counts={**observed.counts, **_losses(trials)},
        conditions={
            condition: {
                measure: statistics.mean(list(_cells(trials, condition, measure).values()), seed)
                for measure in (*tested, "topic", "context")
            }
            for condition in Condition
        },
        contrasts=[
            contrast
            for measure in tested
            for family in (_PLANNED + (_BUDGETS if measure == "fidelity" else ()), _VOICE)
            for contrast in _contrasts(trials, measure, family, seed)
        ],
        identification={
            c: statistics.share(sum(t.picked is c for t in picks), len(picks), 1 / len(LINE_UP))
            for c in LINE_UP
        },
        by_participant=by_participant,
        by_task={measure: _effects(trials, measure, 1, seed) for measure in tested},
        gain_against_generic={m: _trend(effects) for m, effects in by_participant.items()},
        routing={
            "simple_or_not": statistics.share(
                sum(r.truth.simple == r.routed.simple for r in routings), len(routings)
            ),
            "task_type": statistics.share(
                sum(r.truth is r.routed for r in personal), len(personal)
            ),
        },
        ratings={rating: ratings[rating] for rating in range(1, 6)},
        reliability=_reliability(trials),
        position_bias=statistics.evenness(
            [sum(trial.slot == slot for trial in picks) for slot in range(len(LINE_UP))]
        ),
    )


def _repeats(
    trials: Sequence[Trial], condition: Condition, measure: str
) -> dict[_Cell, list[float]]:
    values: defaultdict[_Cell, list[float]] = defaultdict(list)
    for trial in trials:
        if draft := trial.drafts.get(condition):
            value = draft.context if measure == "context" else draft.scores.get(measure)
            if value is not None:
                values[trial.participant, trial.task].append(value)
    return values


def _cells(trials: Sequence[Trial], condition: Condition, measure: str) -> dict[_Cell, float]:
    return {cell: fmean(values) for cell, values in _repeats(trials, condition, measure).items()}


def _differences(trials: Sequence[Trial], pair: _Pair, measure: str) -> list[float]:
    """One difference for each cell. A cell that lacks either condition is left out."""
    first, second = (_cells(trials, condition, measure) for condition in pair)
    return [first[cell] - second[cell] for cell in first if cell in second]


def _contrasts(
    trials: Sequence[Trial], measure: str, family: Sequence[_Pair], seed: int
) -> list[Contrast]:
    results = [statistics.paired(_differences(trials, pair, measure), seed) for pair in family]
    ps = statistics.holm([r.wilcoxon_p if measure == "fidelity" else r.t_p for r in results])
    return [
        Contrast(measure, *pair, result, p)
        for pair, result, p in zip(family, results, ps, strict=True)
    ]


def _effects(trials: Sequence[Trial], measure: str, part: int, seed: int) -> dict[str, Effect]:
    """`part` is 0 to group by participant, and 1 to group by task."""
    groups: defaultdict[str, list[Trial]] = defaultdict(list)
    for trial in trials:
        groups[(trial.participant, trial.task)[part]].append(trial)
    effects = {}
    for name, group in groups.items():
        generic = _cells(group, Condition.GENERIC, measure).values()
        gain = statistics.mean(_differences(group, _MAIN, measure), seed)
        effects[name] = Effect(fmean(generic) if generic else None, gain)
    return effects


def _trend(effects: Mapping[str, Effect]) -> Test | None:
    points = [
        (round(effect.generic, 10), round(effect.gain.value, 10))
        for effect in effects.values()
        if effect.generic is not None and effect.gain.value is not None
    ]
    return statistics.spearman([x for x, _ in points], [y for _, y in points])


def _reliability(trials: Sequence[Trial]) -> float | None:
    repeats = len({trial.repeat for trial in trials})
    rows = (row for c in Condition for row in _repeats(trials, c, "fidelity").values())
    return statistics.icc([row for row in rows if len(row) == repeats])


def _losses(trials: Sequence[Trial]) -> dict[str, int]:
    drafts = [draft for trial in trials for draft in trial.drafts.values()]
    written = [draft for draft in drafts if draft.text]
    return {
        "trials": len(trials),
        "trials_without_request_or_reference": sum(not trial.drafts for trial in trials),
        "drafts_empty": len(drafts) - len(written),
        "drafts_quoting_a_field": sum(draft.quotes_field for draft in drafts),
        "ratings_asked": len(written),
        "ratings_unreadable": sum("fidelity" not in draft.scores for draft in written),
        "picks_asked": sum(trial.lined_up for trial in trials),
        "picks_unreadable": sum(trial.lined_up and not trial.picked for trial in trials),
    }
