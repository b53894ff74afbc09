"""One mail message, whichever format held it. A format finds the messages and calls `record_of`."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from itertools import chain

from aum_core.sources import limits
from aum_core.sources.mail.headers import record_of
from aum_core.sources.records import Document

__all__ = ["chunks_of", "record_of", "start_of"]


def chunks_of(document: Document) -> Iterator[bytes]:
    """The file as a mail parser needs it, even if a text editor saved it.

    It stays bytes, because each message names its own charset.
    """
    chunks = document.chunks
    if document.encoding.startswith(("utf-16", "utf-32")):
        chunks = (text.encode() for text in document.texts())
    first = next(chunks, b"").removeprefix(BOM_UTF8).lstrip()
    whole = chain([first], chunks)
    return whole if b"\n" in first else (chunk.replace(b"\r", b"\n") for chunk in whole)


def start_of(document: Document) -> bytes:
    """A file that is one message, up to a little past `limits.MAIL_BYTES`."""
    message = b""
    for chunk in chunks_of(document):
        message += chunk
        if len(message) > limits.MAIL_BYTES + 100:
            break
    return message
