"""Every kind of file that AUM knows. A file is told by how it starts, never by its name."""

from aum_core.decoding import unix_lines
from aum_core.sources.formats import (
    assistants,
    discord,
    docx,
    eml,
    emlx,
    imessage,
    mbox,
    msg,
    plain,
    pst,
    signal,
    slack,
    telegram,
    transcript,
    unreadable,
    whatsapp,
)
from aum_core.sources.records import Format, Unreadable

FORMATS: tuple[Format | Unreadable, ...] = (
    unreadable.EMPTY,
    mbox.FORMAT,
    eml.FORMAT,
    emlx.FORMAT,
    unreadable.BINARY,
    *unreadable.OTHER_EXPORTS,
    unreadable.PROGRAM_FILE,
    unreadable.WEB_PAGE,
    telegram.FORMAT,
    slack.FORMAT,
    assistants.FORMAT,
    *unreadable.SPOILT_START,
    unreadable.CONTACT_OR_CALENDAR,
    discord.FORMAT,
    imessage.FORMAT,
    signal.FORMAT,
    whatsapp.FORMAT,
    transcript.FORMAT,
    unreadable.TABLE,
    plain.FORMAT,
)
"""The first one that recognises a file reads it. Plain text takes anything, so it stays last."""
BINARY_FORMATS = (pst.FORMAT, msg.FORMAT, docx.FORMAT)


def binary_format_of(head: bytes) -> Format | Unreadable | None:
    """For a file that is not text, as far as its first bytes give that away."""
    if head.startswith(pst.SIGNATURE):
        return pst.FORMAT
    if head.startswith(msg.SIGNATURE):
        return msg.FORMAT
    if docx.starts(head):
        return docx.FORMAT
    return unreadable.by_signature(head)


def format_of(head: str) -> Format | Unreadable:
    """What a file is, given its first `limits.HEAD_BYTES` as text."""
    head = unix_lines(head).lstrip("\ufeff \t\n")
    return next(candidate for candidate in FORMATS if candidate.recognises(head))
