"""Walk files, folders and ZIPs, and hand out each document in them as a stream."""

import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from aum_core.domain.errors import InvalidInput, LimitExceeded
from aum_core.domain.text import size_in_words, storable
from aum_core.domain.work import Cancellation
from aum_core.domain.writing import Tally
from aum_core.sources import limits, streams, whatsapp
from aum_core.sources.formats import HEAD_BYTES, SAVE_AS_TEXT, Format, Kind, format_of
from aum_core.sources.meter import Meter
from aum_core.sources.records import Skip

_CHUNK_BYTES = 1 << 18
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
_OFFICE_MEMBERS = {"[Content_Types].xml", "mimetype", "Index/Document.iwa"}
_UPLOAD_TO_ASSISTANT = re.compile(r"file[-_][A-Za-z0-9]{16}")


@dataclass(frozen=True, slots=True)
class Entry:
    """A file on disk or in a ZIP."""

    name: str
    size: int
    weight: float
    """Its share of the bytes on disk."""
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
class Document:
    name: str
    format: Format
    chunks: Iterator[bytes]
    chosen: bool
    """The user picked this very file, so they should hear if it is of no use."""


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
    """Each document must be read before the next is asked for, which may close its ZIP."""

    def __init__(self, tally: Tally, meter: Meter) -> None:
        self._tally = tally
        self._meter = meter

    def documents(self, choice: Choice) -> Iterator[Document]:
        with reporting(choice.name, self._tally):
            if choice.is_folder:
                yield from self._group(choice.entries, depth=0)
            else:
                entry = choice.entries[0]
                yield from self._entry(entry, _format(entry), depth=0, chosen=True)

    def _group(self, entries: list[Entry], depth: int) -> Iterator[Document]:
        formats = []
        for entry in entries:
            self._meter.check()
            with reporting(entry.name, self._tally):
                formats.append((entry, _format(entry)))
        kinds = {found.kind for _, found in formats}
        attached = self._attached_to_chats(formats)
        # Loose text in a service's ZIP is what was uploaded or received, not what was typed.
        is_export = depth > 0 and bool(kinds & {Kind.MBOX, Kind.CHAT, Kind.JSON})
        for entry, found in formats:
            end = self._meter.done + entry.weight
            if found.kind is Kind.OTHER:
                self._tally.skipped[Skip.UNRELATED.value] += 1
            elif (
                entry.base_name in attached
                or (Kind.JSON in kinds and _UPLOAD_TO_ASSISTANT.match(entry.base_name))
                or (is_export and found.kind is Kind.PLAIN)
            ):
                self._tally.skipped[Skip.ATTACHMENT.value] += 1
            else:
                with reporting(entry.name, self._tally):
                    yield from self._entry(entry, found, depth, chosen=False)
            self._meter.move_to(end)

    def _attached_to_chats(self, formats: list[tuple[Entry, Format]]) -> set[str]:
        names = [entry.base_name for entry, found in formats if found.kind is not Kind.OTHER]
        candidates, attached = set(names), set()
        for entry, found in formats:
            if found.kind is Kind.CHAT and len(names) > 1:
                # A fault is reported when the chat itself is read.
                with reporting(entry.name, Tally()):
                    texts = streams.decoded(self._chunks(entry, weight=0), found.encoding)
                    attached |= candidates.intersection(whatsapp.attachment_names(texts))
        return attached

    def _entry(self, entry: Entry, found: Format, depth: int, chosen: bool) -> Iterator[Document]:
        if found.kind is Kind.OTHER:
            raise InvalidInput(found.why_not)
        if found.kind is not Kind.ZIP:
            self._meter.admit(entry.size)
            yield Document(entry.name, found, self._chunks(entry, entry.weight), chosen)
            return
        if depth >= limits.ZIP_DEPTH:
            raise InvalidInput(f"ZIPs are nested more than {limits.ZIP_DEPTH} deep. Unpack them.")
        if depth:
            self._meter.admit(entry.size)
        with entry.open() as stream, zipfile.ZipFile(stream) as archive:
            if _OFFICE_MEMBERS.intersection(archive.namelist()):
                raise InvalidInput(f"This is an office document. {SAVE_AS_TEXT}")
            yield from self._group(_members(entry, archive), depth + 1)

    def _chunks(self, entry: Entry, weight: float) -> Iterator[bytes]:
        start, read = self._meter.done, 0
        with entry.open() as stream:
            while chunk := stream.read(_CHUNK_BYTES):
                read += len(chunk)
                self._meter.move_to(start + weight * read / max(entry.size, read))
                yield chunk


def _format(entry: Entry) -> Format:
    with entry.open() as stream:
        return format_of(stream.read(HEAD_BYTES))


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
