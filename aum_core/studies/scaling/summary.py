"""The paper's tables, from the solved instances."""

import csv
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean

from aum_core.studies.output import table, writing_to
from aum_core.studies.scaling.sweep import METHODS, Solved

USUAL_REDUNDANCY = 0.15
# Scores closer than this differ only by rounding, and count as a tie.
_TIE = 1e-12

ByMethod = Mapping[str, Mapping[float, float]]


@dataclass(frozen=True)
class Summary:
    """How the methods compare over the whole sweep. Gaps and rates are in percent."""

    seed: int
    cells: int
    instances: int
    tractable: int
    optimum_rate: Mapping[str, float]
    gap: ByMethod
    """By n, at the usual λ, averaged over k."""
    gap_by_lambda: ByMethod
    """At n=64, k=8."""
    evaluations: ByMethod
    """By n, at k=8 and the usual λ."""
    against_greedy: Mapping[str, Mapping[str, float]]
    """Wins, ties and losses over the whole sweep."""


def summarise(solved: Sequence[Solved], seed: int) -> Summary:
    usual = [s for s in solved if s.cell.redundancy == USUAL_REDUNDANCY]
    tractable = [(s.scores, s.optimum) for s in solved if s.optimum is not None]
    return Summary(
        seed=seed,
        cells=len({s.cell for s in solved}),
        instances=len(solved),
        tractable=len(tractable),
        optimum_rate={
            method: _percent(scores[method] >= optimum - _TIE for scores, optimum in tractable)
            for method in METHODS
        },
        gap=means(usual, "n", Solved.gap),
        gap_by_lambda=means(
            [s for s in solved if (s.cell.n, s.cell.k) == (64, 8)], "redundancy", Solved.gap
        ),
        evaluations=means([s for s in usual if s.cell.k == 8], "n", lambda s, m: s.evaluations[m]),
        against_greedy={
            method: _record([s.scores[method] - s.scores["greedy"] for s in solved])
            for method in METHODS
            if method != "greedy"
        },
    )


def means(solved: Iterable[Solved], by: str, value: Callable[[Solved, str], float]) -> ByMethod:
    """For each method, the mean of `value` at each level of the cell's attribute `by`."""
    groups: defaultdict[float, list[Solved]] = defaultdict(list)
    for one in solved:
        groups[getattr(one.cell, by)].append(one)
    return {
        method: {level: fmean(value(s, method) for s in groups[level]) for level in sorted(groups)}
        for method in METHODS
    }


def wins(solved: Solved, method: str) -> bool:
    return solved.scores[method] - solved.scores["greedy"] > _TIE


def tables(summary: Summary) -> str:
    rates = summary.optimum_rate.items()
    return "\n\n".join(
        [
            f"# Scaling study: {summary.instances:,} instances in {summary.cells} cells, "
            f"seed {summary.seed}",
            table(
                f"Exact optimum found, % of {summary.tractable} tractable instances",
                ["method", "%"],
                [(method, f"{rate:.1f}") for method, rate in rates],
            ),
            _grid("Gap to the best solution found, %, at λ=0.15", "n=", summary.gap, ".2f"),
            _grid("Gap, %, at n=64 and k=8", "λ=", summary.gap_by_lambda, ".2f"),
            _grid("Objective evaluations at k=8 and λ=0.15", "n=", summary.evaluations, ",.0f"),
            _grid("Against greedy, % of all instances", "", summary.against_greedy, ".1f"),
        ]
    )


def write(summary: Summary, solved: Sequence[Solved], folder: Path) -> None:
    with writing_to(folder):
        (folder / "scaling.json").write_text(json.dumps(asdict(summary), indent=2), "utf-8")
        (folder / "scaling.md").write_text(tables(summary) + "\n", "utf-8")
        with (folder / "scaling.csv").open("w", newline="", encoding="utf-8") as stream:
            rows = csv.writer(stream)
            rows.writerow(
                ["n", "k", "lambda", "instance", "method", "score", "evaluations", "optimum"]
            )
            rows.writerows(
                [*s.cell, s.index, method, s.scores[method], s.evaluations[method], s.optimum]
                for s in solved
                for method in METHODS
            )


def _percent(outcomes: Iterable[bool]) -> float:
    return 100 * fmean(outcomes)


def _record(leads: Sequence[float]) -> dict[str, float]:
    return {
        "wins": _percent(lead > _TIE for lead in leads),
        "ties": _percent(abs(lead) <= _TIE for lead in leads),
        "losses": _percent(lead < -_TIE for lead in leads),
    }


def _grid(
    title: str, prefix: str, values: ByMethod | Mapping[str, Mapping[str, float]], form: str
) -> str:
    head = ["method", *(f"{prefix}{level}" for level in values["dense"])]
    rows = [[name, *(format(x, form) for x in row.values())] for name, row in values.items()]
    return table(title, head, rows)
