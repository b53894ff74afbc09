"""Outlook's data files, .pst and .ost, read through libpff."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from aum_core.domain.errors import InvalidInput
from aum_core.sources import folders
from aum_core.sources.mail import outlook
from aum_core.sources.mail.charsets import decode_as_declared
from aum_core.sources.records import Document, Format, Record, Skip

SIGNATURE = b"!BDN"
_DAMAGED = (
    "This Outlook data file is damaged or incomplete. Close Outlook, and copy or export it again."
)
_INTEGER, _TEXT_8, _TEXT, _TIME = 0x03, 0x1E, 0x1F, 0x40


def _records(document: Document) -> Iterator[Record | Skip]:
    import pypff

    # A record reads from the file only when asked, so the file must stay open while it is in use.
    with document.open() as stream:
        file = pypff.file()
        try:
            file.open_file_object(stream)
            waiting, seen = [file.root_folder], set()
            while waiting:
                folder = waiting.pop()
                if folder.identifier not in seen:
                    seen.add(folder.identifier)
                    waiting += folder.sub_folders
                    yield from _in_folder(folder, document)
        except (OSError, AttributeError):
            raise InvalidInput(_DAMAGED) from None


def _in_folder(folder: Any, document: Document) -> Iterator[Record | Skip]:
    name = folder.name or ""
    for index in range(folder.number_of_sub_messages):
        try:
            record = folders.ruled_out(name) or _record(folder.get_sub_message(index), document)
        except (OSError, ValueError, OverflowError):
            record = Skip.DAMAGED
        yield folders.filed(record, name)


def _record(message: Any, document: Document) -> Record | Skip:
    def recipients() -> Iterator[outlook.Properties]:
        table = message.recipients
        for index in range(table.number_of_recipients if table else 0):
            yield partial(_property, table.get_recipient(index))

    get = partial(_property, message.get_record_set(0))
    return outlook.record_of(get, recipients, document.warn)


def _property(properties: Any, tag: outlook.Tag) -> object:
    entry = properties.get_entry_by_type(tag)
    if entry is None or not (data := entry.data):
        return None
    if entry.value_type == _TEXT:
        return data.decode("utf-16-le", "replace")
    if entry.value_type == _TEXT_8:
        return decode_as_declared(data, None).text
    if entry.value_type == _TIME:
        return entry.data_as_datetime
    return entry.data_as_integer if entry.value_type == _INTEGER else data


FORMAT = Format(lambda head: False, _records, names_senders=True, is_export=True)
