"""Commands that check, back up, restore and erase."""

import os
import shlex
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from aum_app import phrases
from aum_app.cli.terminal import (
    at_terminal,
    passphrase,
    report_forgotten,
    say,
    show,
    text_argument,
    unlock,
)
from aum_core.domain.errors import InvalidInput, KeyringUnavailable, VaultError, VaultExists
from aum_core.domain.upkeep import Condition, Diagnosis
from aum_core.services.access import Access
from aum_core.services.forgetting import OUTSIDE

_file = click.argument("file", type=click.Path(path_type=Path))


@click.command()
def check() -> None:
    """Read the whole vault, and say what is wrong with it, if anything."""
    found = _diagnosis(Access())
    lines = [found.message]
    if good := found.last_good_backup:
        lines.append(f"The last good backup is from {phrases.moment(good.made)}: {good.path}")
    if found.condition is Condition.SOUND:
        show("\n".join(lines))
        return
    if good:
        lines.append(f"To go back to it: aum restore --set-aside {_quoted(good.path)}")
    elif found.condition not in (Condition.WRONG_PASSPHRASE, Condition.NEWER):
        lines.append("No automatic backup opens with this passphrase.")
    raise VaultError("\n".join(lines))


def _quoted(path: Path) -> str:
    return f'"{path}"' if os.name == "nt" else shlex.quote(str(path))


def _diagnosis(access: Access) -> Diagnosis:
    if not access.exists():
        access.uses_keyring()  # says that there is no vault, before a passphrase is asked for
    if not os.environ.get("AUM_PASSPHRASE_FILE"):
        with suppress(VaultError, KeyringUnavailable):
            if access.uses_keyring():
                found = access.check(None)
                # A stale key in the keyring says nothing about the vault.
                if found.condition is not Condition.WRONG_PASSPHRASE:
                    return found
    return access.check(passphrase())


@click.command()
@_file
def backup(file: Path) -> None:
    """Write the whole vault to one encrypted file."""
    with unlock() as session:
        session.backups.save(file)
    say("Saved and checked. It opens with today's passphrase or recovery code.")


@click.command()
@_file
@click.option("--set-aside", is_flag=True, help="Move a vault that is in the way to a subfolder.")
@click.option(
    "--other-passphrase",
    is_flag=True,
    help="That vault has another one: read it from standard input.",
)
def restore(file: Path, set_aside: bool, other_passphrase: bool) -> None:
    """Check a backup, and make it the vault in an empty AUM_HOME.

    Its recovery code works in place of its passphrase. What a vault that is set aside has sent
    still counts, and its stricter limits stay.
    """
    access = Access()
    if access.exists() and not set_aside:
        raise VaultExists(
            f"{access.home} already holds a vault. It was not touched. With --set-aside it moves "
            "to a subfolder."
        )
    earlier = access.set_aside_vaults()
    ask = partial(_present_passphrase, other_passphrase)
    restored = access.restore(file, passphrase(), set_aside=set_aside, ask_secret=ask)
    say(f"Restored to {access.home}. {restored.message}")
    for aside in access.set_aside_vaults():
        if aside not in earlier:
            say(f"What was there, with its automatic backups, is now in {aside}.")


def _present_passphrase(piped: bool) -> str:
    if not at_terminal():
        return text_argument("-").rstrip("\r\n") if piped else ""
    prompt = "To count what the present vault has sent, type its passphrase (Enter skips this)"
    return str(click.prompt(prompt, "", hide_input=True, show_default=False, err=True))


@click.command()
@click.argument("field", required=False)
@click.option("--removed-samples", is_flag=True, help="Forget every sample that you have removed.")
def forget(field: str | None, removed_samples: bool) -> None:
    """Erase a field, sample:ID, card:ID or person:WHO from the vault and its automatic backups.

    A person goes with your messages to them, and the text of the requests that were for them.
    """
    if (field is not None) == removed_samples:
        raise click.UsageError("Name one field or sample, or give --removed-samples.")
    with unlock() as session:
        if at_terminal():
            click.confirm(f"Erase {field or 'them'} for good?", abort=True, err=True)
        service = session.forgetting
        result = service.forget_removed_samples() if field is None else service.forget(field)
    report_forgotten(result)


@click.command("delete-everything")
def delete_everything() -> None:
    """Delete the vault and its automatic backups. Type or pipe in "delete everything"."""
    with unlock() as session:
        words = "delete everything"
        typed = click.prompt(f'Type "{words}"', err=True) if at_terminal() else text_argument("-")
        if typed.strip().lower() != words:
            raise InvalidInput(f'Nothing was deleted. To confirm, type "{words}".')
        session.forgetting.delete_everything()
    say(f"Deleted. What was sent cannot be recalled. {OUTSIDE}")


COMMANDS = (check, backup, restore, forget, delete_everything)
