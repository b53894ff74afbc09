"""One message as Outlook holds it, in a .pst or a .msg: numbered properties, and no headers."""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from email.message import EmailMessage
from enum import IntEnum
from functools import partial
from itertools import islice
from typing import Protocol

from aum_core.domain.text import DecodedText, storable
from aum_core.domain.writing import Correspondent, Source
from aum_core.sources import limits, phrases
from aum_core.sources.addresses import correspondent, correspondents
from aum_core.sources.mail.body import own_words
from aum_core.sources.mail.charsets import decode_as_declared
from aum_core.sources.records import Addressing, Record, Sender, Skip, Typed
from aum_core.sources.seen import digest

_UNSENT, _TO = 0x8, 1


class Tag(IntEnum):
    """Property ids, from Microsoft's MS-OXPROPS."""

    CLASS = 0x001A
    SUBJECT = 0x0037
    SENT_AT = 0x0039
    RECIPIENT_TYPE = 0x0C15
    SENDER_NAME = 0x0C1A
    SENDER_ADDRESS = 0x0C1F
    DISPLAY_TO = 0x0E04
    FLAGS = 0x0E07
    TEXT = 0x1000
    RICH_TEXT = 0x1009
    HTML = 0x1013
    MESSAGE_ID = 0x1035
    NAME = 0x3001
    ADDRESS = 0x3003
    SMTP_ADDRESS = 0x39FE
    CODE_PAGE = 0x3FDE
    SENDER_SMTP_ADDRESS = 0x5D01


class Properties(Protocol):
    """Gives a property's text, number, time or bytes, or `None`."""

    def __call__(self, tag: Tag, /) -> object: ...


def record_of(
    get: Properties,
    recipients: Callable[[], Iterable[Properties]],
    warn: Callable[[DecodedText], None],
) -> Record | Skip:
    kind, flags = _text(get, Tag.CLASS).casefold(), get(Tag.FLAGS)
    if kind.startswith(("ipm.schedule", "ipm.appointment")):
        return Skip.CALENDAR
    if kind == "ipm.note.smime":
        return Skip.ENCRYPTED
    if kind.startswith(("report.", "ipm.note.rules")):
        return Skip.AUTOMATIC
    if not kind.startswith("ipm.note"):
        return Skip.NOTICE
    if isinstance(flags, int) and flags & _UNSENT:
        return Skip.DRAFT
    name, time = _text(get, Tag.SENDER_NAME), get(Tag.SENT_AT)
    sender = Sender(_address(get, Tag.SENDER_SMTP_ADDRESS, Tag.SENDER_ADDRESS) or name, name)
    sent_at = (
        time.replace(tzinfo=UTC) if isinstance(time, datetime) and 1970 < time.year < 3000 else None
    )
    key = _text(get, Tag.MESSAGE_ID).strip("<>") or digest(
        f"{time} {get(Tag.TEXT) or get(Tag.HTML)}"
    )

    def addressing() -> Addressing:
        people = list(islice(_readers(recipients()), 3 * limits.RECIPIENTS))
        return Addressing(
            tuple(people or correspondents(_text(get, Tag.DISPLAY_TO)[:20_000] + ";")), sent_at
        )

    words = partial(_words, get, warn)
    return Record(Source.EMAIL, f"{sender.name} {key}", words, sender, addressing=addressing)


def _words(get: Properties, warn: Callable[[DecodedText], None]) -> Typed | Skip:
    # A subject may start with two control characters that give the length of its "Re:".
    subject = _text(get, Tag.SUBJECT)
    if phrases.AUTOMATIC_SUBJECT.match(subject[2:] if subject.startswith("\x01") else subject):
        return Skip.AUTOMATIC
    text, page = _text(get, Tag.TEXT), get(Tag.HTML)
    if isinstance(page, bytes):
        page = decode_as_declared(page, _charset(get(Tag.CODE_PAGE))).text
    if not (text or page):
        return Skip.RICH_TEXT if get(Tag.RICH_TEXT) else Skip.NO_WORDS
    if len(text or str(page)) > limits.MAIL_BYTES:
        return Skip.TOO_LONG
    message = EmailMessage()
    if text:
        message.add_alternative(text, cte="base64")
    if isinstance(page, str) and len(page) <= limits.MAIL_BYTES:
        message.add_alternative(storable(page.rstrip("\0")), "html", cte="base64")
    return own_words(bytes(message), warn, cut=False)


def _charset(code_page: object) -> str:
    others: dict[object, str] = {20127: "ascii", 20866: "koi8-r", 50220: "iso-2022-jp"}
    others |= {28_590 + part: f"iso-8859-{part}" for part in range(1, 16)}
    return others.get(code_page) or f"cp{code_page or 65_001}"


def _readers(recipients: Iterable[Properties]) -> Iterator[Correspondent]:
    for get in recipients:
        kind = get(Tag.RECIPIENT_TYPE)
        if not isinstance(kind, int) or kind & 0xF == _TO:
            yield correspondent(_address(get, Tag.SMTP_ADDRESS, Tag.ADDRESS), _text(get, Tag.NAME))


def _address(get: Properties, *tags: Tag) -> str:
    """Exchange may give a directory path in place of an address."""
    found = (_text(get, tag).strip("'").lower() for tag in tags)
    return next((text for text in found if "@" in text and not text.startswith("/")), "")


def _text(get: Properties, tag: Tag) -> str:
    value = get(tag)
    return storable(value.rstrip("\0")).strip() if isinstance(value, str) else ""
