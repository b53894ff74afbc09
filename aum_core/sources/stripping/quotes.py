"""Find what a reply quotes and what a forward carries."""

import re
from enum import Enum, auto

from aum_core.language.lexicon import words
from aum_core.sources.stripping.attributions import attribution, on_their_own_lines
from aum_core.sources.stripping.header_blocks import header_block

_WRAPPED_QUOTE_CHARS = 70
_NARROWEST_WRAP, _WIDEST_WRAP = 64, 82
_LINES_ABOVE = 10
# Faces such as >.< and comparisons such as >50 are the sender's own.
_QUOTE = re.compile(r" {0,3}>(?![._]<|:-?[()D]|=)")
_COMPARISON = re.compile(r">\d")
_WRAPPED_BRACKET = re.compile(r">[^<>]{0,20}:$")
_ENDED = re.compile(r"[.!?:…][\"'”’)]{0,2}$")


class Role(Enum):
    """What a line of a message is."""

    OWN = auto()
    INTRODUCTION = auto()
    """Says whose words follow, as "On Monday, Bo wrote:" does."""
    QUOTED = auto()
    """Marked with ">"."""
    EARLIER = auto()
    """Part of an earlier message that has no such marks, and so runs to the end."""


def without_quotes(lines: list[str]) -> list[str]:
    """The sender's own lines, with an empty one where each quoted line was.

    What is probably someone else's goes too.
    """
    lines = on_their_own_lines([_plainly_marked(lines, index) for index in range(len(lines))])
    roles = roles_of(lines, sure=False)
    for index in range(1, len(lines)):
        if (roles[index - 1], roles[index]) == (Role.QUOTED, Role.OWN) and _is_tail(lines, index):
            roles[index] = Role.QUOTED
    return [
        line if role is Role.OWN else ""
        for line, role in zip(lines, roles, strict=True)
        if role in (Role.OWN, Role.QUOTED)
    ]


def roles_of(lines: list[str], *, sure: bool = True) -> list[Role]:
    """A role for each line. The lines must have no spaces at their ends.

    If it must be `sure`, a line in doubt is the sender's own.
    """
    roles: list[Role] = []
    # The sender's own lines just above this one, where a wrapped introduction may have begun.
    above: list[str] = []
    for index, line in enumerate(lines):
        closes_address = bool(above and "<" in above[-1] and _WRAPPED_BRACKET.match(line))
        if not line:
            roles.append(Role.OWN)
        elif (heading := header_block(lines, index, above, sure=sure)) is not None:
            roles[index - heading :] = [Role.INTRODUCTION] * heading
            if not (line.startswith(">") and _quote_follows(lines, index)):
                break
            roles.append(Role.QUOTED)
        elif not closes_address and _is_quoted(lines, index):
            roles.append(Role.QUOTED)
        elif span := attribution(above, line, quoted=_quote_follows(lines, index), sure=sure):
            roles[index - span + 1 :] = [Role.INTRODUCTION] * span
            if not _quote_follows(lines, index):
                break
        else:
            roles.append(Role.QUOTED if closes_address and _QUOTE.match(line) else Role.OWN)
        above = [*above[1 - _LINES_ABOVE :], line] if roles[-1] is Role.OWN else []
    return roles + [Role.EARLIER] * (len(lines) - len(roles))


def _neighbours(lines: list[str], index: int) -> tuple[str, str]:
    return lines[index - 1] if index else "", lines[index + 1] if index + 1 < len(lines) else ""


def _plainly_marked(lines: list[str], index: int) -> str:
    """Some programs indent their ">" marks, and some put one before the sender's own "From"."""
    line = lines[index]
    if line.startswith(">From ") and not any(map(_QUOTE.match, _neighbours(lines, index))):
        return line[1:]
    bare = line.lstrip()
    return bare if bare == ">" or bare.startswith(("> ", ">>")) else line


def _is_quoted(lines: list[str], index: int) -> bool:
    before, after = _neighbours(lines, index)
    if _COMPARISON.match(lines[index]):
        return bool(_QUOTE.match(before) or _QUOTE.match(after)) or before.endswith(":")
    if _QUOTE.match(lines[index]):
        return True
    # The last words of a long quoted line, pushed onto a line of their own.
    return (
        before.startswith(">")
        and after.startswith(">")
        and _WRAPPED_QUOTE_CHARS <= len(before) <= 80
        and len(lines[index]) < 20
        and lines[index][0].islower()
        and not before.endswith(("?", ".", "!"))
    )


def _is_tail(lines: list[str], index: int) -> bool:
    """Whether a line right under a quoted one is the rest of it, rather than an answer to it."""
    before, after = _neighbours(lines, index)
    line = lines[index].strip()
    if not line:
        return False
    if max(len(before), len(line)) > _WIDEST_WRAP:
        # At so unusual a margin, the sentence must run on and the quote resume.
        return after.startswith(">") and line[0].islower() and not _ENDED.search(before)
    if len(before) + 1 + len(line.split()[0]) <= _NARROWEST_WRAP:
        return False
    marked = before.startswith(">")
    if not _ENDED.search(before):
        return not marked or not line[0].isupper() or after.startswith(">") or _breaks_off(before)
    # A writer who uses capitals would have begun their next sentence with one.
    if before.endswith("?") or (line[0].islower() and not before.islower()):
        return False
    quote_goes_on = after.startswith(">") and after.lstrip("> ")[:1].islower()
    return not marked or (quote_goes_on and not _ENDED.search(line))


def _breaks_off(line: str) -> bool:
    return line.endswith(",") or line.split()[-1] in words("grammar")


def _quote_follows(lines: list[str], index: int) -> bool:
    following = next(filter(None, lines[index + 1 : index + 12]), "")
    return following.lstrip().startswith(">")
