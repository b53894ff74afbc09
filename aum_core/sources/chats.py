"""What all chats share: who is in one, how it writes dates, and telling its messages apart."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from functools import partial
from typing import TypeVar

from aum_core.domain.text import storable
from aum_core.domain.writing import Correspondent, Source
from aum_core.sources import limits, phrases, streams
from aum_core.sources.chat_dates import ChatDates
from aum_core.sources.records import Addressing, Record, Sender, Skip, ready
from aum_core.sources.seen import digest
from aum_core.sources.tidying import without_marks

_Heading = TypeVar("_Heading")
Sized = tuple[Record | Skip, int]
"""With the number of characters that it holds."""

_QUOTED_LINE = re.compile(r"^>>> (?s:.*)|^>(?: |[^\W_]).*\n?|^>$\n?", re.MULTILINE)


class Chat:
    """Is told each message of one chat, in order. Pass what it returns through `read_ahead`."""

    def __init__(self, source: Source, others: Iterable[Correspondent] = ()) -> None:
        """`others` are those known to be in it, whether or not they speak."""
        self._source = source
        self._dates = ChatDates()
        self._speakers = {person.name: person for person in others}
        self._last_stamp = ""
        self._repeats: Counter[str] = Counter()

    def see(self, name: str, stamp: str) -> None:
        self._dates.see(stamp)
        if name not in self._speakers and len(self._speakers) < 2 * limits.RECIPIENTS:
            self._speakers[name] = Correspondent(storable(name), storable(name))

    def said(
        self,
        name: str,
        stamp: str,
        words: str | Skip,
        time: datetime | None = None,
        alias: str = "",
    ) -> Sized:
        """`time` is for a format whose stamps need no working out. `alias` is another name."""
        if name.casefold() in phrases.CHAT_ASSISTANTS:
            return Skip.ASSISTANT, 0
        self.see(name, "" if time else stamp)
        if isinstance(words, Skip):
            return words, 0
        if len(words) > limits.TEXT_CHARS:
            return Skip.TOO_LONG, 0
        now = "".join(stamp.split())
        if now != self._last_stamp or len(self._repeats) > 10_000:
            self._last_stamp, self._repeats = now, Counter()
        # Stamps may be whole minutes. Number the repeats, or a second "ok" is a duplicate.
        identity = digest(f"{now}\n{name}\n{words}")
        self._repeats[identity] += 1
        record = Record(
            self._source,
            f"{identity} {self._repeats[identity]}",
            ready(_QUOTED_LINE.sub("", words)),
            Sender(name, alias),
            addressing=partial(self._addressing, stamp, time),
        )
        return record, len(words)

    def _addressing(self, stamp: str, time: datetime | None) -> Addressing:
        return Addressing(tuple(self._speakers.values()), time or self._dates.read(stamp))


def read_ahead(messages: Iterable[Sized]) -> Iterator[Record | Skip]:
    """So that even the first message knows who else is in the chat, and how dates are written."""
    found = streams.read_ahead(messages, limits.CHAT_AHEAD, lambda pair: pair[1])
    return (record for record, _ in found)


def under_headings(
    texts: Iterable[str], heading: Callable[[str], _Heading | None]
) -> Iterator[tuple[_Heading, list[str]]]:
    """Each line that starts a message, with the lines that follow it."""
    current: _Heading | None = None
    lines: list[str] = []
    size = 0
    for line in streams.lines(texts, 2 * limits.TEXT_CHARS):
        if following := heading(line):
            if current:
                yield current, lines
            current, lines, size = following, [], 0
        elif size <= limits.TEXT_CHARS + 1:
            lines.append(line)
            size += len(line) + 1
    if current:
        yield current, lines


def name_of(shown: str) -> str:
    """In WhatsApp a tilde marks someone who is not among the contacts."""
    return unicodedata.normalize("NFC", without_marks(shown)).strip().removeprefix("~").strip()


def time_of(written: object) -> datetime | None:
    """From seconds since 1970, or from ISO 8601, which is this device's time if it has no zone."""
    try:
        try:
            when = datetime.fromtimestamp(float(str(written)), UTC)
        except ValueError:
            when = datetime.fromisoformat(str(written)).astimezone()
    except (ValueError, OverflowError, OSError):
        return None
    return when if 1970 < when.year < 3000 else None
