"""Writing files that only their owner can read, whole or not at all. Private."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def create_private(path: Path) -> None:
    """Make an empty file with mode 0600, or fail if the name is taken."""
    os.close(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600))


@contextmanager
def staged(target: Path) -> Iterator[Path]:
    """Yield a private file to fill. It becomes `target`, durably, if the block succeeds."""
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.part")
    create_private(draft)
    try:
        yield draft
        with draft.open("rb+") as stream:
            os.fsync(stream.fileno())
        move(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def write_private(target: Path, content: bytes) -> None:
    with staged(target) as draft:
        draft.write_bytes(content)


def move(source: Path, target: Path) -> None:
    """Rename, and make the rename survive a power cut where the platform allows."""
    source.replace(target)
    if os.name == "posix":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
