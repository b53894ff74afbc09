"""Connect a program, disconnect it, and tell whether it works."""

import shutil
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from aum_app.bridge import launching
from aum_app.connections import assistants, browsers, extension, record
from aum_app.connections.programs import Family, Program
from aum_app.connections.record import Record
from aum_core.services.vault_folder import vault_folder


class State(StrEnum):
    """How far a program's connection has got."""

    NOT_FOUND = "not_found"
    NOT_CONNECTED = "not_connected"
    WAITING = "waiting"
    """It is set up, and the program has yet to start AUM's part."""
    WORKING = "working"
    OUTDATED = "outdated"
    """AUM or its vault has moved, the extension has changed, or a file is gone."""

    @property
    def is_set_up(self) -> bool:
        return self not in (State.NOT_FOUND, State.NOT_CONNECTED)


@dataclass(frozen=True)
class Status:
    """One program's connection at one moment."""

    program: Program
    state: State
    last_start: datetime | None = None


def status(program: Program) -> Status:
    if (made := record.load(program)) is None:
        return Status(program, State.NOT_CONNECTED if program.is_installed else State.NOT_FOUND)
    if not _is_current(program, made):
        return Status(program, State.OUTDATED)
    started = record.last_start(program)
    return Status(program, State.WORKING if started else State.WAITING, started)


def connect(program: Program) -> list[Path]:
    """Return what was written. Connecting again mends whatever has gone wrong."""
    earlier = record.load(program)
    was_current = earlier is not None and _is_current(program, earlier)
    made = _wanted(program, earlier)
    written: list[Path] = []
    if program.family is Family.ASSISTANT:
        written = assistants.connect(program)
        record.save(program, made)
    else:
        try:
            written.extend(browsers.connect(program, made.revision))
        except OSError:
            # So that what has been written so far can still be removed.
            record.save(program, replace(made, extension="", written=_joined(earlier, written)))
            raise
        record.save(program, replace(made, written=_joined(earlier, written)))
    if not was_current:
        record.forget_start(program)
    return written


def remove(program: Program) -> list[Path]:
    """Return what was changed or deleted."""
    made = record.load(program)
    changed = assistants.remove(program) if program.family is Family.ASSISTANT else []
    for path in map(Path, made.written if made else ()):
        if path.is_file() and not path.is_relative_to(program.own_folder):
            path.unlink()
            changed.append(path)
    if program.family is not Family.ASSISTANT:
        browsers.unregister(program)
    if program.own_folder.exists():
        shutil.rmtree(program.own_folder)
        changed.append(program.own_folder)
    return changed


def _wanted(program: Program, earlier: Record | None) -> Record:
    digest = "" if program.family is Family.ASSISTANT else extension.digest(program.family)
    revision = earlier.revision + (earlier.extension != digest) if earlier else 1
    return Record(launching.command()[0], str(vault_folder()), digest, revision, [])


def _joined(earlier: Record | None, written: list[Path]) -> list[str]:
    paths = [*map(Path, earlier.written if earlier else ()), *written]
    return list(dict.fromkeys(str(path) for path in paths if path.exists()))


def _is_current(program: Program, made: Record) -> bool:
    wanted = _wanted(program, made)
    # One environment's Python goes by several names.
    same_aum = (
        Path(made.command).exists() and Path(made.command).parent == Path(wanted.command).parent
    )
    in_place = program.family is not Family.ASSISTANT or assistants.is_in_place(program)
    folders = {Path(path).parent for path in made.written}
    return (
        same_aum
        and in_place
        and all(Path(profile, "extensions") in folders for profile in browsers.profiles_of(program))
        and (made.vault, made.extension) == (wanted.vault, wanted.extension)
        and all(Path(path).exists() for path in made.written)
    )
