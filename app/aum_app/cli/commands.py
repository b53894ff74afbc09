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


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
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
