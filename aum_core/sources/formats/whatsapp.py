"""WhatsApp chats, as Android and iOS export them and as the desktop app copies them."""

import re
from collections.abc import Iterator

from aum_core.domain.writing import Source
from aum_core.sources import chats, limits, phrases, streams
from aum_core.sources.records import Document, Format, Record, Skip
from aum_core.sources.tidying import without_marks

_MARK = "\u200e"
_MARKS = "[\u200e\u200f\ufeff\u202a-\u202e]{0,3}"
_DATE = rf"\d{{1,4}}{_MARKS}[-./]\s?\d\d?{_MARKS}[-./]\s?\d{{1,4}}\.?(?:\s?г\.)?"
_HALF_OF_DAY = r"(?:[^\W\d_]{1,12}\.?(?:\s?[^\W\d_]{1,8}\.?)?)"
# Canadian French has "20 h 15" and "20 h 15 min 07 s".
_CLOCK = r"\d\d?(?:[:.]\d\d(?:[:.]\d\d)?|\s?h\s?\d\d(?:\smin\s\d\d\ss)?)"
_TIME = rf"(?:{_HALF_OF_DAY}\s?)?{_CLOCK}(?:\s?{_HALF_OF_DAY})?"
_WHEN = rf"(?:{_DATE}[,،]?\s{{1,2}}{_MARKS}{_TIME}|{_TIME}[,،]\s{_DATE})"
# As iOS, Android, and iOS until 2017 write it.
_STAMP = re.compile(
    rf"\s{{0,8}}{_MARKS}(?:\[{_MARKS}({_WHEN})\]\s?|({_WHEN})\s[-–]\s|({_WHEN}):\s)"
)
_SENDER = re.compile(r"([^:\n]{1,80}):(?!//|\d\d)[ \xa0]?")
_FILE_NAME = r"[^<>:\n]{1,200}\.\w{2,5}"
_ATTACHED = re.compile(
    rf"<[^<>:\n]{{1,20}}: ?({_FILE_NAME})>|^({_FILE_NAME}) \({phrases.CHAT_FILE_ATTACHED}\)$"
)
# Such as <Media omitted> and <This message was edited>, but not <3 or <grin>.
_BRACKETED = re.compile(r"<(?![a-z]*+>)[^\W\d][^<>\n=@/]{2,250}>$")
_MEDIA_FILE = re.compile(r"[A-Z]{3}-\d{8}-WA\d{4}\.\w{0,5} \(")
_IS_FILE = re.compile(r"\.\w{2,5}(?: •.{0,40})?$")


def _recognises(head: str) -> bool:
    lines = [line for line in head.split("\n") if line.strip()]
    stamps = [_STAMP.match(line) for line in lines]
    senders = sum(bool(stamp and _SENDER.match(stamp.string, stamp.end())) for stamp in stamps)
    if not senders:
        return bool(stamps and stamps[0] and "end-to-end" in lines[0])
    return senders >= 3 or any(stamps[:2])


def _attachment_names(document: Document) -> Iterator[str]:
    for line in streams.lines(document.texts(), limits.TEXT_CHARS):
        if (">" in line or ")" in line) and (stamp := _STAMP.match(line)):
            body = without_marks(line[stamp.end() :]).partition(": ")[2].strip()
            if attached := _ATTACHED.search(body):
                yield attached[1] or attached[2]


def _records(document: Document) -> Iterator[Record | Skip]:
    return chats.read_ahead(_messages(document))


def _messages(document: Document) -> Iterator[chats.Sized]:
    chat = chats.Chat(Source.WHATSAPP)
    for stamp, more in chats.under_headings(document.texts(), _STAMP.match):
        message = "\n".join([stamp.string[stamp.end() :], *more])
        shown = without_marks(stamp[1] or stamp[2] or stamp[3])
        found = _SENDER.match(message)
        name = chats.name_of(found[1]) if found else ""
        if not found or not name or phrases.CHAT_EVENT.search(name):
            yield Skip.NOTICE, 0
        elif len(message) > limits.TEXT_CHARS:
            yield Skip.TOO_LONG, 0
        elif (words := _typed(message[found.end() :], is_ios=not stamp[2])) is not None:
            yield chat.said(name, shown, words)
        elif stamp[2] or _ATTACHED.search(message) or message.rstrip().endswith("omitted"):
            yield chat.said(name, shown, Skip.NOTICE)
        else:
            # On iOS, the group itself is the sender of its notices.
            yield Skip.NOTICE, 0


def _typed(body: str, *, is_ios: bool) -> str | None:
    """The message or caption, or None if the app wrote all of it."""
    # In every language, iOS puts a direction mark before its own words.
    if is_ios and body.startswith(_MARK):
        return None
    if is_ios and f" {_MARK}" in body and _ends_with_notice(body):
        body = body.partition(f" {_MARK}")[0]
        if _IS_FILE.search(body) and "://" not in body:
            return None
    text = without_marks(body).strip()
    first, _, rest = text.partition("\n")
    first = first.strip()
    if rest and first.isupper() and phrases.CHAT_FORM.match(first):
        return None
    if _ATTACHED.fullmatch(first) or _MEDIA_FILE.match(first) or _BRACKETED.match(first):
        text = "" if _IS_FILE.search(rest) and len(rest.split()) == 1 else rest
        if not text.strip():
            return None
    if phrases.CHAT_NOTICE.fullmatch(text):
        return None
    return _BRACKETED.sub("", text).strip()


def _ends_with_notice(body: str) -> bool:
    """Tell iOS's own words from a mention or a number, which may also follow a direction mark."""
    ending = body.rpartition(_MARK)[2].strip()
    return ending.startswith("<") or (len(ending) < 30 and ending.replace(" ", "").isalpha())


FORMAT = Format(
    _recognises, _records, names_senders=True, is_export=True, attachment_names=_attachment_names
)
