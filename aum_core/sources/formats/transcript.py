"""Any other text with several speakers: a chat copied from a screen, a log, a meeting's notes.

It is read by speaker, so that the others' words are never taken for the user's.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise

from aum_core.domain.writing import Source
from aum_core.language.frame import is_given_name
from aum_core.sources import chats, limits
from aum_core.sources.records import Document, Format, Record, Skip
from aum_core.sources.tidying import without_marks

_CLOCK = r"\d\d?[:.]\d\d(?:[:.]\d\d(?:\.\d{1,3})?)?(?: ?[AaPp]\.?[Mm]\.?)?"
_DAY = r"(?:\d{1,4}[-./]\d\d?(?:[-./]\d{1,4})?|(?:\d\d? )?[A-Z][a-z]{2,8}(?: \d\d?)?(?:,? \d{4})?)"
_WHEN = rf"(?P<when>(?:{_DAY}(?:,| at)?[ T])?{_CLOCK}(?:, {_DAY})?)"
_WORD = r"[^\W\d_][\w'’.#-]{0,30}"
_NAME = rf"(?P<name>{_WORD}(?:,? (?:{_WORD}|\d\d?)){{0,3}}?|\+?\d[\d ()-]{{6,18}}\d)"
_LAYOUTS = tuple(
    re.compile(layout)
    for layout in (
        rf"[\[(]?{_WHEN}[\])]?(?: -|:)? {_NAME} ?[:：](?: |$)",
        rf"(?:\[?{_WHEN}\]? )?<[@+ ]?(?P<name>[^\s<>/]{{1,30}})> ",
        rf"{_WHEN}\t(?P<name>[^\t]{{1,40}})\t",
        rf"(?P<when>\d[^:\n]{{2,30}}:\d\d[^:\n]{{0,6}}) - {_NAME}: ",
        rf"{_NAME},? [\[(]{_WHEN}[\])]:?(?: |$)",
        rf"\[{_WHEN}\] {_NAME}$",
        rf"{_NAME}(?:,| [—–-])? +{_WHEN}$",
        rf"(?P<when>)(?:\*\*)?{_NAME}(?:\*\*)? ?(?::(?:\*\*)?(?: |$)|：)",
    )
)
_UNTIMED = _LAYOUTS[-1]
_SPEAKERS = re.compile(r"me|you|them|user|human|assistant|chatgpt|(?:speaker|person) \w", re.I)
_LABELS = re.compile(
    r"to|from|cc|bcc|re|subject|date|sent|title|tags|notes?|p\.?p?\.?s\.?|todo|time|where|when|what"
    r"|why|how|tel|phone|e-?mail|step \d+|day \d+|\w{3,6}day|pros?|cons?|example|update|q|a",
    re.IGNORECASE,
)


def _layout_of(head: str) -> re.Pattern[str] | None:
    lines = [without_marks(line).strip() for line in head.split("\n") if line.strip()][:400]
    names = {layout: _names(layout, lines) for layout in _LAYOUTS}
    fitting = [layout for layout in _LAYOUTS if _is_talk(names[layout], layout, len(lines))]
    return max(fitting, key=lambda layout: len(names[layout]), default=None)


def _names(layout: re.Pattern[str], lines: list[str]) -> list[str]:
    return [found["name"] for line in lines if (found := _start(layout, line))]


def _start(layout: re.Pattern[str], line: str) -> re.Match[str] | None:
    found = layout.match(without_marks(line).strip())
    if found is None or _LABELS.fullmatch(found["name"]):
        return None
    words = found["name"].split()
    # "see you at 9:30" and "Bring the following:" are no names.
    return found if len(words) == 1 or not words[-1].islower() else None


def _is_talk(names: list[str], layout: re.Pattern[str], lines: int) -> bool:
    """Labels make a talk if they take turns, or if they are plainly people's."""
    if len(set(names)) < 2 or 8 * len(names) < lines:
        return False
    people = sum(bool(_SPEAKERS.fullmatch(n)) or is_given_name(n.split()[0]) for n in set(names))
    turns = Counter(name for before, name in pairwise(["", *names]) if name != before)
    comes_back = max(turns.values()) > 1
    if layout is _UNTIMED:
        return people >= 2 or (comes_back and (people > 0 or 2 * len(names) > lines))
    return bool(people) or comes_back or len(names) == lines


def _records(document: Document) -> Iterator[Record | Skip]:
    return chats.read_ahead(_messages(document))


def _messages(document: Document) -> Iterator[chats.Sized]:
    texts, chat = document.texts(), chats.Chat(Source.CHAT)
    first = next(texts)
    layout = _layout_of(first[: limits.HEAD_BYTES].replace("\r", "\n")) or _UNTIMED
    found = chats.under_headings(chain([first], texts), lambda line: _start(layout, line))
    for start, more in found:
        words = "\n".join([start.string[start.end() :], *more]).strip()
        yield chat.said(chats.name_of(start["name"]), start["when"] or "", words)


FORMAT = Format(
    lambda head: _layout_of(head) is not None, _records, names_senders=True, is_prose=True
)
