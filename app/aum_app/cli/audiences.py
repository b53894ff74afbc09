"""Commands for audiences."""

from dataclasses import asdict

import click

from aum_app.cli.terminal import json_option, show, show_json, unlock
from aum_core.domain.audiences import Audience


@click.group()
def audience() -> None:
    """Keep samples, pinned fields and a writer for each kind of reader."""


@audience.command("set")
@click.argument("name")
@click.argument("items", nargs=-1)
@click.option("--to", "destination", default="", help="Its usual writer.")
def set_audience(name: str, items: tuple[str, ...], destination: str) -> None:
    """Add or replace an audience. ITEMS are fields to pin, and its samples as sample:ID."""
    with unlock() as session:
        exists = any(other.name.casefold() == name.casefold() for other in session.audiences.all())
        session.audiences.save(Audience(name, items, destination), name if exists else "")


@audience.command("list")
@json_option
def list_audiences(as_json: bool) -> None:
    """List the audiences."""
    with unlock() as session:
        every = session.audiences.all()
    if as_json:
        show_json([asdict(one) for one in every])
        return
    for one in every:
        to = f" (to {one.destination})" if one.destination else ""
        show(f"{one.name}{to}: {' '.join(one.items) or 'no items yet'}")


@audience.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove an audience. Its samples and fields stay."""
    with unlock() as session:
        session.audiences.remove(name)


COMMANDS = (audience,)
