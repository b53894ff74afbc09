"""Every kind of file that AUM knows. A file is told by how it starts, never by its name."""

from aum_core.decoding import unix_lines
from aum_core.sources.formats import assistants, eml, mbox, plain, unreadable, whatsapp
from aum_core.sources.records import Format, Unreadable

FORMATS: tuple[Format | Unreadable, ...] = (
    unreadable.EMPTY,
    mbox.FORMAT,
    eml.FORMAT,
    unreadable.BINARY,
    unreadable.WEB_PAGE,
    assistants.FORMAT,
    unreadable.CONTACT_OR_CALENDAR,
    whatsapp.FORMAT,
    unreadable.TABLE,
    plain.FORMAT,
)
"""The first one that recognises a file reads it. Plain text takes anything, so it stays last."""


def format_of(head: str) -> Format | Unreadable:
    """What a file is, given its first `limits.HEAD_BYTES` as text."""
    head = unix_lines(head).lstrip("\ufeff \t\n")
    return next(candidate for candidate in FORMATS if candidate.recognises(head))
