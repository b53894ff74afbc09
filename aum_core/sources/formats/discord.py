"""Discord channels, as DiscordChatExporter writes them in plain text."""

import re
from collections.abc import Iterator
from itertools import takewhile

from aum_core.domain.writing import Source
from aum_core.sources import chats
from aum_core.sources.records import Document, Format, Record, Skip

_PREAMBLE = re.compile(r"={20,}\s+Guild: ")
_START = re.compile(r"\[((?=[^\]]*\d[:.]\d\d)\d[^\]]{8,40})\] (\S.{0,60}?)(?: \(pinned\))?\s*$")
_ADDED = re.compile(
    r"(?:\{(?:Attachments|Embed|Stickers|Reactions|Components|Forwarded Message)\}|={20,})\s*$"
)
_NOTICE = re.compile(
    r"Pinned a message\.|Joined the server\.|Started a (?:call|thread).{0,60}\.|Left the group\."
    r"|(?:Added|Removed) .{1,60} (?:to|from) the group\.|(?:Added|Removed) a recipient\."
    r"|Changed the channel (?:name.{0,120}|icon\.)"
)


def _records(document: Document) -> Iterator[Record | Skip]:
    return chats.read_ahead(_messages(document))


def _messages(document: Document) -> Iterator[chats.Sized]:
    chat = chats.Chat(Source.DISCORD)
    for start, lines in chats.under_headings(document.texts(), _START.match):
        words = "\n".join(takewhile(lambda line: not _ADDED.match(line), lines)).strip()
        name = chats.name_of(start[2])
        typed = Skip.NOTICE if _NOTICE.fullmatch(words) else words
        # Until 2023 a name ended in a number, such as #1234.
        yield chat.said(name, start[1], typed, alias=name.rpartition("#")[0])


FORMAT = Format(
    lambda head: bool(_PREAMBLE.match(head)), _records, names_senders=True, is_export=True
)
