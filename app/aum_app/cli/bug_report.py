"""The command that prints the diagnostic log."""

import click

from aum_app.cli.terminal import say, show
from aum_core import diagnostics


@click.command("diagnostics")
def show_diagnostics() -> None:
    """Print the diagnostic log, to attach to a bug report. It holds nothing that you wrote."""
    show(diagnostics.report().rstrip("\n"))
    say(f"The log is kept in {diagnostics.folder()}.")


COMMANDS = (show_diagnostics,)
