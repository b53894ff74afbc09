"""The objects of a JSON array, one at a time."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import ijson

from aum_core.domain.errors import InvalidInput, LimitExceeded
from aum_core.sources import limits
from aum_core.sources.records import Skip

_BRACKET = re.compile(r"[\[\]{}]")
_BROKEN = "The JSON breaks off before its end. Download or export it again."


def objects(texts: Iterable[str], name: str) -> Iterator[object]:
    """Each outermost object, in an array or not. One that cannot be used comes out as a `Skip`.

    Streaming parsers stop for good at the first fault. This only finds where each object ends and
    leaves the parsing to `json`, so that a bad object costs no more than itself.
    """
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
                    raise _too_deep(name)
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
        raise InvalidInput(_BROKEN)


def items(texts: Iterable[str], key: str, name: str) -> Iterator[tuple[dict[str, Any], object]]:
    """Each item of every array under `key`, for a file that is all one object.

    With each comes the object that holds the array, as far as it has been read and without its
    arrays and objects.
    """
    around: list[tuple[dict[str, Any], str]] = []
    item: ijson.ObjectBuilder | None = None
    last_key, inside = "", 0
    for event, value in _events(texts):
        step = 1 if event.startswith("start_") else -1 if event.startswith("end_") else 0
        if len(around) + inside > limits.JSON_DEPTH:
            raise _too_deep(name)
        if item is None and step >= 0 and len(around) > 1 and around[-1][1] == key:
            item = ijson.ObjectBuilder()
        if item is not None:
            item.event(event, value)
            if not (inside := inside + step):
                yield around[-2][0], item.value
                item = None
        elif event == "map_key":
            last_key = value
        elif step > 0:
            around.append(({}, last_key if event == "start_array" else ""))
            last_key = ""
        elif step < 0:
            around.pop()
            last_key = ""
        elif around:
            around[-1][0][last_key] = value


def _events(texts: Iterable[str]) -> Iterator[tuple[str, Any]]:
    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events)
    try:
        for text in filter(None, texts):
            parser.send(text.encode(errors="replace"))
            yield from events
            events.clear()
        parser.close()
    except (ijson.JSONError, UnicodeDecodeError):
        yield from events
        raise InvalidInput(_BROKEN) from None
    yield from events


def _too_deep(name: str) -> LimitExceeded:
    return LimitExceeded(f"{name} is nested past the limit of {limits.JSON_DEPTH} levels for JSON.")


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
