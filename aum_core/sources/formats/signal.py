"""Signal chats, as the signal-export tool writes them in Markdown."""

import re
from collections.abc import Iterator

from aum_core.domain.writing import Source
from aum_core.sources import chats
from aum_core.sources.records import Document, Format, Record, Skip

_START = re.compile(r"\ufeff?\[(\d{4}-\d\d-\d\d \d\d:\d\d(?::\d\d)?)\] ([^:\n]{1,80}):(?: |$)")
# WhatsApp has the same stamp in some countries, and none of these.
_SIGN = re.compile(r"\] Me: |\]\(\./media/|^\(- .* -\)", re.MULTILINE)
_NOT_TYPED = re.compile(
    r"^\(- .{1,2000} -\)|^\(\( .{1,20} \)\)|!?\[[^\[\]\n]{0,300}\]\(\.\.?/[^\n]{1,500}?\)(?=  |$)",
    re.MULTILINE,
)
_CALL = re.compile(r"(?:Incoming|Outgoing|Missed)(?: \w+)? call\b.{0,40}")


def _records(document: Document) -> Iterator[Record | Skip]:
    return chats.read_ahead(_messages(document))


def _messages(document: Document) -> Iterator[chats.Sized]:
    chat = chats.Chat(Source.SIGNAL)
    for start, more in chats.under_headings(document.texts(), _START.match):
        words = _NOT_TYPED.sub("", "\n".join([start.string[start.end() :], *more])).strip()
        typed = Skip.NOTICE if _CALL.fullmatch(words) else words
        yield chat.said(chats.name_of(start[2]), start[1], typed, chats.time_of(start[1]))


FORMAT = Format(
    lambda head: bool(_START.match(head) and _SIGN.search(head)),
    _records,
    names_senders=True,
    is_export=True,
    has_own_folder=True,
)
