"""HTML mail as plain text, with what it quotes marked by ">" as plain mail would have it.

`html.parser` takes quadratic time on broken markup in some supported versions of Python.
"""

import re
from dataclasses import dataclass
from html import unescape

_TOKEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<[!?][^<>]*+>|<(/?)([a-zA-Z][^\s<>/]*+)([^<>]*+)>|([^<]++|<)", re.S
)
_SPACES = re.compile(r"[ \t\r\n]+")
_UNSEEN = {"head", "style", "script", "title"}
_VOID = {"br", "hr", "img", "meta", "link", "input", "wbr", "col"}
_PARAGRAPHS = {"p", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "pre", "blockquote", "table"}
_LINES = {"div", "li", "tr", "hr"}
_NOT_TYPED = re.compile(
    r"gmail_signature|moz-signature|protonmail_signature"
    r"|ms-outlook-mobile-signature|id=\"?signature|display: ?none",
    re.I,
)
_QUOTED = re.compile("yahoo_quoted|protonmail_quote|moz-forward-container")
_REST_IS_QUOTED = re.compile(
    "divRplyFwdMsg|appendonsend|OLK_SRC_BODY_SECTION|mail-editor-reference"
)


@dataclass
class _Element:
    """An element whose content is treated differently until it closes."""

    tag: str = ""
    depth: int = 0

    def enter(self, tag: str, *, starts: bool) -> None:
        if self.depth and tag == self.tag:
            self.depth += 1
        elif starts and not self.depth and tag not in _VOID:
            self.tag, self.depth = tag, 1

    def leave(self, tag: str) -> None:
        if self.depth and tag == self.tag:
            self.depth -= 1


class _Page:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._line: list[str] = []

    def write(self, text: str, *, quoted: bool) -> None:
        if self._line or text.strip(" "):
            self._line.append(text if self._line else "> " * quoted + text.lstrip(" "))

    def end_line(self, *, even_if_empty: bool = False) -> None:
        if self._line or even_if_empty:
            self.lines.append("".join(self._line))
            self._line = []


def html_text(html: str) -> str:
    page = _Page()
    hidden, quote, pre, numbered = _Element(), _Element(), _Element(), _Element()
    number = 0
    # Word makes a paragraph of every line, and an empty one of every gap.
    paragraphs = _PARAGRAPHS - {"p"} if "MsoNormal" in html else _PARAGRAPHS
    for token in _TOKEN.finditer(html):
        closing, tag, attributes, text = token.groups("")
        tag = tag.lower()
        if text and not hidden.depth:
            for index, line in enumerate(text.split("\n") if pre.depth else [text]):
                if index:
                    page.end_line(even_if_empty=True)
                page.write(unescape(_SPACES.sub(" ", line)), quoted=bool(quote.depth))
        if not tag:
            continue
        if _REST_IS_QUOTED.search(attributes):
            break
        if tag == "br" or tag in _LINES or tag in _PARAGRAPHS:
            page.end_line(even_if_empty=tag == "br")
            if tag in paragraphs:
                page.end_line(even_if_empty=True)
        if closing:
            for element in (hidden, quote, pre, numbered):
                element.leave(tag)
            continue
        if tag == "body":
            hidden.depth = 0
        hidden.enter(tag, starts=tag in _UNSEEN or bool(_NOT_TYPED.search(attributes)))
        quote.enter(tag, starts=tag == "blockquote" or bool(_QUOTED.search(attributes)))
        pre.enter(tag, starts=tag == "pre")
        numbered.enter(tag, starts=tag == "ol")
        number = 0 if tag == "ol" else number + (tag == "li")
        if tag == "li" and not hidden.depth:
            page.write(f"{number}. " if numbered.depth else "- ", quoted=bool(quote.depth))
        elif tag == "td":
            page.write(" ", quoted=bool(quote.depth))
    page.end_line()
    return "\n".join(page.lines)
