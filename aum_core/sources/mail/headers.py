"""What the headers of a message say: who sent it to whom, and whether a person wrote it at all."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from email.errors import HeaderParseError
from email.header import decode_header
from email.utils import parseaddr, parsedate_to_datetime
from functools import partial
from itertools import islice

from aum_core.domain.text import DecodedText
from aum_core.domain.writing import Source
from aum_core.sources import limits, phrases
from aum_core.sources.addresses import correspondents
from aum_core.sources.mail.body import own_words
from aum_core.sources.mail.charsets import decode_as_declared
from aum_core.sources.records import Addressing, Record, Sender, Skip, Typed
from aum_core.sources.seen import digest

_HEADER_BYTES = 200_000
_VALUE_BYTES = 1_000
_END_OF_HEADERS = re.compile(rb"\n\r{0,2}\n")
# Most of a mailbox is other people's mail. Picking out a few headers rules it out many times
# faster than parsing it.
_WANTED = re.compile(
    rb"\n(from|subject|message-id|delivered-to|x-gmail-labels|auto-submitted|precedence"
    rb"|x-autoreply|x-autorespond|x-spam-flag|x-mozilla-status):([^\n]*(?:\n[ \t][^\n]*){0,20})",
    re.I,
)
_TO = re.compile(rb"\nto:([^\n]*(?:\n[ \t][^\n]*){0,200})", re.I)
_TO_BYTES = 20_000
_DATE = re.compile(rb"\ndate:\s{0,9}([^\n]{1,100}(?:\n[ \t][^\n]{1,100})?)", re.I)
_ADDRESS = re.compile(r"(?:<|\[mailto:)([^\s<>@\[\]]++@[^\s<>@\[\]]++)[>\]]")
# Mailman's archives spell the @ out, in the list's language.
_SPELT_OUT = re.compile(r"([^\s@]+) [a-z]{1,4} ([\w-]+(?:\.[\w-]+)+)(?= \(|$)")
# Thunderbird leaves a deleted message in the file, with this bit set, until it compacts the folder.
_EXPUNGED = re.compile(rb"[0-9a-f]{3}[89a-f]", re.I)
_ROBOT = re.compile(r"(?:^|[-_.+])(?:no[-_]?reply|do[-_]?not[-_]?reply|mailer-daemon)[-_.+@]")


def record_of(
    message: bytes,
    warn: Callable[[DecodedText], None],
    unescape: Callable[[bytes], bytes] = bytes,
    most: int | None = None,
) -> Record | Skip:
    """`unescape` undoes what the file's format did to the message's body.

    A message of more than `most` bytes, or by default `limits.MAIL_BYTES`, has lost its end.
    """
    cut = len(message) > (most or limits.MAIL_BYTES)
    message = message.lstrip()
    end = _END_OF_HEADERS.search(message, 0, _HEADER_BYTES)
    head = b"\n" + message[: end.start() if end else _HEADER_BYTES]
    found = _WANTED.findall(head)
    if not found and not message[:20].lower().startswith((b"content-", b"mime-")):
        return Skip.DAMAGED
    headers = {name.lower(): value[:_VALUE_BYTES].strip() for name, value in reversed(found)}
    sender = _sender(headers.get(b"from", b""))
    labels = _labels(headers.get(b"x-gmail-labels", b""))
    if labels & phrases.SPAM_LABELS or headers.get(b"x-spam-flag", b"").lower() == b"yes":
        return Skip.SPAM
    if _EXPUNGED.fullmatch(headers.get(b"x-mozilla-status", b"")):
        return Skip.DELETED
    if labels & phrases.DRAFT_LABELS and not labels & phrases.SENT_LABELS:
        return Skip.DRAFT
    if _is_automatic(headers) or _ROBOT.search(sender.name):
        return Skip.AUTOMATIC
    message_id = headers.get(b"message-id", b"").strip(b"<>").decode("latin-1")

    def words() -> Typed | Skip:
        if phrases.AUTOMATIC_SUBJECT.match(_decoded(_text(headers.get(b"subject", b"")))):
            return Skip.AUTOMATIC
        return own_words(unescape(message), warn, cut=cut)

    return Record(
        Source.EMAIL,
        f"{sender.name} {message_id or digest(b' '.join(_ends(message).split()))}",
        words,
        sender,
        filed_as_sent=bool(labels & phrases.SENT_LABELS),
        delivered_to=_sender(headers.get(b"delivered-to", b"")).name if labels else "",
        addressing=partial(_addressing, head),
    )


def _addressing(head: bytes) -> Addressing:
    people = correspondents(_text(b",".join(_TO.findall(head))[:_TO_BYTES]), _decoded)
    # With room for the user's own addresses and for repeats, which are dropped later.
    return Addressing(tuple(islice(people, 3 * limits.RECIPIENTS)), _sent_at(head))


def _sent_at(head: bytes) -> datetime | None:
    found = _DATE.search(head)
    try:
        when = parsedate_to_datetime(found[1].decode("latin-1") if found else "")
        when = when if when.tzinfo else when.replace(tzinfo=UTC)
        # A clock that was never set gives 1970, and a year near 9999 overflows in other zones.
        return when if 1970 < when.year < 3000 else None
    except (ValueError, OverflowError, IndexError):
        return None


def _ends(message: bytes) -> bytes:
    """Enough to tell messages apart, without going through their attachments."""
    return message if len(message) < 40_000 else message[:20_000] + message.rstrip()[-20_000:]


def _is_automatic(headers: dict[bytes, bytes]) -> bool:
    return (
        headers.get(b"auto-submitted", b"").lower().startswith(b"auto")
        or headers.get(b"precedence", b"").lower() in {b"auto_reply", b"junk"}
        or b"x-autoreply" in headers
        or b"x-autorespond" in headers
    )


def _labels(value: bytes) -> frozenset[str]:
    labels = _decoded(_text(value)).casefold().split(",")
    return frozenset(label.strip(' "') for label in labels if label)


def _sender(value: bytes) -> Sender:
    text = " ".join(_text(value).split())
    if spelt := _SPELT_OUT.match(text):
        text = f"{spelt[1]}@{spelt[2]}{text[spelt.end() :]}"
    # `parseaddr` gives up on names with a bare comma or an @, which mail programs do write.
    if found := list(_ADDRESS.finditer(text)):
        name, address = text[: found[-1].start()], found[-1][1]
    elif "@" in text and text.count("(") < 10 and text.count(":") < 10:
        name, address = parseaddr(text)
    else:
        name, address = text, ""
    name = _decoded(name).strip(" \"'")
    return Sender(address.lower() or name, name)


def _text(value: bytes, charset: str | None = None) -> str:
    # A header may hold UTF-8 without saying so (RFC 6532).
    return decode_as_declared(value, charset or "utf-8").text


def _decoded(value: str) -> str:
    """Spell out encoded words, such as =?utf-8?q?Zo=C3=AB?=."""
    if "=?" in value:
        try:
            value = "".join(
                part if isinstance(part, str) else _text(part, charset)
                for part, charset in decode_header(value)
            )
        except (HeaderParseError, ValueError):
            return value
    return " ".join(value.split())
