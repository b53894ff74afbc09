"""The diagnostic log: a small plain file that a user can attach to a bug report.

It is not encrypted, so no function here takes text. A line is made of enum members, numbers, and
names from the source code or the model catalogue. Python's `logging` is not used, so that no
library's records can reach the file. Nothing is written until `start`, and writing never raises.
"""

import os
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from aum_core.domain.errors import AumError, Cancelled

if TYPE_CHECKING:
    from aum_core.domain.catalogue import CatalogueModel
    from aum_core.domain.destinations import Destination
    from aum_core.domain.disclosures import Outcome

FILE_BYTES = 64 * 1024
"""A file of this size becomes the older file, and the one that was older is dropped."""
_NEWER, _OLDER = "aum.log", "aum.old.log"
_MOST_FRAMES = 12
_MOST_CAUSES = 3
_LIBRARIES = ("PySide6-Essentials", "sqlcipher3", "onnxruntime", "httpx2", "llama-cpp-python")

_writing = False
_last_error = ""


class Event(Enum):
    """Something worth a line that needs no further detail."""

    UNLOCKED = auto()
    LOCKED = auto()


def folder() -> Path:
    """`AUM_LOGS`, or else the platform's folder for logs."""
    return Path(os.environ.get("AUM_LOGS") or platformdirs.user_log_path("aum")).expanduser()


def start(command: Callable[..., object]) -> None:
    """Begin logging. The command is given as its function, which cannot hold its arguments."""
    global _writing
    _writing = True
    _write(f"started {command.__module__}.{command.__name__}")


def note(event: Event) -> None:
    _write(Event(event).name.lower())


def sent(writer: "Destination", outcome: "Outcome", began: datetime) -> None:
    """Of the writer, only its kind and whether it is on this device are written."""
    # Imported late, to keep the domain off the start-up path.
    from aum_core.domain.destinations import Kind
    from aum_core.domain.disclosures import Outcome

    seconds = (datetime.now(UTC) - began).total_seconds()
    place = "local" if writer.local else "remote"
    _write(f"send {Kind(writer.kind)} {place} {Outcome(outcome)} {seconds:.1f}s")


@contextmanager
def download(model: "CatalogueModel") -> Iterator[None]:
    """Log how the block, which fetches `model`, ends and how long it takes."""
    began, ending = time.monotonic(), "completed"
    try:
        yield
    except BaseException as failure:
        ending = type(failure).__name__
        raise
    finally:
        _write(f"download {model.name} {ending} {time.monotonic() - began:.1f}s")


def qt_message(level: Enum, category: Enum) -> None:
    _write(f"qt {level.name} {category.name.lower()}")


def error(raised: BaseException) -> None:
    """Log an exception's type and where it was raised. Its message may quote the user."""
    global _last_error
    if not _writing or isinstance(raised, Cancelled):
        return
    if isinstance(raised, AumError):
        line = f"error {_with_causes(raised, frames=1)}"
    else:
        line = f"fault in AUM {_version('aum')}: {_with_causes(raised, _MOST_FRAMES)}"
    # Work that is repeated every second would otherwise push all else out of the log.
    if line != _last_error:
        _write(line)
        _last_error = line


def report() -> str:
    """The versions in use, and then the log, oldest line first."""
    import platform

    lines = [
        f"AUM {_version('aum')}, Python {platform.python_version()}",
        f"{sys.platform} {platform.release()} {platform.machine()}",
        ", ".join(f"{name} {_version(name)}" for name in _LIBRARIES),
        "",
    ]
    for name in (_OLDER, _NEWER):
        try:
            lines += (folder() / name).read_text("ascii", errors="replace").splitlines()
        except FileNotFoundError:
            continue
        except OSError as failure:
            lines.append(f"{name} could not be read ({type(failure).__name__}).")
    return "\n".join(lines) + "\n"


def delete() -> None:
    """Remove the log. This process writes no more, or locking would at once begin a new one."""
    global _writing
    _writing = False
    for name in (_OLDER, _NEWER):
        with suppress(OSError):
            (folder() / name).unlink()


def _with_causes(raised: BaseException | None, frames: int) -> str:
    """Places are given by module, since a file's path can hold the user's name."""
    parts: list[str] = []
    while raised is not None and len(parts) <= _MOST_CAUSES:
        places = [
            f"{frame.f_globals.get('__name__')}:{line}"
            for frame, line in traceback.walk_tb(raised.__traceback__)
        ]
        parts.append(f"{type(raised).__name__} at {' < '.join(places[::-1][:frames]) or '?'}")
        raised = raised.__cause__ or raised.__context__
    return "; after ".join(parts)


def _version(package: str) -> str:
    # Imported late, to keep it off the start-up path.
    from importlib import metadata

    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return "unknown"


def _write(line: str) -> None:
    """The file is opened for each line, so that the window and commands can share it."""
    global _last_error
    if not _writing:
        return
    _last_error = ""
    stamped = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ} [{os.getpid()}] {line}\n"
    path = folder() / _NEWER
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(path, "ab", opener=lambda name, flags: os.open(name, flags, 0o600)) as stream:
            stream.write(stamped.encode("ascii", errors="replace"))
            full = stream.tell() >= FILE_BYTES
        if full:
            path.replace(path.with_name(_OLDER))
