"""One message that Outlook saved as .msg, read through python-oxmsg."""

import struct
from collections.abc import Iterator
from functools import partial
from typing import Any

from aum_core.domain.errors import InvalidInput
from aum_core.domain.text import size_in_words
from aum_core.sources import limits
from aum_core.sources.mail import outlook
from aum_core.sources.records import Document, Format, Record, Skip

SIGNATURE = b"\xd0\xcf\x11\xe0"
"""It is shared by Office's older files, and by its files that have a password."""
_NO_MESSAGE = (
    "This is a damaged Outlook message, an older Office file, or one with a password. Save it as "
    ".eml, or as .docx without a password."
)


def _records(document: Document) -> Iterator[Record | Skip]:
    from oxmsg import Message

    with document.open() as stream:
        content = stream.read(limits.DOCUMENT_BYTES + 1)
    if len(content) > limits.DOCUMENT_BYTES:
        raise InvalidInput(
            f"This file is over the limit of {size_in_words(limits.DOCUMENT_BYTES)}."
        )
    try:
        message = Message.load(content)
        if not message.message_class:
            raise ValueError
        recipients = [partial(_property, each.properties) for each in message.recipients]
        get = partial(_property, message.properties)
        yield outlook.record_of(get, lambda: recipients, document.warn)
    except (OSError, ValueError, LookupError, AssertionError, RecursionError, struct.error):
        if document.chosen:
            raise InvalidInput(_NO_MESSAGE) from None
        yield Skip.UNRELATED


def _property(properties: Any, tag: outlook.Tag) -> object:
    kinds = ("str", "binary", "int", "date")
    values = (getattr(properties, f"{kind}_prop_value")(tag) for kind in kinds)
    return next((value for value in values if value is not None), None)


FORMAT = Format(lambda head: False, _records, names_senders=True)
