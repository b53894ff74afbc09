"""A mailbox in one file, as Gmail, Thunderbird, Apple Mail and Mailman write it, split as it comes.

`mailbox.mbox` needs a file on disk, holds whole messages, and splits at any "From ".
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from aum_core.sources import limits, mail
from aum_core.sources.records import Document, Format, Record, Skip

# Either a dated envelope line, or a bare one with a header of a message under it.
_ENVELOPE = re.compile(
    rb"\nFrom (?:"
    rb"\S{0,200}(?: [a-z]{1,4} \S{1,100})?"
    rb" {1,3}[A-Z][a-z]{2},? {1,2}(?:[A-Z][a-z]{2} {1,2}\d\d?|\d\d? [A-Z][a-z]{2} \d{4})"
    rb" {1,2}\d\d?:\d\d[^\n]{0,50}(?=\n)"
    rb"|(?:-|MAILER-DAEMON|[^\s@]{1,100}@\S{1,100})?(?: [^\n]{0,60})?\r{0,2}"
    rb"(?=\n(?i:from|to|date|subject|received|return-path|delivered-to|message-id|mime-version"
    rb"|content-type|x-[a-z-]{1,40}):))"
)
_LONGEST_ENVELOPE = 512
_ESCAPED_FROM = re.compile(rb"\n>(>*+From )")


def _recognises(head: str) -> bool:
    return bool(_ENVELOPE.match(b"\n" + head[:_LONGEST_ENVELOPE].encode(errors="replace")))


def _records(document: Document) -> Iterator[Record | Skip]:
    for message in messages(mail.chunks_of(document)):
        yield mail.record_of(message, document.warn, unescape=_unescaped)


def messages(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """A message is cut one byte past `limits.MAIL_BYTES`, which shows that it was too long."""
    message = bytearray()
    started = False

    def keep(start: int, end: int) -> None:
        room = limits.MAIL_BYTES + 1 - len(message)
        message.extend(buffer[start : min(end, start + room)])

    buffer = b"\n"
    for chunk in chain(filter(None, chunks), [b""]):
        buffer += chunk
        # An envelope that starts near the end may go on in the next chunk.
        settled = len(buffer) - _LONGEST_ENVELOPE if chunk else len(buffer)
        position = 0
        for envelope in _ENVELOPE.finditer(buffer):
            if envelope.start() >= settled:
                break
            keep(position, envelope.start())
            if started:
                yield bytes(message)
            message.clear()
            started, position = True, envelope.end()
        settled = max(position, settled)
        keep(position, settled)
        buffer = buffer[settled:]
    yield bytes(message)


def _unescaped(message: bytes) -> bytes:
    return _ESCAPED_FROM.sub(rb"\n\1", message)


FORMAT = Format(_recognises, _records, names_senders=True, is_export=True)
