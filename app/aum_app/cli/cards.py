"""Commands for voice cards."""

import click

from aum_app import phrases
from aum_app.cli.terminal import ROW_ID, json_option, progress, say, show, show_json, unlock
from aum_core.domain.cards import Card
from aum_core.domain.errors import NotFound
from aum_core.domain.text import counted

_audience = click.argument("audience")
_message = click.argument("message", type=ROW_ID)


@click.group()
def card() -> None:
    """Review and change what a writer is shown of your voice for an audience."""


@card.command("show")
@_audience
@json_option
def show_card(audience: str, as_json: bool) -> None:
    """Print an audience's card, with its messages as a remote writer would get them."""
    with unlock() as session:
        found = session.cards.get(audience)
    if as_json:
        show_json(_as_json(found))
        return
    state = phrases.RULES[found.sharing] if found.reviewed_at else "Not yet accepted"
    show(f"{found.audience} ({found.key}): {state}")
    for habit in found.habits:
        show(f"Habit: {habit.text}")
    for number, rule in enumerate(found.rules, 1):
        show(f"Rule {number}: {rule.text}")
    for message in found.messages:
        show(f"\nMessage {message.id}:\n{message.text}")


def _as_json(found: Card) -> dict[str, object]:
    return {
        "key": found.key,
        "audience": found.audience,
        "accepted": found.reviewed_at is not None,
        "sharing": found.sharing,
        "borrows_from": found.lender or None,
        "habits": [habit.text for habit in found.habits],
        "rules": [rule.text for rule in found.rules],
        "messages": [{"id": message.id, "text": message.text} for message in found.messages],
    }


@card.command()
@_audience
def accept(audience: str) -> None:
    """Let a card be used. Until then it goes to no writer."""
    with unlock() as session:
        session.cards.accept(audience)


@card.command()
@_audience
@_message
def strike(audience: str, message: int) -> None:
    """Take a message off a card. It stays in the library, and goes to no writer again."""
    with unlock() as session:
        session.cards.strike(audience, message)


@card.command()
@_audience
@_message
def swap(audience: str, message: int) -> None:
    """Strike a message out, and print the one that takes its place."""
    with unlock() as session:
        other = session.cards.swap(audience, message)
    if other:
        show(f"Message {other.id}:\n{other.text}")
    else:
        say("It is struck out. No other message is fit to take its place.")


@card.command()
@_audience
def refresh(audience: str) -> None:
    """Make a card anew from the library. Any new message on it adds to a provider's total."""
    with unlock() as session, progress() as report:
        made = session.cards.refresh(audience, report)
    say(f"It now holds {counted(len(made.messages), 'message')}.")


@card.command("remove-rule")
@_audience
@click.argument("number", type=ROW_ID)
def remove_rule(audience: str, number: int) -> None:
    """Take a rule off a card, by the number that `card show` gives it."""
    with unlock() as session:
        rules = session.cards.get(audience).rules
        if number > len(rules):
            raise NotFound(f"That card has {counted(len(rules), 'rule')}.")
        session.coaching.remove_rule(audience, rules[number - 1])


COMMANDS = (card,)
