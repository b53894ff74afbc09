"""The list of commands."""

from collections.abc import Callable, Sequence

import click

from aum_app.cli import (
    audiences,
    bug_report,
    cards,
    connections,
    destinations,
    drafting,
    learn,
    library,
    log,
    mailboxes,
    models,
    people,
    profile,
    settings,
    studies,
    upkeep,
    vault,
)


# There is no -h: click would find it inside a sentence that starts with a dash.
@click.group()
@click.version_option(package_name="aum")
def aum() -> None:
    """An assistant that writes like you, without handing you over.

    With no command, opens the window.
    """


for _module in (
    vault,
    upkeep,
    models,
    profile,
    learn,
    mailboxes,
    library,
    people,
    audiences,
    cards,
    connections,
    destinations,
    drafting,
    log,
    settings,
    studies,
    bug_report,
):
    for _command in _module.COMMANDS:
        aum.add_command(_command)


def function_for(arguments: Sequence[str]) -> Callable[..., object]:
    """The function of the command that these arguments name, or else that of `aum` itself."""
    command: click.Command = aum
    for word in arguments:
        if not isinstance(command, click.Group) or word not in command.commands:
            break
        command = command.commands[word]
    assert command.callback
    return command.callback
