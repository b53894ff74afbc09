"""The commands that run the paper's two studies. Each imports its study late, with numpy."""

from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aum_app.cli import terminal
from aum_app.cli.terminal import json_option, say, show, unlock
from aum_core.domain.errors import ApprovalVoid
from aum_core.domain.text import counted

if TYPE_CHECKING:
    from aum_core.studies.simulation.plan import Plan

_FOLDER = click.Path(file_okay=False, path_type=Path)
_COUNT = click.IntRange(min=1)
_seed_option = click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)


@click.group()
def study() -> None:
    """Run the paper's studies. Neither uses your own model."""


@study.command()
@click.option("--out", type=_FOLDER, help="Write the tables, data and plots to this folder.")
@_seed_option
@click.option("--instances", type=_COUNT, default=25, show_default=True, help="For each cell.")
@click.option("--workers", type=click.IntRange(1, 61), help="Processes. Default: one per core.")
@json_option
def scaling(
    out: Path | None, seed: int, instances: int, workers: int | None, as_json: bool
) -> None:
    """Compare the selectors on synthetic instances. Needs no vault and sends nothing."""
    from aum_core.studies.output import check_writable
    from aum_core.studies.scaling.summary import summarise, tables, write
    from aum_core.studies.scaling.sweep import sweep

    if out:
        check_writable(out)
    with terminal.progress("instances") as report:
        solved = sweep(seed, instances, workers, report)
    summary = summarise(solved, seed)
    if as_json:
        terminal.show_json(asdict(summary))
    else:
        show(tables(summary))
    if out:
        write(summary, solved, out)
        say(f"Wrote the tables and data to {out}.")
    if not find_spec("matplotlib"):
        say("Plots need the `studies` extra, which brings matplotlib.")
    elif out:
        from aum_core.studies.scaling.plots import draw

        draw(summary, solved, out)
        say(f"Wrote the plots to {out}.")


@study.command()
@click.option("--generator", required=True, metavar="NAME", help="Plays the people, and drafts.")
@click.option("--judge", required=True, metavar="NAME", help="Rates the drafts. Another model.")
@click.option("--out", type=_FOLDER, required=True, help="For the results and the log of calls.")
@click.option("--participants", type=click.IntRange(1, 16), default=16, show_default=True)
@click.option("--tasks", type=click.IntRange(1, 6), default=6, show_default=True)
@click.option("--repeats", type=click.IntRange(1, 100), default=3, show_default=True)
@click.option("--max-tokens", type=click.IntRange(min=24), help="Cut each reply at this length.")
@_seed_option
@click.option("--luar", is_flag=True, help="Download the LUAR style model and run its code.")
@click.option(
    "--tokenizer",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The generator's tokenizer.json, to count context in tokens.",
)
@click.option("--approve", "digest", metavar="DIGEST", help="The digest of the plan.")
@json_option
def simulation(
    generator: str,
    judge: str,
    out: Path,
    seed: int,
    luar: bool,
    tokenizer: Path | None,
    digest: str | None,
    as_json: bool,
    **size: int,
) -> None:
    """Draft for fictional people under eleven conditions, and have a second model judge.

    Shows the plan and asks once. With no terminal it needs --approve. Run it again to resume.
    """
    from aum_core.studies.simulation.plan import Plan, Size
    from aum_core.studies.simulation.run import check_ready, run

    check_ready()
    from aum_core.studies.simulation import analysis, report

    with unlock() as session:
        writers = session.destinations.lend(generator), session.destinations.lend(judge)
    plan = Plan(*writers, out, Size(**size), seed, luar, tokenizer)
    if digest is None:
        digest = _approval(plan, as_json)
    with terminal.progress("calls") as on_progress:
        observed = run(plan, digest.strip(), session.models, on_progress)
    results = analysis.analyse(observed, seed)
    report.write(plan, observed, results)
    if as_json:
        terminal.show_json(report.as_json(plan, results))
    else:
        show(report.tables(results))
    say(f"The results and the log of calls are in {out}.")


def _approval(plan: "Plan", as_json: bool) -> str:
    if terminal.at_terminal():
        say(_in_words(plan))
        if click.confirm(f"\nMake up to {counted(plan.calls, 'call')}?", err=True):
            return plan.digest
        raise ApprovalVoid("Nothing was sent.")
    if as_json:
        calls = {"generator": plan.generator_calls, "judge": plan.judge_calls}
        terminal.show_json({"digest": plan.digest, "calls": calls, "plan": _in_words(plan)})
    else:
        show(_in_words(plan))
    raise ApprovalVoid(
        "Nothing was sent: there is no terminal to ask. To go ahead with this plan, pass its "
        "digest as --approve."
    )


def _in_words(plan: "Plan") -> str:
    from aum_core.studies.simulation.call_log import answers_in
    from aum_core.studies.simulation.luar import REPOSITORY

    size = plan.size
    lines = [
        f"Study:     {counted(size.participants, 'fictional person', 'fictional people')}, "
        f"{counted(size.tasks, 'task')}, {counted(size.repeats, 'repeat')}"
    ]
    for role, to, calls in (
        ("Generator:", plan.generator.destination, plan.generator_calls),
        ("Judge:", plan.judge.destination, plan.judge_calls),
    ):
        where = f"{to.name}: {terminal.whereabouts(to)}"
        lines.append(f"{role:<11}up to {counted(calls, 'call')} to {where}")
    known = counted(len(answers_in(plan.folder)), "answer")
    lines.append(f"Log:       {plan.folder} ({known} there already)")
    if plan.luar:
        lines.append(f"LUAR:      downloads {REPOSITORY} and runs the code that comes with it")
    lines.append("Nothing of your own model is sent. A provider may charge for each call.")
    return "\n".join([*lines, f"Digest: {plan.digest}"])


COMMANDS = (study,)
