"""One message as Apple Mail stores it: a line with its length, the message, and a property list."""

import re
from collections.abc import Iterator

from aum_core.sources import mail
from aum_core.sources.formats import eml
from aum_core.sources.records import Document, Format, Record, Skip

_LENGTH = re.compile(r"\d{1,10} *\n")
_LIST = re.compile(rb"<\?xml[^<>]*>\s*(?:<!DOCTYPE plist[^<>]*>\s*)?<plist")
_FLAGS = re.compile(rb"<key>flags</key>\s*<integer>(\d{1,20})<")
_BITS = {1: Skip.DELETED, 6: Skip.DRAFT, 24: Skip.SPAM}


def _recognises(head: str) -> bool:
    length = _LENGTH.match(head)
    return length is not None and eml.FORMAT.recognises(head[length.end() :])


def _records(document: Document) -> Iterator[Record | Skip]:
    # The length is wrong once anything has changed the line ends, so the list marks the end.
    message = mail.start_of(document).partition(b"\n")[2]
    end = max((found.start() for found in _LIST.finditer(message)), default=len(message))
    flags = int(found[1]) if (found := _FLAGS.search(message, end)) else 0
    marked = next((skip for bit, skip in _BITS.items() if flags >> bit & 1), None)
    yield marked or mail.record_of(message[:end], document.warn)


FORMAT = Format(_recognises, _records, names_senders=True)
