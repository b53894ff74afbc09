"""HTML mail as plain text, with what it quotes marked by ">" as plain mail would have it.

The lines of a signature start with `MARK`.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count

from lxml import etree

from aum_core.domain.errors import LimitExceeded
from aum_core.sources import limits
from aum_core.sources.stripping.marked import MARK

_PIECE_CHARS = 8_192
_SPACES = re.compile(r"[ \t\r\n]+")
_UNSEEN = {"head", "style", "script", "title", "xml"}
_PARAGRAPHS = {"p", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "pre", "blockquote", "table"}
_LINES = {"div", "li", "tr", "hr"}
# These four are looked for in an element's attributes.
SIGNATURE = re.compile(
    r"gmail_signature|moz-signature|protonmail_signature|AppleMailSignature|ymail_\w{0,20}signature"
    r"|id=[\"']?(?:signature|_rc_sig|zmail_signature)",
    re.I,
)
_NOT_TYPED = re.compile("ms-outlook-mobile-signature|display: ?none", re.I)
_QUOTED = re.compile("yahoo_quoted|protonmail_quote|moz-forward-container")
_REST_IS_QUOTED = re.compile(
    "divRplyFwdMsg|appendonsend|OLK_SRC_BODY_SECTION|mail-editor-reference"
)


def html_text(html: str) -> str:
    """Raises `LimitExceeded` if elements are nested deeper than `limits.HTML_DEPTH`."""
    # The parser would turn each NUL into a replacement character.
    html = html.replace("\0", "")
    # Word makes a paragraph of every line, and an empty one of every gap.
    page = _Page(_PARAGRAPHS - {"p"} if "MsoNormal" in html else _PARAGRAPHS)
    parser = etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True)
    # In pieces, because the parser finishes a piece before it passes on an exception.
    for start in range(0, len(html) + 1, _PIECE_CHARS):
        parser.feed(html[start : start + _PIECE_CHARS].encode(errors="replace"))
        if page.finished:
            break
    return str(parser.close())


@dataclass(slots=True)
class _Element:
    """How the text in an open element is treated. Its children inherit this."""

    hidden: bool = False
    quoted: bool = False
    signature: bool = False
    preformatted: bool = False
    numbers: Iterator[int] | None = None
    """Counts the items of the numbered list that it is in."""


class _Page:
    """Takes lxml's events (`start`, `data`, `end`, `close`) and writes lines. It builds no tree."""

    def __init__(self, followed_by_gap: set[str]) -> None:
        self._followed_by_gap = followed_by_gap
        self._open = [_Element()]
        self._lines: list[str] = []
        self._line: list[str] = []
        self.finished = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        marks = " ".join(f"{name}={value}" for name, value in attributes.items())
        self.finished |= bool(_REST_IS_QUOTED.search(marks))
        if len(self._open) > limits.HTML_DEPTH and not self.finished:
            raise LimitExceeded(f"The HTML is nested more than {limits.HTML_DEPTH} deep.")
        parent = self._open[-1]
        element = _Element(
            parent.hidden or tag in _UNSEEN or bool(_NOT_TYPED.search(marks)),
            parent.quoted or tag == "blockquote" or bool(_QUOTED.search(marks)),
            parent.signature or bool(SIGNATURE.search(marks)),
            parent.preformatted or tag == "pre",
            count(1) if tag == "ol" else None if tag == "ul" else parent.numbers,
        )
        self._open.append(element)
        if element.signature and not parent.signature:
            self._end_line()
        self._break_at(tag)
        if tag == "br":
            self._end_line(even_if_empty=True)
        elif tag == "li":
            self._write(f"{next(element.numbers)}. " if element.numbers else "- ")
        elif tag == "td":
            self._write(" ")

    def data(self, text: str) -> None:
        first, *others = text.split("\n") if self._open[-1].preformatted else [text]
        self._write(first)
        for line in others:
            self._end_line(even_if_empty=True)
            self._write(line)

    def end(self, tag: str) -> None:
        self._break_at(tag)
        self._open.pop()

    def close(self) -> str:
        self._end_line()
        return "\n".join(self._lines)

    def _write(self, text: str) -> None:
        element = self._open[-1]
        if element.hidden or self.finished:
            return
        text = _SPACES.sub(" ", text)
        if self._line:
            self._line.append(text)
        elif text := text.lstrip(" "):
            self._line.append(("> " if element.quoted else MARK * element.signature) + text)

    def _break_at(self, tag: str) -> None:
        if tag in _LINES or tag in _PARAGRAPHS:
            self._end_line()
        if tag in self._followed_by_gap:
            self._end_line(even_if_empty=True)

    def _end_line(self, *, even_if_empty: bool = False) -> None:
        if self._line or even_if_empty:
            self._lines.append("".join(self._line))
            self._line = []
