"""Commands for the library of the user's own messages."""

import click

from aum_app import phrases
from aum_app.cli import terminal
from aum_app.cli.terminal import ROW_ID, json_option, progress, say, show, show_json, unlock
from aum_core.domain.library import Message
from aum_core.domain.text import counted


@click.group(invoke_without_command=True)
@click.option("--search", default="", help="Words in the text or in a recipient's name.")
@click.option("--for", "person", default="", metavar="WHO", help="Only those to this person.")
@click.option("--audience", default="", help="Only those to this audience.")
@click.option("--limit", type=ROW_ID, default=50, show_default=True, help="The most to list.")
@json_option
@click.pass_context
def library(
    context: click.Context, search: str, person: str, audience: str, limit: int, as_json: bool
) -> None:
    """List the messages that AUM keeps, newest first."""
    if context.invoked_subcommand:
        return
    with unlock() as session:
        found = session.library.page(search, person=person, audience=audience, size=limit + 1)
    if as_json:
        show_json([_as_json(message) for message in found[:limit]])
    else:
        for message in found[:limit]:
            day = phrases.day(message.sent_at) if message.sent_at else "no date"
            to = phrases.one_line(", ".join(message.to), 30) or "nobody"
            show(f"{message.id:5}  {day}  to {to}: {phrases.one_line(message.text)}")
    if len(found) > limit:
        say(f"These are the newest {limit:,}. For more, raise --limit.")


def _as_json(message: Message) -> dict[str, object]:
    return {
        "id": message.id,
        "sent_at": message.sent_at and message.sent_at.isoformat(),
        "medium": message.medium,
        "to": message.to,
        "text": message.text,
    }


@library.command()
@click.argument("messages", metavar="ID...", nargs=-1, required=True, type=ROW_ID)
def delete(messages: tuple[int, ...]) -> None:
    """Erase messages from the library, the cards and the log. No import brings them back."""
    with unlock() as session:
        if terminal.at_terminal():
            question = f"Erase {counted(len(messages), 'message')} for good?"
            click.confirm(question, abort=True, err=True)
        terminal.report_forgotten(session.forgetting.forget_messages(messages))


@library.command()
def sort() -> None:
    """Find an audience for everyone who has none, and make the cards that are missing."""
    with unlock() as session, progress() as report:
        session.library.sort(report)


COMMANDS = (library,)
