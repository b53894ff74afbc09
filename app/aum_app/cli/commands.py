"""The list of commands."""

import click

from aum_app.cli import (
    audiences,
    destinations,
    drafting,
    learn,
    log,
    models,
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
    audiences,
    destinations,
    drafting,
    log,
    settings,
    studies,
):
    for _command in _module.COMMANDS:
        aum.add_command(_command)
