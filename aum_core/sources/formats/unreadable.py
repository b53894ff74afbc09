"""Files that people choose by mistake, each with what to do instead."""

import re
from collections.abc import Callable

from aum_core.sources.records import Unreadable

SAVE_AS_TEXT = "Save it as plain text, or paste the text."
_ARCHIVE = "This archive is not a ZIP. Unpack it and choose the folder."
_SIGNATURES = {
    b"%PDF-": f"This is a PDF. {SAVE_AS_TEXT}",
    b"{\\rtf": f"This is a rich text document. {SAVE_AS_TEXT}",
    b"\x1f\x8b": _ARCHIVE,
    b"7z\xbc\xaf": _ARCHIVE,
    b"Rar!\x1a": _ARCHIVE,
    b"\xfd7zXZ": _ARCHIVE,
    b"\x89PNG": "This is a picture, not text.",
    b"\xff\xd8\xff": "This is a picture, not text.",
    b"GIF8": "This is a picture, not text.",
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_MARKUP = re.compile(r"<(?:!doctype|\?xml|html|head|body|svg|meta)\b", re.I)
_CELL_BREAK = re.compile(r"[,;](?! )|(?<=\S)\t")


def by_signature(head: bytes) -> Unreadable | None:
    """A binary file that its first bytes give away."""
    for signature, advice in _SIGNATURES.items():
        if head.startswith(signature):
            return Unreadable(advice)
    return None


def _is_binary(head: str) -> bool:
    return len(_CONTROL.findall(head, 0, 4096)) > 2 + min(len(head), 4096) // 100


def _is_table(head: str) -> bool:
    rows = head.strip().split("\n", 6)[:6]
    breaks = {len(_CELL_BREAK.findall(row.rstrip(",; \t"))) for row in rows}
    return len(rows) >= 3 and len(breaks) == 1 and breaks.pop() >= 2


def _starts(pattern: str) -> Callable[[str], bool]:
    compiled = re.compile(pattern, re.DOTALL)
    return lambda head: bool(compiled.match(head))


OTHER_EXPORTS = tuple(
    Unreadable(advice, _starts(pattern), holds_writing=True)
    for pattern, advice in {
        r"<!DOCTYPE html.{0,500}<title>Exported Data<": (
            "This is a Telegram export in HTML. Export it again, and choose JSON as the format."
        ),
        r'<!DOCTYPE html.*chatlog__|\{\s*"guild":|AuthorID,Author,Date,Content': (
            "This is a Discord export that is not plain text. Export it again, and choose TXT."
        ),
        r'\[\s*\{\s*"ID":.{0,80}"Timestamp":.{0,80}"Contents":|ID,Timestamp,Contents': (
            "This is from Discord's data package, which AUM does not read. Export the chat as TXT "
            "with DiscordChatExporter."
        ),
        r'\{\s*"participants":.*"sender_name":': (
            "This is a Messenger or Instagram export, which AUM does not read. Paste some of your "
            "own messages, with a line of --- between them."
        ),
        r"<\?xml.{0,1000}<smses\b": (
            "This is a backup of text messages, which AUM does not read. Paste some of your own, "
            "with a line of --- between them."
        ),
        r"(?:(?>.*?(?<![^\n])[^\n]{1,40}\n +\d\d?:\d\d(?: ?[AP]M)?\n)){2}": (
            "This is a chat copied from Slack, whose speakers AUM cannot tell apart. Choose the "
            "workspace's export, or paste only your own messages, with a line of --- between them."
        ),
        r"WEBVTT|\d+\n\d\d:\d\d:\d\d,\d+ --> ": "These are subtitles of speech, not writing.",
    }.items()
)
PROGRAM_FILE = Unreadable(
    "This is a mail program's index or list of filters. Choose the folder that it is in.",
    _starts(r'// <!-- <mdb:mork|version="\d+"\nlogging="|# POP3 State File|\d V\d+ N\d+'),
)
SPOILT_START = tuple(
    Unreadable(advice, _starts(pattern), holds_writing=True)
    for pattern, advice in {
        r"[^\n]{0,20}From\s[^\n]{0,200}\d\d:\d\d[^\n]{0,60}\nFrom: ": (
            "This is a mailbox whose first line has been changed. Export it again."
        ),
        r'(?:```\w{0,9}|//[^\n]{0,200})\n\s*[\[{].*"(?:chat_messages|messages|mapping|ts)":': (
            "This is an export in JSON with another line before it. Choose the export as it came."
        ),
    }.items()
)
"""Taken for plain text, all that they hold would count as the user's."""
EMPTY = Unreadable("The file is empty.", lambda head: not head)
BINARY = Unreadable("This is not text, mail or a chat export.", _is_binary)
WEB_PAGE = Unreadable(
    f"This is a web page or XML. {SAVE_AS_TEXT}", lambda head: bool(_MARKUP.match(head))
)
CONTACT_OR_CALENDAR = Unreadable(
    "This is a contact card or a calendar, not writing.",
    lambda head: head.startswith(("BEGIN:VCARD", "BEGIN:VCALENDAR")),
)
TABLE = Unreadable("This is a table. Paste the texts with --- between them.", _is_table)
