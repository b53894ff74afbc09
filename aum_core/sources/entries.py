"""The files on disk, in folders and in archives, and what to say when one cannot be read."""

import gzip
import io
import os
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, cast

from aum_core.domain.errors import InvalidInput, LimitExceeded
from aum_core.domain.text import DecodedText, size_in_words, storable
from aum_core.domain.work import Cancellation
from aum_core.domain.writing import Tally
from aum_core.sources import folders, limits

_ZIP_FAULTS = (
    *(zipfile.BadZipFile, gzip.BadGzipFile, zlib.error),
    *(EOFError, NotImplementedError, ValueError),
)
_MOST_NOTES = 20


@dataclass(frozen=True, slots=True)
class Entry:
    """A file on disk or in a ZIP."""

    name: str
    size: int
    weight: float
    """How many bytes on disk it stands for, which is less than its size if it is packed."""
    open: Callable[[], IO[bytes]]

    @property
    def base_name(self) -> str:
        return self.name.rpartition("/")[2]


@dataclass(frozen=True)
class Choice:
    """One path that the user chose."""

    name: str
    entries: list[Entry]
    is_folder: bool


@contextmanager
def reporting(name: str, tally: Tally) -> Iterator[None]:
    """Turn the failure of one file into a message, so that the others are still read."""
    try:
        yield
    except LimitExceeded:
        raise
    except InvalidInput as error:
        cause = str(error)
    except _ZIP_FAULTS:
        cause = "The file is damaged or incomplete. Download or export it again."
    except OSError as error:
        cause = f"It cannot be read: {error.strerror or error}."
    else:
        return
    tally.problems.append(storable(f"{name}: {cause}"))


def warner(name: str, tally: Tally) -> Callable[[DecodedText], None]:
    """The `warn` of a document. It notes only the first warning about each file."""
    warned = False

    def warn(decoded: DecodedText) -> None:
        nonlocal warned
        if not warned and (warning := decoded.warning(storable(name))):
            warned = True
            if len(tally.notes) <= _MOST_NOTES:
                tally.notes.append(warning if len(tally.notes) < _MOST_NOTES else "… and more.")

    return warn


def choices(paths: Sequence[Path], tally: Tally, cancellation: Cancellation) -> list[Choice]:
    found = []
    for path in paths:
        name = path.name or str(path)
        with reporting(name, tally):
            if path.is_dir():
                found.append(Choice(name, list(_folder(path, tally, cancellation)), True))
            else:
                found.append(Choice(name, [_file(path, name)], False))
    return found


def _folder(root: Path, tally: Tally, cancellation: Cancellation) -> Iterator[Entry]:
    def report(error: OSError) -> None:
        with reporting(Path(error.filename).name, tally):
            raise error

    for folder, inner, names in os.walk(root, onerror=report):
        cancellation.check()
        inner[:] = sorted(name for name in inner if not _is_hidden(Path(folder, name)))
        for path in (Path(folder, name) for name in sorted(names) if not folders.is_hidden(name)):
            name = (root.name / path.relative_to(root)).as_posix()
            with reporting(name, tally):
                yield _file(path, name)


def _is_hidden(folder: Path) -> bool:
    return folders.is_hidden(folder.name) and not (folder / "cur").is_dir()


def _file(path: Path, name: str) -> Entry:
    status = path.stat()
    # Opening a pipe or a device can wait for ever.
    if not stat.S_ISREG(status.st_mode):
        raise InvalidInput("This is not an ordinary file.")
    return Entry(name, status.st_size, status.st_size, lambda: path.open("rb"))


def members_of(entry: Entry, archive: zipfile.ZipFile) -> list[Entry]:
    # In file order, since going backwards in a ZIP within a ZIP unpacks it again from the start.
    members = [
        member
        for member in sorted(archive.infolist(), key=lambda member: member.header_offset)
        if member.file_size and not folders.is_hidden(member.filename)
    ]
    if any(member.flag_bits & 1 for member in members):
        raise InvalidInput("This ZIP has a password. Unpack it and choose the folder.")
    # Only with these two methods does `zipfile` bound what a single read unpacks.
    if {member.compress_type for member in members} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise InvalidInput("This ZIP is packed in an unusual way. Unpack it and choose the folder.")
    refuse_past_expansion(entry, sum(member.file_size for member in members))
    packed = sum(member.compress_size for member in members) or 1
    return [
        Entry(
            f"{entry.name}/{member.filename}",
            member.file_size,
            entry.weight * member.compress_size / packed,
            partial(archive.open, member),
        )
        for member in members
    ]


def gunzipped(entry: Entry) -> Entry:
    """Its size is not known until it has been read."""

    def open_it() -> IO[bytes]:
        stream = entry.open()
        unpacked = gzip.GzipFile(fileobj=stream)
        # So that closing it closes the stream too.
        unpacked.myfileobj = cast(io.FileIO, stream)
        return cast(IO[bytes], unpacked)

    return replace(entry, open=open_it)


def refuse_past_expansion(entry: Entry, size: int) -> None:
    if size > max(limits.ZIP_EXPANSION_FLOOR_BYTES, limits.ZIP_EXPANSION * entry.weight):
        raise LimitExceeded(
            f"{storable(entry.name)} would unpack to {size_in_words(size)}, past the limit of "
            f"{limits.ZIP_EXPANSION} times its size."
        )
