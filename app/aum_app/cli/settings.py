"""The command that shows and changes settings."""

from dataclasses import asdict
from typing import Any

import click

from aum_app.cli.terminal import Choice, show_json, unlock
from aum_core.domain import limits
from aum_core.domain.settings import Mode, Selector


@click.command()
@click.option("-k", type=click.IntRange(limits.K_MIN, limits.K_MAX), help="The most items.")
@click.option("--lambda", "redundancy", type=float, help="The weight against similar fields.")
@click.option("--selector", type=Choice(Selector))
@click.option("--mode", type=Choice(Mode))
@click.option("--names", help="Names to point out before a remote send, separated by commas.")
@click.option("--idle-minutes", type=int, help="When the unused window locks; 0 is never.")
def settings(names: str | None, **options: Any) -> None:
    """Change the given settings, and print all of them as JSON."""
    changes = {name: value for name, value in options.items() if value is not None}
    if names is not None:
        changes["names"] = names.split(",")
    with unlock() as session:
        current = session.settings.change(**changes) if changes else session.settings.load()
    show_json(asdict(current))


COMMANDS = (settings,)
