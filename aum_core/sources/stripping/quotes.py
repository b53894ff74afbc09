"""Find what a reply quotes and what a forward carries."""

import re
from enum import Enum, auto

from aum_core.sources import phrases

_LONGEST_ATTRIBUTION = 300
_WRAPPED_QUOTE_CHARS = 70
_LONGEST_NOTES_HEADER = 80
# Faces such as >.< and comparisons such as >50 are the sender's own.
_QUOTE = re.compile(r" {0,3}>(?![._]<|:-?[()D]|=)")
_COMPARISON = re.compile(r">\d")
_CLOCK = re.compile(r"\d:\d\d")
_DATE = re.compile(r"\d:\d\d|\b(?:19|20)\d\d|\d[-./]\d\d?[-./]\d")
_ADDRESS = re.compile(r"\w@\w")
_ENDS_WITH_ADDRESS = re.compile(r"@[\w.-]{1,80} ?>\)? ?:$")
_WRAPPED_BRACKET = re.compile(r">[^<>]{0,20}:$")
_NOTES_STAMP = re.compile(
    r"(?:^| on )\d\d[/.]\d\d[/.]\d{2,4} \d\d:\d\d(?::\d\d)?(?: [AP]M)?(?: [A-Z]{3})?$"
)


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
    """The sender's own lines, with an empty one where each quoted line was."""
    return [
        line if role is Role.OWN else ""
        for line, role in zip(lines, roles_of(lines), strict=True)
        if role in (Role.OWN, Role.QUOTED)
    ]


def roles_of(lines: list[str]) -> list[Role]:
    """A role for each line. The lines must have no spaces at their ends."""
    roles: list[Role] = []
    # The sender's own lines just above this one, where a wrapped introduction may have begun.
    above: list[str] = []
    for index, line in enumerate(lines):
        closes_address = bool(above and "<" in above[-1] and _WRAPPED_BRACKET.match(line))
        if not line:
            roles.append(Role.OWN)
        elif not closes_address and _is_quoted(lines, index):
            roles.append(Role.QUOTED)
        elif span := _attribution(above, line, lines, index):
            roles[index - span + 1 :] = [Role.INTRODUCTION] * span
            if not _quote_follows(lines, index):
                break
        elif _starts_headers(lines, index):
            break
        elif span := _notes_heading(above, lines, index):
            roles[index - span :] = [Role.INTRODUCTION] * span
            break
        else:
            roles.append(Role.QUOTED if closes_address and _QUOTE.match(line) else Role.OWN)
        above = [*above[-7:], line] if roles[-1] is Role.OWN else []
    return roles + [Role.EARLIER] * (len(lines) - len(roles))


def _is_quoted(lines: list[str], index: int) -> bool:
    before = lines[index - 1] if index else ""
    after = lines[index + 1] if index + 1 < len(lines) else ""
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


def _quote_follows(lines: list[str], index: int) -> bool:
    following = next(filter(None, lines[index + 1 : index + 12]), "")
    return following.lstrip().startswith(">")


def _attribution(above: list[str], line: str, lines: list[str], index: int) -> int:
    """How many lines, ending with this one, say whose words follow."""
    line = line.strip()
    if len(line) > _LONGEST_ATTRIBUTION:
        return 0
    if phrases.QUOTE_BANNER.match(line):
        return 1
    line = line.rstrip("- ") if line.startswith("--") else line
    if not line.endswith((":", "：", " wrote")):
        return 0
    quoted = _quote_follows(lines, index)
    text = line
    for span in (1, 2, 3):
        if phrases.ATTRIBUTION_START.match(text) and _introduces_a_quote(text, quoted=quoted):
            return span
        # Some languages put the name first: "Bo <bo@example.net> schrieb am 3. März, 09:00:".
        if quoted and phrases.WROTE.search(text) and _ADDRESS.search(text) and _DATE.search(line):
            return span
        if span > len(above) or not 0 < len(above[-span]) <= _LONGEST_ATTRIBUTION:
            break
        text = f"{above[-span].strip()} {text}"
    if _DATE.search(line) and _ENDS_WITH_ADDRESS.search(line):
        return 1
    return int(bool(phrases.WROTE.search(line) and (quoted or _ADDRESS.search(line))))


def _introduces_a_quote(text: str, *, quoted: bool) -> bool:
    """A date and "wrote" are not enough: "On 3 May 1946 Orwell wrote:" is an ordinary sentence."""
    if not _DATE.search(text):
        return False
    if phrases.WROTE.search(text):
        return quoted or bool(_CLOCK.search(text) or _ADDRESS.search(text))
    return bool(_ENDS_WITH_ADDRESS.search(text))


def _starts_headers(lines: list[str], index: int) -> bool:
    """Needs a subject or an address, so that "From: Leeds" above "To: York" is not a header."""
    first = phrases.HEADER.match(lines[index].lstrip())
    if not first:
        return False
    block = [line.lstrip() for line in lines[index : index + 10]]
    if not first["sender"] and "" in block:
        del block[block.index("") :]
    headers = [found for line in block if (found := phrases.HEADER.match(line))]
    return (
        len(headers) >= 2
        and any(header["sender"] for header in headers)
        and any(header["subject"] or "@" in header.string for header in headers)
    )


def _notes_heading(above: list[str], lines: list[str], index: int) -> int:
    """Lotus Notes has no "From:". How many lines above its "To:" give the sender and the time."""
    if not lines[index].lstrip().startswith("To:"):
        return 0
    for span, line in enumerate(reversed(above), 1):
        if stamp := _NOTES_STAMP.search(line.strip()):
            below = lines[index : index + _LONGEST_NOTES_HEADER]
            if not any(header.lstrip().startswith("Subject:") for header in below):
                return 0
            name_above = stamp.start() == 0 and span < len(above) and bool(above[-span - 1])
            return span + name_above
    return 0
