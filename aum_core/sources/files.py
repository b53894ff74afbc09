"""Walk files, folders and ZIPs, and hand out each document in them as a stream."""

import os
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from aum_core.decoding import encoding_of
from aum_core.domain.errors import InvalidInput, LimitExceeded
from aum_core.domain.text import DecodedText, size_in_words, storable
from aum_core.domain.work import Cancellation
from aum_core.domain.writing import Tally
from aum_core.sources import limits
from aum_core.sources.formats import format_of, plain, unreadable
from aum_core.sources.meter import Meter
from aum_core.sources.records import Document, Format, Skip, Unreadable

_CHUNK_BYTES = 1 << 18
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
_OFFICE_MEMBERS = {"[Content_Types].xml", "mimetype", "Index/Document.iwa"}
_ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08")
_NOT_ASCII = bytes(range(128, 256))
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


@dataclass(frozen=True)
class _Identified:
    """A file whose start has been looked at."""

    entry: Entry
    format: Format | Unreadable | None
    """None for a ZIP."""
    encoding: str = "utf-8"


@contextmanager
def reporting(name: str, tally: Tally) -> Iterator[None]:
    """Turn the failure of one file into a message, so that the others are still read."""
    try:
        yield
    except LimitExceeded:
        raise
    except InvalidInput as error:
        cause = str(error)
    except OSError as error:
        cause = f"It cannot be read: {error.strerror or error}."
    except _ZIP_FAULTS:
        cause = "The file is damaged or incomplete. Download or export it again."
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

    for folder, folders, names in os.walk(root, onerror=report):
        cancellation.check()
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        for path in (Path(folder, name) for name in sorted(names) if not _is_hidden(name)):
            name = (root.name / path.relative_to(root)).as_posix()
            with reporting(name, tally):
                yield _file(path, name)


def _file(path: Path, name: str) -> Entry:
    status = path.stat()
    # Opening a pipe or a device can wait for ever.
    if not stat.S_ISREG(status.st_mode):
        raise InvalidInput("This is not an ordinary file.")
    return Entry(name, status.st_size, status.st_size, lambda: path.open("rb"))


def _is_hidden(name: str) -> bool:
    return name == "__MACOSX" or (name.startswith(".") and name not in {".", ".."})


class Walk:
    """Goes through the chosen paths, and pairs each readable file with its format.

    Read each document before asking for the next, since that may close the ZIP that holds it.
    """

    def __init__(self, tally: Tally, meter: Meter) -> None:
        self._tally = tally
        self._meter = meter

    def documents(self, choice: Choice) -> Iterator[tuple[Format, Document]]:
        with reporting(choice.name, self._tally):
            if choice.is_folder:
                yield from self._group(choice.entries, depth=0)
            else:
                yield from self._open(_identify(choice.entries[0]), depth=0, chosen=True)

    def _group(self, entries: list[Entry], depth: int) -> Iterator[tuple[Format, Document]]:
        """The files of one folder or ZIP. `depth` is the number of ZIPs around them."""
        files = []
        for entry in entries:
            self._meter.check()
            with reporting(entry.name, self._tally):
                files.append(_identify(entry))
        attachments = self._attachments(files)
        in_export = depth > 0 and any(
            isinstance(file.format, Format) and file.format.is_export for file in files
        )
        for file in files:
            end = self._meter.done + file.entry.weight
            if isinstance(file.format, Unreadable):
                self._tally.skipped[Skip.UNRELATED.value] += 1
            elif file.entry.base_name in attachments or (in_export and file.format is plain.FORMAT):
                self._tally.skipped[Skip.ATTACHMENT.value] += 1
            else:
                with reporting(file.entry.name, self._tally):
                    yield from self._open(file, depth, chosen=False)
            self._meter.move_to(end)

    def _attachments(self, files: list[_Identified]) -> set[str]:
        """The names of the files that came with one of the others."""
        readable = [file for file in files if not isinstance(file.format, Unreadable)]
        names = {file.entry.base_name for file in readable}
        formats = {file.format for file in readable if isinstance(file.format, Format)}
        patterns = [each.attachment_pattern for each in formats if each.attachment_pattern]
        found = {name for name in names if any(pattern.match(name) for pattern in patterns)}
        for file in readable if len(readable) > 1 else ():
            if isinstance(file.format, Format) and file.format.attachment_names:
                # Faults and warnings are dropped here, and reported when the file itself is read.
                with reporting(file.entry.name, dropped := Tally()):
                    document = self._document(file, dropped, weight=0, chosen=False)
                    found |= names.intersection(file.format.attachment_names(document))
        return found

    def _open(
        self, file: _Identified, depth: int, chosen: bool
    ) -> Iterator[tuple[Format, Document]]:
        entry = file.entry
        if isinstance(file.format, Unreadable):
            raise InvalidInput(file.format.advice)
        if file.format:
            self._meter.admit(entry.size)
            yield file.format, self._document(file, self._tally, entry.weight, chosen)
            return
        if depth >= limits.ZIP_DEPTH:
            raise InvalidInput(f"ZIPs are nested more than {limits.ZIP_DEPTH} deep. Unpack them.")
        if depth:
            self._meter.admit(entry.size)
        with entry.open() as stream, zipfile.ZipFile(stream) as archive:
            if _OFFICE_MEMBERS.intersection(archive.namelist()):
                raise InvalidInput(f"This is an office document. {unreadable.SAVE_AS_TEXT}")
            yield from self._group(_members(entry, archive), depth + 1)

    def _document(self, file: _Identified, tally: Tally, weight: float, chosen: bool) -> Document:
        name, chunks = file.entry.name, self._chunks(file.entry, weight)
        return Document(name, chunks, file.encoding, warner(name, tally), chosen)

    def _chunks(self, entry: Entry, weight: float) -> Iterator[bytes]:
        start, read = self._meter.done, 0
        with entry.open() as stream:
            while chunk := stream.read(_CHUNK_BYTES):
                read += len(chunk)
                self._meter.move_to(start + weight * read / max(entry.size, read))
                yield chunk


def _identify(entry: Entry) -> _Identified:
    with entry.open() as stream:
        head = stream.read(limits.HEAD_BYTES)
    if head.startswith(_ZIP_SIGNATURES):
        return _Identified(entry, None)
    if refused := unreadable.by_signature(head):
        return _Identified(entry, refused)
    # Half a character at the cut would make UTF-8 look like another encoding.
    encoding = encoding_of(head.rstrip(_NOT_ASCII) if entry.size > len(head) else head)
    return _Identified(entry, format_of(head.decode(encoding, "replace")), encoding)


def _members(entry: Entry, archive: zipfile.ZipFile) -> list[Entry]:
    # In file order, since going backwards in a ZIP within a ZIP unpacks it again from the start.
    members = [
        member
        for member in sorted(archive.infolist(), key=lambda member: member.header_offset)
        if member.file_size and not any(map(_is_hidden, member.filename.split("/")))
    ]
    if any(member.flag_bits & 1 for member in members):
        raise InvalidInput("This ZIP has a password. Unpack it and choose the folder.")
    # Only with these two methods does `zipfile` bound what a single read unpacks.
    if {member.compress_type for member in members} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise InvalidInput("This ZIP is packed in an unusual way. Unpack it and choose the folder.")
    size = sum(member.file_size for member in members)
    if size > max(limits.ZIP_EXPANSION_FLOOR_BYTES, limits.ZIP_EXPANSION * entry.weight):
        raise LimitExceeded(
            f"{storable(entry.name)} would unpack to {size_in_words(size)}, past the limit of "
            f"{limits.ZIP_EXPANSION} times its size."
        )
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
