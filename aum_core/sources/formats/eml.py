"""One mail message in a file of its own: an .eml, or a file in a Maildir."""

import re
from collections.abc import Iterator

from aum_core.sources import limits, mail
from aum_core.sources.records import Document, Format, Record, Skip

_FIELD = re.compile(r"([A-Za-z][!-9;-~]{0,80}):")
_TRANSPORT = {"message-id", "mime-version", "content-type", "received", "return-path"}
_ENVELOPE = {"to", "cc", "date", "sent", "subject"}


def _recognises(head: str) -> bool:
    names = set()
    for line in head.partition("\n\n")[0].split("\n"):
        if field := _FIELD.match(line):
            names.add(field[1].lower())
        elif not names:
            return False
    return bool(names & _TRANSPORT or ("from" in names and names & _ENVELOPE))


def _records(document: Document) -> Iterator[Record | Skip]:
    message = b""
    for chunk in mail.chunks_of(document):
        message += chunk
        if len(message) > limits.MAIL_BYTES:
            break
    yield mail.record_of(message, document.warn)


FORMAT = Format(_recognises, _records, names_senders=True)
