"""Write the manual's generated pages. Run `python -m tests.docs.generate` after changing either."""

from pathlib import Path

import click

from aum_app.cli.commands import aum
from aum_core.services import reference

DOCS = Path(__file__).parents[2] / "docs"
MARK = "<!-- Generated from here on by `python -m tests.docs.generate`. -->\n"
_SOURCES = {"instrument": "†", "paper": "‡", "ours": ""}


def fields():
    for tier in reference.tiers().values():
        yield f"\n## {tier.label}\n\n{tier.about}"
        yield f"Key `{tier.key}`; due a look after {tier.review_days} days.\n"
        yield "| Field | Question | Starts as |\n|---|---|---|"
        for spec in reference.fields().values():
            if spec.tier is tier:
                rule = "this device only" if spec.default_sharing == "local" else "shareable"
                yield f"| `{spec.name}`{_SOURCES[spec.source]} | {spec.question} | {rule} |"
    yield "\n## Kinds of request\n\n| Kind | In the window | Draws on |\n|---|---|---|"
    for spec in reference.tasks().values():
        tiers = [tier.label for key, tier in reference.tiers().items() if key in spec.tiers]
        yield f"| `{spec.task}` | {spec.label} | {'; '.join(tiers) or 'Nothing'} |"


def commands(group=aum, path="aum"):
    if group is aum:
        yield "\n| Command | Does | Options |\n|---|---|---|"
    for name, command in group.commands.items():
        if not isinstance(command, click.Group) or command.invoke_without_command:
            context = click.Context(command)
            parts = [
                p.make_metavar(context) for p in command.params if isinstance(p, click.Argument)
            ]
            options = [
                f"`{o}`"
                for p in command.params
                if isinstance(p, click.Option) and not p.hidden
                for o in p.opts + p.secondary_opts
            ]
            usage = " ".join([path, name, *parts]).replace("|", "\\|")
            does = " ".join(command.help.split("\n\n")[0].split())
            yield f"| `{usage}` | {does} | {' '.join(options)} |"
        if isinstance(command, click.Group):
            yield from commands(command, f"{path} {name}")


def pages():
    for name, lines in (("fields.md", fields()), ("command-line.md", commands())):
        written = (DOCS / name).read_text("utf-8").partition(MARK)[0]
        yield DOCS / name, written + MARK + "\n".join(lines) + "\n"


if __name__ == "__main__":
    for path, text in pages():
        path.write_text(text, "utf-8")
