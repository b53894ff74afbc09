"""Chunks of text as lines, without holding a whole file or an endless line."""

from collections.abc import Iterable, Iterator

from aum_core.decoding import unix_lines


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
