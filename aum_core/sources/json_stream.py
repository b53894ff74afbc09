"""The objects of a JSON array, one at a time.

Streaming parsers stop for good at the first fault. This only finds where each object ends and
leaves the parsing to `json`, so that a bad object costs no more than itself.
"""

import json
import re
from collections.abc import Iterable, Iterator

from aum_core.domain.errors import InvalidInput, LimitExceeded
from aum_core.sources import limits
from aum_core.sources.records import Skip

_BRACKET = re.compile(r"[\[\]{}]")


def objects(texts: Iterable[str], name: str) -> Iterator[object]:
    """Each outermost object, in an array or not. One that cannot be used comes out as a `Skip`."""
    depth = size = containers = 0
    outer: int | None = None
    pieces: list[str] = []
    for text, structure in _with_strings_blanked(texts):
        start = 0
        for bracket in _BRACKET.finditer(structure):
            if bracket[0] in "[{":
                if outer is None and bracket[0] == "{":
                    outer, start, size, containers = depth, bracket.start(), 0, 0
                depth += 1
                containers += 1
                if depth > limits.JSON_DEPTH:
                    raise LimitExceeded(
                        f"{name} is nested past the limit of {limits.JSON_DEPTH} levels for JSON."
                    )
            elif (depth := max(depth - 1, 0)) == outer:
                pieces.append(text[start : bracket.end()])
                size += bracket.end() - start
                fits = size <= limits.CONVERSATION_CHARS
                fits &= containers <= limits.CONVERSATION_CONTAINERS
                yield _parsed(pieces) if fits else Skip.TOO_LONG
                outer, pieces = None, []
        if outer is not None:
            size += len(text) - start
            if size <= limits.CONVERSATION_CHARS:
                pieces.append(text[start:])
    if depth:
        raise InvalidInput("The JSON breaks off before its end. Download or export it again.")


def _with_strings_blanked(texts: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each chunk, and a copy with spaces for its strings, to hide the brackets inside them."""
    in_string = escaping = False
    for text in filter(None, texts):
        plain = " " + text[1:] if escaping else text
        plain = plain.replace("\\\\", "  ").replace('\\"', "  ")
        escaping = plain.endswith("\\")
        spans = plain.split('"')
        strings = slice(0 if in_string else 1, None, 2)
        spans[strings] = [" " * len(span) for span in spans[strings]]
        in_string ^= len(spans) % 2 == 0
        yield text, " ".join(spans)


def _parsed(pieces: list[str]) -> object:
    text = "".join(pieces)
    pieces.clear()
    try:
        return json.loads(text, strict=False)
    except ValueError:
        return Skip.DAMAGED
