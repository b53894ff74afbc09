"""What the window and the command line say about a program's connection."""

from aum_app.connections.browsers import profiles_of
from aum_app.connections.programs import Family, Program
from aum_app.connections.setup import State, Status
from aum_app.phrases import moment, tr

STATES = {
    State.NOT_FOUND: tr("Not found"),
    State.NOT_CONNECTED: tr("Not connected"),
    State.WAITING: tr("One step left"),
    State.WORKING: tr("Works"),
    State.OUTDATED: tr("Needs mending"),
}


def about(status: Status) -> str:
    """What the user should know or do next."""
    program = status.program
    if status.state is State.WAITING:
        return last_step(program)
    if status.state is State.OUTDATED:
        return tr("Something has changed or moved since it was set up. Connect it again.")
    if status.last_start:
        started = tr("It last reached AUM on {time}.").format(time=moment(status.last_start))
        return f"{how_to_use(program)} {started}"
    return "" if program.tested else tr("AUM has not been tried with it.")


def how_to_use(program: Program) -> str:
    if program.family is Family.ASSISTANT:
        return tr("Ask it to write something in your voice.")
    return tr("Type a note where the message goes, and press Alt+Shift+D.")


def last_step(program: Program) -> str:
    """What the program leaves for the user to do."""
    if program.family is Family.ASSISTANT or program.installs:
        words = tr("Quit {program} and start it again.")
    elif program.family is Family.CHROMIUM:
        words = tr(
            "On {program}'s Extensions page, turn on Developer mode, press “Load unpacked” and "
            "choose {folder}"
        )
    elif program.family is Family.FIREFOX:
        words = tr(
            "Mozilla has not signed the extension, so Firefox keeps it only until it quits. At "
            "about:debugging, under This Firefox, press “Load Temporary Add-on” and choose {file}"
        )
    elif profiles_of(program):
        words = tr("Start Thunderbird again, and under Add-ons and Themes switch AUM on.")
    else:
        words = tr("Under Add-ons and Themes, pick “Install Add-on From File” and choose {file}")
    own = program.own_folder
    return words.format(program=program.label, folder=own / "extension", file=own / "aum.xpi")
