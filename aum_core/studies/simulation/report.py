"""The results as tables and as files."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from aum_core.studies.output import table, writing_to
from aum_core.studies.simulation.analysis import Effect, Results
from aum_core.studies.simulation.plan import Plan
from aum_core.studies.simulation.records import Observations
from aum_core.studies.simulation.statistics import Mean, Share, Test

_APART = ("fidelity", "context")
_CAVEAT = (
    "The participants are fictional and played by a model. Fidelity (1 to 5) and identification "
    "are model-labelled. `habits` is AUM's own comparison of writing habits, not LUAR, and "
    "`topic` is likeness of meaning, not of style. A dash is a figure that the data cannot give."
)


def as_json(plan: Plan, results: Results) -> dict[str, Any]:
    settings = {
        "generator": plan.generator.destination.address,
        "judge": plan.judge.destination.address,
        "seed": plan.seed,
        "digest": plan.digest,
    }
    return {"about": _CAVEAT, "plan": settings | asdict(plan.size), **asdict(results)}


def tables(results: Results) -> str:
    picked = [(condition, *_share(share)) for condition, share in results.identification.items()]
    return "\n\n".join(
        [
            "# Simulation study",
            _CAVEAT,
            table("Counts", ["", "n"], [(_words(k), n) for k, n in results.counts.items()]),
            _conditions(results),
            _contrasts(results),
            table("Identification (chance is 25%)", ["condition", "picked", "95% CI", "p"], picked),
            _effects("participant", results.by_participant),
            _effects("task", results.by_task),
            _checks(results),
        ]
    )


def write(plan: Plan, observed: Observations, results: Results) -> None:
    files = {
        "simulation.json": json.dumps(as_json(plan, results), indent=2),
        "simulation.md": tables(results),
        "trials.jsonl": "\n".join(json.dumps(asdict(trial)) for trial in observed.trials),
    }
    with writing_to(plan.folder):
        for name, text in files.items():
            (plan.folder / name).write_text(text + "\n", "utf-8")


def _conditions(results: Results) -> str:
    likeness = [m for m in next(iter(results.conditions.values())) if m not in _APART]
    return table(
        "Means over cells, with 95% intervals",
        ["condition", "cells rated", "fidelity", *likeness, f"context ({results.context_unit})"],
        [
            [
                *(condition, means["fidelity"].n, _mean(means["fidelity"], ".2f")),
                *(_mean(means[measure], ".3f") for measure in likeness),
                _number(means["context"].value, ".0f"),
            ]
            for condition, means in results.conditions.items()
        ],
    )


def _contrasts(results: Results) -> str:
    return table(
        "Planned contrasts, paired over cells",
        ["measure", "contrast", "n", "difference", "t", "W", "d_z", "Cliff's δ", "p (Holm)"],
        [
            [
                *(c.measure, f"{c.first} − {c.second}", c.result.difference.n),
                _mean(c.result.difference, "+.3f"),
                *(_number(c.result.t, "+.2f"), _number(c.result.wilcoxon, "g")),
                *(_number(c.result.d_z, "+.2f"), _number(c.result.cliffs_delta, "+.2f")),
                _number(c.holm_p, ".2g"),
            ]
            for c in results.contrasts
        ],
    )


def _effects(unit: str, effects: Mapping[str, Mapping[str, Effect]]) -> str:
    return table(
        f"k8 − notes by {unit} (exploratory)",
        ["measure", unit, "generic", "n", "difference"],
        [
            [measure, name, _number(e.generic, ".2f"), e.gain.n, _mean(e.gain, "+.3f")]
            for measure, group in effects.items()
            for name, e in group.items()
        ],
    )


def _checks(results: Results) -> str:
    rows = [
        (f"routed rightly: {_words(name)}", " ".join(_share(share)[:2]))
        for name, share in results.routing.items()
    ]
    rows += [
        (f"gain against generic {measure}, Spearman's ρ", _test(test))
        for measure, test in results.gain_against_generic.items()
    ]
    rows += [
        ("ratings of 1, 2, 3, 4, 5", ", ".join(map(str, results.ratings.values()))),
        ("ratings across repeats, ICC(2,1)", _number(results.reliability, ".2f")),
        ("picks by position, χ²", _test(results.position_bias)),
    ]
    return table("Checks (exploratory)", ["check", "result"], rows)


def _words(name: str) -> str:
    return name.replace("_", " ")


def _number(value: float | None, form: str) -> str:
    return "–" if value is None else format(value, form)


def _mean(mean: Mean, form: str) -> str:
    interval = f" [{mean.interval[0]:{form}}, {mean.interval[1]:{form}}]" if mean.interval else ""
    return _number(mean.value, form) + interval


def _share(share: Share) -> tuple[str, str, str]:
    interval = "[{:.1%}, {:.1%}]".format(*share.interval) if share.interval else "–"
    return f"{share.count} of {share.n}", interval, _number(share.p, ".2g")


def _test(test: Test | None) -> str:
    return f"{test.statistic:.2f}, p={test.p:.2g}" if test else "–"
