"""Commands for the people whom the user writes to."""

from dataclasses import replace
from typing import Any

import click

from aum_app import phrases
from aum_app.cli.terminal import json_option, say, show, show_json, unlock
from aum_core.domain.people import Ending, Person
from aum_core.domain.text import counted


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def people(context: click.Context, as_json: bool) -> None:
    """List the people in your library, those with the most messages first."""
    if context.invoked_subcommand:
        return
    with unlock() as session:
        everyone = session.people.all()
    if as_json:
        show_json([_as_json(person) for person in everyone])
        return
    for person in everyone:
        label, audience = phrases.one_line(person.label, 200), person.audience or "no audience"
        show(f"{label}: {counted(person.messages, 'message')}, {audience}")
    if not everyone:
        say("AUM knows nobody yet. To change that: aum learn FILE --accept --keep")


def _as_json(person: Person) -> dict[str, object]:
    return {
        "name": person.name,
        "addresses": person.addresses,
        "messages": person.messages,
        "audience": person.audience or None,
        "language": person.language or None,
    }


@people.command()
@click.argument("who")
@click.argument("audience")
def move(who: str, audience: str) -> None:
    """Put a person in another audience. WHO is a name or an address."""
    with unlock() as session:
        session.people.move(who, audience)


@people.command()
@click.argument("who")
@click.option("--name", help="What AUM lists them as.")
@click.option("--greeting", help='Such as "Hi Tom,", or "" for none.')
@click.option("--sign-off", help='Such as "Cheers,", or "" for none.')
@click.option("--signed", help="Your name, as you sign it to them.")
@click.option("--signature", help="The lines under your name.")
def edit(who: str, name: str | None, greeting: str | None, **parts: str | None) -> None:
    """Change a person's name, or how a message to them begins and ends."""
    parts["name"] = parts.pop("signed")
    with unlock() as session:
        person = session.people.get(who)
        given: dict[str, Any] = {part: text for part, text in parts.items() if text is not None}
        session.people.edit(
            person.key,
            person.name if name is None else name,
            person.greeting if greeting is None else greeting,
            replace(person.ending or Ending(), **given),
        )


COMMANDS = (people,)
