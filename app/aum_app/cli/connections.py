"""The commands that set up other programs, and those that the programs then run."""

import click

from aum_app import connection_phrases
from aum_app.cli.terminal import json_option, say, show, show_json
from aum_app.connections import assistants, record, setup
from aum_app.connections.programs import programs
from aum_core.services.vault_folder import vault_folder

_ANY_ASSISTANT = "mcp"


@click.command()
@click.argument(
    "program",
    type=click.Choice([*programs(), _ANY_ASSISTANT], case_sensitive=False),
    required=False,
    metavar="[PROGRAM]",
)
@click.option("--remove", is_flag=True, help="Undo it.")
@json_option
def connect(program: str | None, remove: bool, as_json: bool) -> None:
    """Let a browser, Thunderbird or an assistant ask AUM. With no PROGRAM, list them all.

    `aum connect mcp` prints the entry for an assistant that is not listed.
    """
    if remove and program in (None, _ANY_ASSISTANT):
        raise click.UsageError("Name the program to disconnect. `aum connect` lists them.")
    if program == _ANY_ASSISTANT:
        show(assistants.by_hand())
        say("Add this to the assistant's MCP settings. Nothing was written.")
    elif program is None:
        _list(as_json)
    else:
        chosen = programs()[program]
        paths = setup.remove(chosen) if remove else setup.connect(chosen)
        status = setup.status(chosen)
        if as_json:
            show_json(_as_json(status) | {"changed": list(map(str, paths))})
            return
        for path in paths:
            verb = "Wrote" if not remove else "Took AUM out of" if path.exists() else "Removed"
            show(f"{verb} {path}")
        if remove:
            say(f"{chosen.label} {'can no longer ask AUM' if paths else 'was not connected'}.")
        else:
            say(connection_phrases.about(status))


def _list(as_json: bool) -> None:
    statuses = [setup.status(program) for program in programs().values()]
    if as_json:
        show_json([_as_json(status) for status in statuses])
        return
    for status in statuses:
        about = connection_phrases.about(status) if status.state.is_set_up else ""
        show(f"{status.program.name:15} {connection_phrases.STATES[status.state]}. {about}".strip())


def _as_json(status: setup.Status) -> dict[str, object]:
    return {
        "program": status.program.name,
        "state": status.state,
        "last_start": status.last_start and status.last_start.isoformat(),
    }


@click.command()
@click.option("--program", hidden=True, help="Which of the programs that AUM set up is running it.")
def mcp(program: str | None) -> None:
    """Serve `get_my_voice` to an assistant, over MCP on standard input and output."""
    # Imported late: the SDK takes a second to load.
    from aum_app.bridge import mcp_server

    if known := programs().get(program or ""):
        record.note_start(known)
    mcp_server.run(vault_folder())


COMMANDS = (connect, mcp)
