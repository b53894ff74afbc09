"""Tell what a file is from how it starts."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from aum_core.decoding import encoding_of, unix_lines
from aum_core.sources import mbox, whatsapp

HEAD_BYTES = 32_768


class Kind(Enum):
    ZIP = auto()
    MBOX = auto()
    MAIL = auto()
    CHAT = auto()
    JSON = auto()
    PLAIN = auto()
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Format:
    kind: Kind
    encoding: str = "utf-8"
    why_not: str = ""
    """For `Kind.OTHER`: what the file is, and what to do about it."""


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
_JSON = re.compile(r'\[[\[\s]*+(?:\{\s*+["}]|\]\s*+$|"[^"\n]*+"\s*+[,\]]|null\b|$)|\{\s*+["}]')
_CONVERSATION = re.compile(r'"chat_messages": ?\[|"mapping": ?\{\s*+"[^"]{1,80}": ?\{')
_MARKUP = re.compile(r"<(?:!doctype|\?xml|html|head|body|svg|meta)\b", re.I)
_CARDS = re.compile("BEGIN:V(?:CARD|CALENDAR)")
_FIELD = re.compile(r"([A-Za-z][!-9;-~]{0,80}):")
_TRANSPORT = {"message-id", "mime-version", "content-type", "received", "return-path"}
_ENVELOPE = {"to", "cc", "date", "sent", "subject"}
_CELL_BREAK = re.compile(r"[,;](?! )|(?<=\S)\t")


def format_of(head: bytes) -> Format:
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08")):
        return Format(Kind.ZIP)
    for signature, why_not in _SIGNATURES.items():
        if head.startswith(signature):
            return Format(Kind.OTHER, why_not=why_not)
    encoding = encoding_of(head, whole=len(head) < HEAD_BYTES)
    text = unix_lines(head.decode(encoding, "replace")).lstrip("\ufeff \t\n")
    if not text:
        return Format(Kind.OTHER, why_not="The file is empty.")
    if mbox.starts_mailbox(text):
        return Format(Kind.MBOX, encoding)
    if _is_mail(text):
        return Format(Kind.MAIL, encoding)
    if len(_CONTROL.findall(text, 0, 4096)) > 2 + min(len(text), 4096) // 100:
        return Format(Kind.OTHER, why_not="This is not text, mail or a chat export.")
    if _JSON.match(text):
        return Format(Kind.JSON, encoding)
    if _MARKUP.match(text):
        return Format(Kind.OTHER, why_not=f"This is a web page or XML. {SAVE_AS_TEXT}")
    # An export behind a comment or a code fence must not pass for the user's own prose.
    if _CONVERSATION.search(text):
        return Format(Kind.JSON, encoding)
    if _CARDS.match(text):
        return Format(Kind.OTHER, why_not="This is a contact card or a calendar, not writing.")
    if whatsapp.is_chat(text):
        return Format(Kind.CHAT, encoding)
    if _is_table(text):
        return Format(Kind.OTHER, why_not="This is a table. Paste the texts with --- between them.")
    return Format(Kind.PLAIN, encoding)


def _is_mail(text: str) -> bool:
    names = set()
    for line in text.partition("\n\n")[0].split("\n"):
        if field := _FIELD.match(line):
            names.add(field[1].lower())
        elif not names:
            return False
    return bool(names & _TRANSPORT or ("from" in names and names & _ENVELOPE))


def _is_table(text: str) -> bool:
    rows = text.strip().split("\n", 6)[:6]
    breaks = {len(_CELL_BREAK.findall(row.rstrip(",; \t"))) for row in rows}
    return len(rows) >= 3 and len(breaks) == 1 and breaks.pop() >= 2
