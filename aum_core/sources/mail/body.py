"""The text that the sender typed, out of the parts of a MIME message."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from email import message_from_bytes
from email.message import Message
from email.policy import Compat32

from aum_core.decoding import unix_lines
from aum_core.domain.errors import LimitExceeded
from aum_core.domain.text import DecodedText
from aum_core.language.frame import frame_of
from aum_core.sources.mail.charsets import decode_as_declared
from aum_core.sources.mail.html import SIGNATURE, html_text
from aum_core.sources.records import Skip, Typed
from aum_core.sources.stripping import typed_words
from aum_core.sources.stripping.wrapping import may_be_wrapped

_NOT_WRITING = {
    "text/calendar": Skip.CALENDAR,
    "multipart/report": Skip.AUTOMATIC,
    "multipart/encrypted": Skip.ENCRYPTED,
    "application/pkcs7-mime": Skip.ENCRYPTED,
    "application/x-pkcs7-mime": Skip.ENCRYPTED,
    "text/vnd.google.email-reaction+json": Skip.AUTOMATIC,
}
# Where a Mailman archive lists the parts that it took out.
_SCRUBBED = re.compile(
    r"^-{9,14} (?:next part|próxima parte|nächster Teil|section suivante) -{9}", re.M
)
_PLACEHOLDER = re.compile(
    r"\[(?:image|cid):[^\[\]\n]{0,200}\]|\ufffc|<(?:mailto|tel):[^<>\s]{1,300}>"
    r"|(?<=\S)<https?://[^<>\s]{1,2000}>"
)


class _ShortHeaders(Compat32):
    """Cuts long headers, whose parameters take the standard parser quadratic time."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value[:2_000]


def own_words(raw: bytes, warn: Callable[[DecodedText], None], *, cut: bool) -> Typed | Skip:
    """`cut` says that `raw` is only the start of the message."""
    message = message_from_bytes(raw, policy=_ShortHeaders())
    if reason := next(_reasons_to_skip(message), None):
        return reason
    parts = _body(message, "text/plain")
    if cut and (not parts or parts[-1] is list(message.walk())[-1]):
        return Skip.TOO_LONG
    if message.get_content_maintype() == "multipart" and not message.is_multipart():
        return Skip.DAMAGED
    text = "\n\n".join(_text(part, warn) for part in parts)
    if "-----BEGIN PGP MESSAGE-----" in text:
        return Skip.ENCRYPTED
    typed = _typed(text, parts)
    if message.is_multipart() and not cut and (html := _body(message, "text/html")) != parts:
        with suppress(LimitExceeded):
            return _better(typed, html)
    return typed


def _typed(text: str, parts: list[Message]) -> Typed:
    fixed = any(part.get_content_type() == "text/plain" and not _flows(part) for part in parts)
    text = _SCRUBBED.split(text, 1)[0]
    return typed_words(_PLACEHOLDER.sub("", text), hard_wrapped=fixed)


def _better(plain: Typed, html: list[Message]) -> Typed:
    """The HTML form knows where the signature starts, and which line breaks were typed."""
    wrapped = plain.hard_wrapped and may_be_wrapped(plain.text)
    if not wrapped and not any(SIGNATURE.search(_decoded(part).text) for part in html):
        return plain
    rich = _typed("\n\n".join(_text(part, lambda _: None) for part in html), html)
    # Some people type the whole message inside the signature's element.
    frame = frame_of(rich.text)
    if rich.signature and frame.end > frame.start:
        return rich
    return rich if wrapped and _letters(rich.text) == _letters(plain.text) else plain


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _children(part: Message) -> list[Message]:
    """A message within a message is a forward, so its parts are not the sender's."""
    payload = part.get_payload() if part.get_content_maintype() == "multipart" else None
    if not isinstance(payload, list):
        return []
    return [
        child
        for child in payload
        if isinstance(child, Message) and child.get_content_disposition() != "attachment"
    ]


def _reasons_to_skip(part: Message) -> Iterator[Skip]:
    if reason := _NOT_WRITING.get(part.get_content_type()):
        yield reason
    for child in _children(part):
        yield from _reasons_to_skip(child)


def _body(part: Message, preferred: str) -> list[Message]:
    kind = part.get_content_type()
    if kind in {"text/plain", "text/html"}:
        is_file = part.get_filename() or part.get_content_disposition() == "attachment"
        return [] if is_file or not str(part.get_payload()).strip() else [part]
    bodies = [body for child in _children(part) if (body := _body(child, preferred))]
    if kind == "multipart/alternative":
        bodies.sort(key=lambda body: body[0].get_content_type() != preferred)
    if kind in {"multipart/alternative", "multipart/related"}:
        del bodies[1:]
    return [leaf for body in bodies for leaf in body]


def _decoded(part: Message) -> DecodedText:
    content = part.get_payload(decode=True)
    assert isinstance(content, bytes)
    return decode_as_declared(content, part.get_content_charset())


def _flows(part: Message) -> bool:
    return str(part.get_param("format")).lower() == "flowed"


def _text(part: Message, warn: Callable[[DecodedText], None]) -> str:
    decoded = _decoded(part)
    warn(decoded)
    text = unix_lines(decoded.text)
    if part.get_content_type() == "text/html":
        return html_text(text)
    if _flows(part):
        return _unflowed(text, delete_space=str(part.get_param("delsp")).lower() == "yes")
    return text


def _unflowed(text: str, *, delete_space: bool) -> str:
    """Join the lines that the mail program broke (RFC 3676)."""
    pieces = []
    lines = text.split("\n")
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        flows = line.endswith(" ") and line.strip() and not line.startswith(">")
        line = line.removeprefix(" ")
        if flows and following and not following.startswith(">") and "-- " not in (line, following):
            pieces.append(line[:-1] if delete_space else line)
        else:
            pieces.append(line + "\n")
    return "".join(pieces)
