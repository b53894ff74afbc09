"""What the commands share: talking to the person, reading input, and unlocking the vault."""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Any, BinaryIO

import click

from aum_app import phrases
from aum_core.domain.destinations import Destination
from aum_core.domain.errors import (
    InvalidInput,
    KeyringUnavailable,
    LimitExceeded,
    VaultDamaged,
    WrongSecret,
)
from aum_core.domain.limits import REQUEST_CHARS
from aum_core.domain.text import counted
from aum_core.domain.upkeep import Forgotten
from aum_core.domain.work import OnProgress, Progress
from aum_core.services import text_input
from aum_core.services.access import Access
from aum_core.services.session import Session
from aum_core.services.transfer import UNENCRYPTED

_CONTROL = re.compile(r"(?!\r\n)[\x00-\x08\x0b-\x1f\x7f-\x9f]")
# UTF-8 needs at most four bytes for a character.
_MOST_INPUT_BYTES = 4 * REQUEST_CHARS + 1024

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
ROW_ID = click.IntRange(1, 2**53)
"""The number of a sample or a log entry, within what the vault can be asked for."""
FREE_TEXT = {"ignore_unknown_options": True}
"""Lets an argument start with a dash, as a sentence may."""


class Choice(click.Choice[str]):
    """The values of an enum. click would offer the names of its members."""

    def __init__(self, members: Iterable[StrEnum]) -> None:
        self._members = {member.value: member for member in members}
        super().__init__(list(self._members), case_sensitive=False)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return self._members[super().convert(value, param, ctx)]


def harmless(text: str) -> str:
    """A writer's reply must not be able to steer the terminal."""
    return _CONTROL.sub("\ufffd", text)


def say(text: str) -> None:
    print(harmless(text), file=sys.stderr)


def show(text: str) -> None:
    print(harmless(text) if sys.stdout.isatty() else text)


def show_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def whereabouts(to: Destination) -> str:
    """Exactly where a request goes, and whether that is on this device."""
    return f"{to.address} ({phrases.place(to).lower()})"


def at_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def text_argument(text: str) -> str:
    """`-` stands for standard input, which keeps the text out of the list of processes."""
    return text_in(sys.stdin.buffer) if text == "-" else text


def text_in(stream: BinaryIO) -> str:
    decoded = text_input.read_text(_bytes_in(stream), "The input")
    if warning := decoded.warning("The input"):
        say(warning)
    return decoded.text


def _bytes_in(stream: BinaryIO) -> bytes:
    content = stream.read(_MOST_INPUT_BYTES + 1)
    if len(content) > _MOST_INPUT_BYTES:
        raise LimitExceeded(f"The input is over the limit of {REQUEST_CHARS:,} characters.")
    return content


def secret(prompt: str, *, confirm: bool = False) -> str:
    """Ask without echo, or with no terminal read standard input. Never an argument."""
    if not at_terminal():
        return text_input.read_secret(_bytes_in(sys.stdin.buffer), "The input")
    return str(click.prompt(prompt, hide_input=True, confirmation_prompt=confirm, err=True))


def passphrase(*, new: bool = False) -> str:
    if name := os.environ.get("AUM_PASSPHRASE_FILE"):
        try:
            content = Path(name).read_bytes()
        except OSError as error:
            raise InvalidInput(
                f"Could not read AUM_PASSPHRASE_FILE ({name}): {error.strerror}."
            ) from error
        return text_input.read_secret(content, "AUM_PASSPHRASE_FILE")
    if not at_terminal():
        raise InvalidInput(
            "There is no terminal to ask for the passphrase. Set AUM_PASSPHRASE_FILE."
        )
    return secret("Choose a passphrase" if new else "Passphrase", confirm=new)


def unlock() -> Session:
    try:
        return _unlock(Access())
    except VaultDamaged as error:
        raise VaultDamaged(f"{error} `aum check` looks for a good backup.") from error


def _unlock(access: Access) -> Session:
    if access.uses_keyring() and not os.environ.get("AUM_PASSPHRASE_FILE"):
        try:
            return access.unlock_with_keyring()
        except (KeyringUnavailable, WrongSecret) as error:
            say(str(error))
    return access.unlock(passphrase())


def export(session: Session, file: str, chunks: Iterable[str]) -> None:
    if file == "-" and sys.stdout.isatty():
        sys.stdout.writelines(map(harmless, chunks))
    elif file == "-":
        sys.stdout.buffer.writelines(chunk.encode() for chunk in chunks)
    else:
        session.transfer.save(Path(file), chunks)
    say(UNENCRYPTED)


@contextmanager
def progress(label: str = "") -> Iterator[OnProgress]:
    """One line that updates at a terminal; elsewhere a line for every tenth."""
    live, last = sys.stderr.isatty(), ""

    def report(now: Progress) -> None:
        nonlocal last
        percent = 100 * now.done // max(now.total, 1)
        line = f"{now.stage} {label}".rstrip() + f": {percent if live else percent // 10 * 10}%"
        if line != last:
            print(f"\r{line}\x1b[K" if live else line, end="" if live else "\n", file=sys.stderr)
            last = line

    try:
        yield report
    finally:
        if live and last:
            print(file=sys.stderr)


def report_forgotten(result: Forgotten) -> None:
    say(f"Forgotten, and erased from {counted(result.entries, 'log entry', 'log entries')}.")
    for note in result.beyond_reach:
        say(note)
