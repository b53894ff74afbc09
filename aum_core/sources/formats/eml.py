"""One mail message in a file of its own: an .eml, or a file in a Maildir."""

import re
from collections.abc import Iterator

from aum_core.sources import mail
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
    yield mail.record_of(mail.start_of(document), document.warn)


FORMAT = Format(_recognises, _records, names_senders=True)
