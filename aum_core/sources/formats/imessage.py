"""iMessage and SMS chats, as imessage-exporter writes them in plain text."""

import re
from collections.abc import Iterator
from datetime import datetime
from itertools import pairwise

from aum_core.domain.writing import Source
from aum_core.sources import chats
from aum_core.sources.records import Document, Format, Record, Skip

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_STAMP = rf"({'|'.join(_MONTHS)}) +(\d\d?), (\d{{4}})\s+(\d\d?):(\d\d):(\d\d)\s([AP])M"
# A reply stands indented under what it answers, and again in its own place.
_START = re.compile(rf"\ufeff?( *){_STAMP}(?: \((?:Read|Delivered)[^()]*\))?\s*$")
_DATED = re.compile(rf"{_STAMP} ")
_EDIT = re.compile(r"Edited .{1,80}? later: ")
_END = re.compile(r"(?:Tapbacks|Reactions):$|This message responded to an earlier message\.$")
_NOT_TYPED = re.compile(
    r"Sent with [A-Z]\w+(?: [A-Z]\w+)?$|Attachment missing!|(?:~?/|attachments/)\S.*\.\w{2,25}$"
    r"|Sticker from |Transcription: |This message was deleted from|.{1,40} (?:unsent|deleted) "
    r"(?:a|this) message|Unable to format |SharePlay Message"
)
# In any language, a tapback is a few words and then what it answers.
_TAPBACK = re.compile(
    r"[^\n“„«]{1,30} [“„«].*[”“»]"
    r"|(?:Liked|Loved|Disliked|Laughed at|Emphasi[sz]ed|Questioned) an? \w+"
    r"|(?:Started|Stopped) sharing location!?",
    re.DOTALL,
)


def _recognises(head: str) -> bool:
    """A journal may have such dates too, but no name alone on the line under each."""
    lines = head.split("\n")
    names = [below for line, below in pairwise(lines) if _START.match(line)]
    named = sum(0 < len(name.split()) <= 4 and not name.rstrip().endswith(".") for name in names)
    return any(map(_START.match, lines[:4])) and 2 * named > len(names)


def _records(document: Document) -> Iterator[Record | Skip]:
    return chats.read_ahead(_messages(document))


def _messages(document: Document) -> Iterator[chats.Sized]:
    chat = chats.Chat(Source.IMESSAGE)
    for start, lines in chats.under_headings(document.texts(), _START.match):
        if lines and not start[1]:
            stamp = " ".join(start.groups()[1:])
            yield chat.said(chats.name_of(lines[0]), stamp, _typed(lines[1:]), _time(start))


def _typed(lines: list[str]) -> str | Skip:
    kept: list[str] = []
    for line in map(str.rstrip, lines):
        if edit := _EDIT.match(line):
            kept = [line[edit.end() :]]
        elif (dated := _DATED.match(line)) and not kept:
            # The first wording of a message that was edited.
            kept = [line[dated.end() :]]
        elif dated or _END.match(line):
            break
        elif not _NOT_TYPED.match(line):
            kept.append(line)
    words = "\n".join(kept).strip()
    # A link is followed by its page's title and summary, which cannot be told from typing.
    return (
        Skip.NOTICE
        if words.startswith(("http://", "https://")) or _TAPBACK.fullmatch(words)
        else words
    )


def _time(start: re.Match[str]) -> datetime | None:
    day, year, hour, minute, second = map(int, start.groups()[2:7])
    month, hour = _MONTHS.index(start[2]) + 1, hour % 12 + 12 * (start[8] == "P")
    return chats.time_of(f"{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")


FORMAT = Format(_recognises, _records, names_senders=True, is_export=True)
