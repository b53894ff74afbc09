"""The text that the sender typed, out of the parts of a MIME message."""

import re
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes
from email.message import Message
from email.policy import Compat32

from aum_core.decoding import encoding_of, unix_lines
from aum_core.sources.cleaning import cleaned
from aum_core.sources.html_text import html_text
from aum_core.sources.records import Skip

_NOT_WRITING = {
    "text/calendar": Skip.CALENDAR,
    "multipart/report": Skip.AUTOMATIC,
    "multipart/encrypted": Skip.ENCRYPTED,
    "application/pkcs7-mime": Skip.ENCRYPTED,
    "application/x-pkcs7-mime": Skip.ENCRYPTED,
    "text/vnd.google.email-reaction+json": Skip.AUTOMATIC,
}
# Mail programs name a charset and then use the larger one that Windows has in its place.
_LARGER = {
    "iso-8859-1": "cp1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc-kr": "cp949",
    "ks_c_5601-1987": "cp949",
    "windows-874": "cp874",
    "iso-8859-8-i": "iso-8859-8",
}
_PLACEHOLDER = re.compile(
    r"\[(?:image|cid):[^\[\]\n]{0,200}\]|\ufffc|<(?:mailto|tel):[^<>\s]{1,300}>"
    r"|(?<=\S)<https?://[^<>\s]{1,2000}>"
)


class _ShortHeaders(Compat32):
    """Parsing the parameters of a header takes time that grows with the square of its length."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value[:2_000]


def text_of(content: bytes, charset: str | None = None) -> str:
    """Valid UTF-8 is UTF-8 whatever its label says, except in charsets that look like ASCII."""
    charset = (charset or "utf-8").lower()
    declared = _LARGER.get(charset, charset)
    first = declared if charset.startswith(("iso-2022", "utf-7", "utf-16", "utf-32")) else "utf-8"
    for encoding in (first, declared):
        with suppress(LookupError, ValueError):
            return content.decode(encoding)
    # A stray byte in what is otherwise UTF-8 should not garble every accent.
    mended = content.decode(errors="replace")
    if 2 * mended.count("\ufffd") < len(mended) - len(mended.encode("ascii", "ignore")):
        return mended
    return content.decode(encoding_of(content), "replace")


def own_words(raw: bytes, *, cut: bool) -> str | Skip:
    """`cut` says that `raw` is only the start of the message."""
    message = message_from_bytes(raw, policy=_ShortHeaders())
    if reason := next(_reasons_to_skip(message), None):
        return reason
    parts = _body(message)
    if cut and (not parts or parts[-1] is list(message.walk())[-1]):
        return Skip.TOO_LONG
    if message.get_content_maintype() == "multipart" and not message.is_multipart():
        return Skip.DAMAGED
    text = "\n\n".join(map(_text, parts))
    if "-----BEGIN PGP MESSAGE-----" in text:
        return Skip.ENCRYPTED
    return cleaned(_PLACEHOLDER.sub("", text))


def _children(part: Message) -> list[Message]:
    """A message within a message is a forward, and is left shut."""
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


def _body(part: Message) -> list[Message]:
    kind = part.get_content_type()
    if kind in {"text/plain", "text/html"}:
        is_file = part.get_filename() or part.get_content_disposition() == "attachment"
        return [] if is_file or not str(part.get_payload()).strip() else [part]
    bodies = [body for child in _children(part) if (body := _body(child))]
    if kind == "multipart/alternative":
        bodies.sort(key=lambda body: body[0].get_content_type() != "text/plain")
    if kind in {"multipart/alternative", "multipart/related"}:
        del bodies[1:]
    return [leaf for body in bodies for leaf in body]


def _text(part: Message) -> str:
    content = part.get_payload(decode=True)
    assert isinstance(content, bytes)
    text = unix_lines(text_of(content, part.get_content_charset()))
    if part.get_content_type() == "text/html":
        return html_text(text)
    if str(part.get_param("format")).lower() == "flowed":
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
