"""Where the window of a vault listens.

It depends on the user and the vault alone, since assistants start AUM with few variables set.
"""

import hashlib
import os
import stat
import sys
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from aum_core.domain.errors import AumError

_RUNTIME, _SHARED = Path("/run/user"), Path("/tmp")


class NoPrivateFolder(AumError):
    """The folder for the socket could not be made, or is not this user's alone."""


@dataclass(frozen=True)
class Address:
    """A socket or a named pipe, and the file that its window holds locked."""

    socket: str
    lock: Path


def address_of(home: Path) -> Address:
    """`home` is the vault's folder, which need not exist."""
    name = hashlib.sha256(bytes(home.resolve())).hexdigest()[:16]
    folder = _private_folder()
    socket = rf"\\.\pipe\aum-{name}" if sys.platform == "win32" else str(folder / f"{name}.socket")
    return Address(socket, folder / f"{name}.lock")


def _private_folder() -> Path:
    """Callers check it too, so that another user cannot stand in for AUM."""
    if sys.platform == "win32":
        return platformdirs.user_cache_path("aum", ensure_exists=True)
    user = os.getuid()
    runtime = _RUNTIME / str(user)
    folder = runtime / "aum" if os.access(runtime, os.W_OK) else _SHARED / f"aum-{user}"
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        found = folder.lstat()
    except OSError as error:
        raise NoPrivateFolder(
            f"Other programs cannot reach AUM, which could not make {folder}: {error.strerror}."
        ) from error
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != user or found.st_mode & 0o077:
        raise NoPrivateFolder(
            f"Other programs cannot reach AUM, because {folder} is not yours alone. Remove it, and "
            "start AUM again."
        )
    return folder
