"""Commands for audiences."""

from dataclasses import asdict

import click

from aum_app.cli.terminal import json_option, show, show_json, unlock
from aum_core.domain.audiences import Audience, Voice
from aum_core.domain.text import counted


@click.group()
def audience() -> None:
    """Groups of people to whom you write alike, each with samples, pinned fields and a writer."""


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
        voices = {voice.audience.name: voice for voice in session.audiences.voices()}
    if as_json:
        show_json([asdict(one) | _about(voices[one.name]) for one in every])
        return
    for one in every:
        to = f" (to {one.destination})" if one.destination else ""
        show(f"{one.name}{to}: {_in_words(voices[one.name])}")


def _about(voice: Voice) -> dict[str, object]:
    return {
        "people": len(voice.people),
        "messages": voice.messages,
        "card": voice.card and voice.card.key,
    }


def _in_words(voice: Voice) -> str:
    parts = [" ".join(voice.audience.items)]
    if voice.messages:
        people = counted(len(voice.people), "person", "people")
        parts.append(f"{counted(voice.messages, 'message')} to {people}")
    if voice.card:
        parts.append(voice.card.key + (", not yet accepted" if voice.awaits_review else ""))
    if voice.borrows_from:
        parts.append(f"borrows from {voice.borrows_from}")
    return "; ".join(filter(None, parts)) or "empty: no items yet"


@audience.command()
@click.argument("name")
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Give an audience another name."""
    with unlock() as session:
        session.audiences.rename(name, new_name)


@audience.command()
@click.argument("name")
@click.argument("into")
def merge(name: str, into: str) -> None:
    """Give an audience's people, items and rules to another, and remove it."""
    with unlock() as session:
        session.audiences.merge(name, into)


@audience.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove an audience. Its card goes; its samples, fields, people and messages stay."""
    with unlock() as session:
        session.audiences.remove(name)


COMMANDS = (audience,)
