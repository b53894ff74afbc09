"""The paper's figures 18 to 21. Needs matplotlib, from the `studies` extra."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from aum_core.studies.output import writing_to
from aum_core.studies.scaling.summary import USUAL_REDUNDANCY, ByMethod, Summary, means, wins
from aum_core.studies.scaling.sweep import Solved

# The Okabe-Ito colours, each with a marker of its own so that colour is never the only cue.
_LINES = {
    "random": ("Random", "#999999", "x"),
    "afsa_study": ("Swarm, study budget", "#D55E00", "v"),
    "afsa_scaled": ("Swarm, scaled budget", "#E69F00", "^"),
    "dense": ("Dense top-k", "#CC79A7", "D"),
    "greedy": ("Greedy", "#0072B2", "s"),
    "afsa_warm": ("Swarm, warm start", "#009E73", "o"),
}
_GAP = "Gap to the best found (%)"


def draw(summary: Summary, solved: Sequence[Solved], folder: Path) -> None:
    usual = [s for s in solved if s.cell.redundancy == USUAL_REDUNDANCY]
    figures = {"gap": _gaps(usual), "search": _search(summary, usual)}
    with writing_to(folder):
        for name, figure in figures.items():
            handles, labels = figure.axes[0].get_legend_handles_labels()
            figure.legend(handles, labels, loc="outside lower center", ncols=6, frameon=False)
            figure.savefig(folder / f"scaling-{name}.png", dpi=110)


def _gaps(usual: Sequence[Solved]) -> Figure:
    budgets = sorted({s.cell.k for s in usual})
    figure = Figure((11, 3.8), layout="constrained")
    panels = figure.subplots(1, len(budgets), sharex=True, sharey=True, squeeze=False)[0]
    for k, axes in zip(budgets, panels, strict=True):
        gaps = means((s for s in usual if s.cell.k == k), "n", Solved.gap)
        _plot(axes, f"k={k}, λ=0.15", gaps)
        _along_n(axes, usual)
    _gap_scale(panels[0])
    return figure


def _search(summary: Summary, usual: Sequence[Solved]) -> Figure:
    figure = Figure((11, 3.8), layout="constrained")
    weight, cost, lead = figure.subplots(1, 3)
    _plot(weight, "The redundancy weight (n=64, k=8)", summary.gap_by_lambda)
    weight.set_xticks(list(summary.gap_by_lambda["greedy"]))
    weight.set_xlabel("λ")
    _gap_scale(weight)
    _plot(cost, "Cost (k=8, λ=0.15)", summary.evaluations)
    cost.set(yscale="log", ylabel="Objective evaluations")
    _along_n(cost, usual)
    rates = means(usual, "n", lambda s, method: 100 * wins(s, method))
    _plot(lead, "Better than greedy (λ=0.15)", {m: rates[m] for m in rates if m != "greedy"})
    lead.set_ylabel("Instances (%)")
    _along_n(lead, usual)
    return figure


def _plot(axes: Axes, title: str, values: ByMethod) -> None:
    for method, (label, colour, marker) in _LINES.items():
        if line := values.get(method):
            axes.plot(
                list(line), list(line.values()), label=label, color=colour, marker=marker, ms=5
            )
    axes.set_title(title, fontsize=11)
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)


def _along_n(axes: Axes, solved: Sequence[Solved]) -> None:
    sizes = sorted({s.cell.n for s in solved})
    axes.set_xscale("log", base=2)
    axes.set_xticks(sizes, list(map(str, sizes)))
    axes.set_xlabel("Fields, n")


def _gap_scale(axes: Axes) -> None:
    """Logarithmic, but linear near zero, where the best methods lie."""
    axes.set_yscale("symlog", linthresh=0.1, linscale=0.6)
    axes.set_yticks([0, 0.1, 1, 10, 100], ["0", "0.1", "1", "10", "100"])
    axes.set_ylim(-0.015, 200)
    axes.set_ylabel(_GAP)
