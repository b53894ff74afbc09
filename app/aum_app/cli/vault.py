"""Commands for the vault and its keys."""

import sys

import click

from aum_app.cli.terminal import passphrase, say, secret, show, unlock
from aum_core.domain.errors import VaultExists
from aum_core.services.access import Access
from aum_core.services.keys import new_recovery_code, strength
from aum_core.services.session import Session


def _show_recovery_code(code: str) -> None:
    say("This recovery code opens the vault if you forget the passphrase. It is shown only once:")
    show(code)
    sys.stdout.flush()


def _say_changed(session: Session, news: str) -> None:
    say(f"{news} {session.keys.backup_warning()}".strip())


def _rate(chosen: str) -> None:
    say(f"Your passphrase: {strength(chosen).advice}")


@click.command()
def init() -> None:
    """Make a vault and print its recovery code."""
    access = Access()
    if access.exists():
        raise VaultExists(f"{access.home} already holds a vault. It was not touched.")
    session, code = access.create(chosen := passphrase(new=True))
    with session:
        _show_recovery_code(code)
    _rate(chosen)


@click.group()
def keys() -> None:
    """Change what opens the vault."""


@keys.command("passphrase")
def change_passphrase() -> None:
    """Change the passphrase. With no terminal, the new one is read from standard input."""
    with unlock() as session:
        session.keys.set_passphrase(chosen := secret("New passphrase", confirm=True))
        _rate(chosen)
        _say_changed(session, "The passphrase is changed.")


@keys.command()
def recover() -> None:
    """Set a new passphrase, given the recovery code.

    With no terminal, the code is read from standard input and the passphrase from
    AUM_PASSPHRASE_FILE.
    """
    with Access().recover(secret("Recovery code"), passphrase(new=True)) as session:
        _say_changed(session, "The passphrase is changed.")


@keys.command("recovery-code")
def recovery_code() -> None:
    """Print a new recovery code. The old one stops working."""
    with unlock() as session:
        _show_recovery_code(code := new_recovery_code())
        session.keys.set_recovery_code(code)
        _say_changed(session, "It is now in force.")


@keys.command()
def rotate() -> None:
    """Encrypt the vault under a new data key, and print its new recovery code."""
    with Access().unlock(known := passphrase()) as session:
        _show_recovery_code(code := new_recovery_code())
        had_keyring = session.keys.uses_keyring()
        session.keys.rotate(known, code)
        if had_keyring and not session.keys.uses_keyring():
            say("The system keyring did not take the new key. Try `aum keys keyring on`.")
        _say_changed(session, "The vault has a new key, and that code is now in force.")


@keys.command()
@click.argument("state", type=click.Choice(["on", "off"]))
def keyring(state: str) -> None:
    """Let the system keyring unlock the vault, or stop that."""
    with unlock() as session:
        session.keys.use_keyring(state == "on")


COMMANDS = (init, keys)
