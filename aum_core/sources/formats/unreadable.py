"""Files that people choose by mistake, each with what to do instead."""

import re

from aum_core.sources.records import Unreadable

SAVE_AS_TEXT = "Save it as plain text, or paste the text."
_ARCHIVE = "This archive is not a ZIP. Unpack it and choose the folder."
_SIGNATURES = {
    b"%PDF-": f"This is a PDF. {SAVE_AS_TEXT}",
    b"{\\rtf": f"This is a rich text document. {SAVE_AS_TEXT}",
    b"\xd0\xcf\x11\xe0": "This is an Office or Outlook file. Save it as .eml or as plain text.",
    b"!BDN": "This is an Outlook data file. Export the mail as mbox or .eml files.",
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
