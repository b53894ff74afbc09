"""Writing files that only their owner can read, whole or not at all. Private."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def create_private(path: Path) -> None:
    """Make an empty file with mode 0600, or fail if the name is taken."""
    os.close(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600))


@contextmanager
def scratch(beside: Path) -> Iterator[Path]:
    """Yield an empty private file in the same folder, and remove it afterwards."""
    path = beside.with_name(f".{beside.name[:40]}.{secrets.token_hex(4)}.part")
    create_private(path)
    try:
        yield path
    finally:
        path.unlink(missing_ok=True)


def sweep(folder: Path) -> None:
    """Remove the scratch files that a killed process left. Nothing may be using them."""
    for path in folder.glob(".*.????????.part*"):
        path.unlink(missing_ok=True)


@contextmanager
def staged(target: Path) -> Iterator[Path]:
    """Yield a private file to fill. It becomes `target`, durably, if the block succeeds."""
    with scratch(target) as draft:
        yield draft
        sync(draft)
        move(draft, target)


def write_private(target: Path, content: bytes) -> None:
    with staged(target) as draft:
        draft.write_bytes(content)


def sync(path: Path) -> None:
    with path.open("rb+") as stream:
        _flush(stream.fileno())


def move(source: Path, target: Path) -> None:
    """Rename, and make the rename survive a power cut where the platform allows."""
    source.replace(target)
    # The rename has happened, so a file system that cannot sync a folder is no failure.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            _flush(folder)
        finally:
            os.close(folder)


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync stops at the drive's own cache. A network drive may not offer more.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
