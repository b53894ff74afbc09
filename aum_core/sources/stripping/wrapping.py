"""Join the lines that a program broke at its margin, and leave those that a person broke.

A program breaks a line only when the next word would not fit. Lists, addresses and verse mostly
break sooner, and each of their lines starts afresh.
"""

import re
from itertools import groupby, pairwise

from aum_core.language import lexicon
from aum_core.language.frame import is_given_name
from aum_core.sources.stripping.signatures import POSTSCRIPT, is_name, is_sign_off

_NARROWEST, _WIDEST = 64, 80
# Other margins are believed only of a paragraph that shows them more than once.
_NARROWEST_SHOWN, _WIDEST_SHOWN = 56, 120
_SHORTEST_LINE = 35
_ITEM = re.compile(r"\s{0,20}(?:[-*•·+–#|>]{1,6}|\(?(?:\d{1,2}|[a-zA-Z]|[ivx]{2,4})[.)])\s")
_LABEL = re.compile(r"\s{0,20}[A-Z][\w/-]{0,20}(?: [\w/-]{1,20})?:\s")
_COLUMNS = re.compile(r"[^\s.!?:)](?: {3}|\t)")
_ENDED = re.compile(r"[.!?…][\"'”’)]{0,2}$")


def may_be_wrapped(text: str) -> bool:
    lines = text.split("\n")
    return any(_is_forced(line, below, _NARROWEST_SHOWN) for line, below in pairwise(lines))


def unwrapped(text: str) -> str:
    if "```" in text or not may_be_wrapped(text):
        return _around_code(text)
    paragraphs = [list(lines) for _, lines in groupby(text.split("\n"), bool)]
    margin = max(_NARROWEST, *map(_width, paragraphs))
    shown = margin <= _WIDEST and any(_sure_breaks(lines, margin) for lines in paragraphs)
    after_stop = "  " if text.count(".  ") > text.count(". ") / 2 else " "
    joined = []
    for lines in paragraphs:
        width = _width(lines)
        if margin <= _WIDEST and (shown or _sure_breaks(lines, width) < 2):
            joined += _joined(lines, margin, after_stop, shown=shown)
        elif _NARROWEST_SHOWN <= width <= _WIDEST_SHOWN and _sure_breaks(lines, width) >= 2:
            joined += _joined(lines, width, after_stop, shown=True)
        else:
            joined += lines
    return "\n".join(joined)


def _around_code(text: str) -> str:
    pieces = text.split("```")
    if len(pieces) > 1:
        pieces[::2] = map(unwrapped, pieces[::2])
    return "```".join(pieces)


def _width(lines: list[str]) -> int:
    """A line may run past the margin if it holds a long link, which cannot be broken."""
    breakable = (line for line in lines if max(map(len, line.split()), default=0) < 40)
    return max(map(len, breakable), default=0)


def _is_forced(line: str, below: str, margin: int) -> bool:
    if len(line) < _SHORTEST_LINE or not below.strip() or " " not in line.strip():
        return False
    # A margin may count the spaces after the last word.
    return len(line) + 2 + len(below.split(None, 1)[0]) > margin


def _sure_breaks(lines: list[str], margin: int) -> int:
    return sum(
        _is_forced(line, below, margin) and _may_join(line, below) and _runs_on(line, below)
        for line, below in pairwise(lines)
    )


def _runs_on(line: str, below: str) -> bool:
    """The break falls within a sentence."""
    if _ENDED.search(line):
        return False
    return below.lstrip()[0].islower() or line.split()[-1] in lexicon.words("grammar")


def _may_join(line: str, below: str) -> bool:
    if _ITEM.match(below) or _LABEL.match(below) or POSTSCRIPT.match(below):
        return False
    if _COLUMNS.search(line) or _COLUMNS.search(below) or line.startswith(("#", "|")):
        return False
    # Indented code.
    if _indent(line) and line.endswith((";", "{", "}")):
        return False
    if _indent(below) != _indent(line) and _indent(below) and not _ITEM.match(line):
        return False
    return not line.endswith(":") or below.lstrip()[0].islower()


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _joined(lines: list[str], margin: int, after_stop: str, *, shown: bool) -> list[str]:
    """`shown` says that the message surely has this margin."""
    if len(lines) > 2 and not shown and not any(line.lstrip()[:1].islower() for line in lines):
        return lines
    joined = [[lines[0]]]
    for line, below in pairwise(lines):
        if (
            _is_forced(line, below, margin)
            and _may_join(line, below)
            and _goes_on(line, below, shown)
        ):
            joined[-1] += [after_stop if _ENDED.search(line) else " ", below.lstrip()]
        else:
            joined.append([below])
    return ["".join(pieces) for pieces in joined]


def _goes_on(line: str, below: str, shown: bool) -> bool:
    below = below.strip()
    signs = is_sign_off(below) or (is_name(below, any_case=True) and below[-1].isalpha())
    if signs and not (line.split()[-1] in lexicon.words("grammar") or _is_last_word(line, below)):
        return False
    if _runs_on(line, below):
        return True
    return shown or (not _ENDED.search(line) and bool(_ENDED.search(below) or line[-1] == ","))


def _is_last_word(line: str, below: str) -> bool:
    """An ordinary word that ends an unfinished sentence, rather than a name in lower case."""
    return below.islower() and not _ENDED.search(line) and not is_given_name(below)
