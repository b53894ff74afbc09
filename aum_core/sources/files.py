"""Walk files, folders and ZIPs, and hand out each document in them as a stream."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath

from aum_core.decoding import encoding_of
from aum_core.domain.errors import InvalidInput
from aum_core.domain.text import storable
from aum_core.domain.writing import Tally
from aum_core.sources import entries, folders, limits
from aum_core.sources.entries import Choice, Entry, reporting, warner
from aum_core.sources.formats import binary_format_of, format_of, unreadable
from aum_core.sources.meter import Meter
from aum_core.sources.records import Document, Export, Format, Skip, Unreadable

_CHUNK_BYTES = 1 << 18
_OFFICE_MEMBERS = {"[Content_Types].xml", "mimetype", "Index/Document.iwa"}
_ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08")
_GZIP_SIGNATURE = b"\x1f\x8b"
_NOT_ASCII = bytes(range(128, 256))
_UPLOADS = Unreadable(
    "This holds the files that were uploaded to ChatGPT, which may be anyone's writing. Choose the "
    "ZIP with the conversations."
)


@dataclass(frozen=True)
class _Identified:
    """A file whose start has been looked at."""

    entry: Entry
    format: Format | Unreadable | None
    """None for a ZIP."""
    encoding: str = "utf-8"


class Walk:
    """Goes through the chosen paths, and pairs each readable file with its format.

    Read each document before asking for the next, since that may close the ZIP that holds it.
    """

    def __init__(self, tally: Tally, meter: Meter) -> None:
        self._tally = tally
        self._meter = meter
        self._advised: set[str] = set()

    def documents(self, choice: Choice) -> Iterator[tuple[Format, Document]]:
        with reporting(choice.name, self._tally):
            if choice.is_folder:
                yield from self._group(choice.entries, depth=0)
            else:
                yield from self._open(_identify(choice.entries[0]), 0, Export(), chosen=True)

    def _group(self, group: list[Entry], depth: int) -> Iterator[tuple[Format, Document]]:
        """The files of one folder or ZIP. `depth` is the number of ZIPs around them."""
        files = []
        for entry in group:
            self._meter.check()
            with reporting(entry.name, self._tally):
                files.append(_identify(entry))
        attachments, export = self._attachments(files), self._export(files)
        uploads = _Uploads(files, in_zip=depth > 0)
        for file in files:
            name, end = file.entry.name, self._meter.done + file.entry.weight
            is_prose = isinstance(file.format, Format) and file.format.is_prose
            if isinstance(file.format, Unreadable):
                self._pass_over(name, file.format)
            elif file.entry.base_name in attachments or uploads.holds(name, is_prose):
                self._tally.skipped[Skip.ATTACHMENT.value] += 1
            elif is_prose and not folders.may_be_prose(name):
                self._tally.skipped[Skip.UNRELATED.value] += 1
            else:
                with reporting(name, self._tally):
                    yield from self._open(file, depth, export, chosen=False)
            self._meter.move_to(end)

    def _pass_over(self, name: str, kind: Unreadable) -> None:
        """An export that AUM cannot read is named once, however many files it has."""
        if kind.holds_writing and kind.advice not in self._advised:
            self._advised.add(kind.advice)
            self._tally.problems.append(storable(f"{name}: {kind.advice}"))
        else:
            self._tally.skipped[Skip.UNRELATED.value] += 1

    def _export(self, files: list[_Identified]) -> Export:
        by_name = {file.entry.name: file for file in files}

        def find(name: str) -> Document | None:
            file = by_name.get(name)
            return self._document(file, Tally(), 0, Export(), chosen=False) if file else None

        return Export(find)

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
                    document = self._document(file, dropped, 0, Export(), chosen=False)
                    found |= names.intersection(file.format.attachment_names(document))
        return found

    def _open(
        self, file: _Identified, depth: int, export: Export, chosen: bool
    ) -> Iterator[tuple[Format, Document]]:
        entry = file.entry
        if isinstance(file.format, Unreadable):
            raise InvalidInput(file.format.advice)
        if file.format:
            self._meter.admit(entry.size)
            yield file.format, self._document(file, self._tally, entry.weight, export, chosen)
            return
        if depth >= limits.ZIP_DEPTH:
            raise InvalidInput(f"ZIPs are nested more than {limits.ZIP_DEPTH} deep. Unpack them.")
        if depth:
            self._meter.admit(entry.size)
        with entry.open() as stream, zipfile.ZipFile(stream) as archive:
            if _OFFICE_MEMBERS.intersection(archive.namelist()):
                raise InvalidInput(f"This is an office document. {unreadable.SAVE_AS_TEXT}")
            yield from self._group(entries.members_of(entry, archive), depth + 1)

    def _document(
        self, file: _Identified, tally: Tally, weight: float, export: Export, chosen: bool
    ) -> Document:
        name, chunks = file.entry.name, self._chunks(file.entry, weight)
        return Document(
            name, chunks, file.encoding, warner(name, tally), chosen, file.entry.open, export
        )

    def _chunks(self, entry: Entry, weight: float) -> Iterator[bytes]:
        start, read = self._meter.done, 0
        with entry.open() as stream:
            while chunk := stream.read(_CHUNK_BYTES):
                read += len(chunk)
                if read > entry.size:
                    entries.refuse_past_expansion(entry, read)
                    self._meter.admit(len(chunk))
                self._meter.move_to(start + weight * read / max(entry.size, read))
                yield chunk


class _Uploads:
    """Tells which files of a folder or ZIP came with an export, by where they lie."""

    def __init__(self, files: list[_Identified], in_zip: bool) -> None:
        known = [(f.entry.name, f.format) for f in files if isinstance(f.format, Format)]
        self._has_messages = any(not each.is_prose for _, each in known)
        self._is_export = in_zip and any(each.is_export for _, each in known)
        self._owned = {PurePosixPath(name).parent for name, each in known if each.has_own_folder}

    def holds(self, name: str, is_prose: bool) -> bool:
        if self._has_messages and is_prose and folders.is_among_uploads(name):
            return True
        owned = self._owned and not self._owned.isdisjoint(PurePosixPath(name).parents)
        return is_prose and bool(self._is_export or owned)


def _identify(entry: Entry) -> _Identified:
    head = _head_of(entry)
    if head.startswith(_GZIP_SIGNATURE):
        # As Mailman offers its archives. Any other is refused below.
        with suppress(OSError, EOFError, zlib.error):
            if (inner := _head_of(unpacked := entries.gunzipped(entry))).startswith(b"From "):
                entry, head = unpacked, inner
    if binary := binary_format_of(head):
        return _Identified(entry, binary)
    if head.startswith(_ZIP_SIGNATURES):
        return _Identified(entry, _UPLOADS if folders.is_openai_uploads(entry.name) else None)
    # Half a character at the cut would make UTF-8 look like another encoding.
    encoding = encoding_of(head.rstrip(_NOT_ASCII) if len(head) == limits.HEAD_BYTES else head)
    return _Identified(entry, format_of(head.decode(encoding, "replace")), encoding)


def _head_of(entry: Entry) -> bytes:
    with entry.open() as stream:
        return stream.read(limits.HEAD_BYTES)
