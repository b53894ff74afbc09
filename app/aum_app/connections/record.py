"""What AUM notes about a connection, in its own folder for that program. None of it is private."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import UTC, datetime

from aum_app.connections.programs import Program
from aum_app.connections.writing import write_whole


@dataclass(frozen=True)
class Record:
    """What was set up, so that it can be checked and undone."""

    command: str
    vault: str
    extension: str
    """The digest of its files."""
    revision: int
    written: list[str]


def load(program: Program) -> Record | None:
    try:
        return Record(**json.loads((program.own_folder / "record.json").read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def save(program: Program, record: Record) -> None:
    write_whole(program.own_folder / "record.json", json.dumps(asdict(record), indent=2).encode())


def note_start(program: Program) -> None:
    """The program has really started AUM's host or server, which shows that the setup works."""
    with suppress(OSError):
        (program.own_folder / "started").touch()


def forget_start(program: Program) -> None:
    (program.own_folder / "started").unlink(missing_ok=True)


def last_start(program: Program) -> datetime | None:
    try:
        return datetime.fromtimestamp((program.own_folder / "started").stat().st_mtime, UTC)
    except OSError:
        return None
