"""Set or remove one member of a JSON text, and leave every other character as it is."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass

_SPACE = re.compile(r"[ \t\r\n]*")
_DECODER = json.JSONDecoder()


class Unclear(ValueError):
    """The text is JSON, but it is not clear where the member belongs."""


@dataclass(frozen=True)
class _Member:
    name: str
    start: int
    value_start: int
    end: int


def with_member(text: str, path: Sequence[str], value: object) -> str:
    """`None` removes it. `text` must be valid JSON."""
    newline = "\r\n" if "\r\n" in text else "\n"
    indent = found[1] if (found := re.search(r"\n([ \t]+)\S", text)) else "  "

    def written(value: object, depth: int) -> str:
        lines = json.dumps(value, indent=indent, ensure_ascii=False).split("\n")
        return (newline + indent * depth).join(lines)

    opening = _after_space(text, 0)
    for depth, name in enumerate(path, 1):
        members, closing = _members(text, opening)
        named = [member for member in members if member.name == name]
        if len(named) > 1:
            raise Unclear(f"it has “{name}” twice")
        if named and depth < len(path):
            opening = named[0].value_start
        elif value is None:
            return _without(text, members, named[0], opening, closing) if named else text
        elif named:
            return text[: named[0].value_start] + written(value, depth) + text[named[0].end :]
        else:
            for inner in reversed(path[depth:]):
                value = {inner: value}
            added = f"{newline}{indent * depth}{json.dumps(name)}: {written(value, depth)}"
            if members:
                return f"{text[: members[-1].end]},{added}{text[members[-1].end :]}"
            return f"{text[: opening + 1]}{added}{newline}{indent * (depth - 1)}{text[closing:]}"
    return text


def _without(text: str, members: list[_Member], gone: _Member, opening: int, closing: int) -> str:
    place = members.index(gone)
    if place:
        return text[: members[place - 1].end] + text[gone.end :]
    if len(members) > 1:
        return text[: gone.start] + text[members[1].start :]
    return text[: opening + 1] + text[closing:]


def _members(text: str, opening: int) -> tuple[list[_Member], int]:
    """Those of the object that opens here, and where it closes."""
    if text[opening] != "{":
        raise Unclear("it has something else where an object should be")
    members, position = [], _after_space(text, opening + 1)
    while text[position] != "}":
        name, name_end = _DECODER.raw_decode(text, position)
        value_start = _after_space(text, _after_space(text, name_end) + 1)
        end = _DECODER.raw_decode(text, value_start)[1]
        members.append(_Member(name, position, value_start, end))
        position = _after_space(text, end)
        if text[position] == ",":
            position = _after_space(text, position + 1)
    return members, position


def _after_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position
