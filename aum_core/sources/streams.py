"""Go through a file in order, without holding all of it or an endless line."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from aum_core.decoding import unix_lines
from aum_core.domain.errors import Cancelled
from aum_core.sources import limits

_Item = TypeVar("_Item")


def _with_unix_lines(texts: Iterable[str]) -> Iterator[str]:
    held = ""
    for text in texts:
        text = held + text
        # The rest of a line ending may be in the next chunk.
        end = max(len(text.rstrip("\r")), len(text) - 2)
        held = text[end:]
        yield unix_lines(text[:end])
    yield unix_lines(held)


def lines(texts: Iterable[str], longest: int) -> Iterator[str]:
    """A line longer than `longest` comes out shortened, but still longer than `longest`."""
    start = ""
    for text in _with_unix_lines(texts):
        *whole, start = (start + text).split("\n")
        start = start[: longest + 1]
        yield from whole
    yield start


def read_ahead(
    items: Iterable[_Item], count: int, chars: Callable[[_Item], int]
) -> Iterator[_Item]:
    """The same items, each given only once `count` more have been read, or all of them."""
    held: deque[_Item] = deque()
    size = 0
    try:
        for item in items:
            held.append(item)
            size += chars(item)
            while len(held) > count or size > limits.AHEAD_CHARS:
                size -= chars(held[0])
                yield held.popleft()
    except Cancelled:
        raise
    except Exception:
        # What came before a fault in a file is still good.
        yield from held
        raise
    yield from held
