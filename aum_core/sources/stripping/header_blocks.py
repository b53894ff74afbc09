"""Find the headers that Outlook, Lotus Notes and GroupWise put above an earlier message.

That message has no ">" marks, so everything from its headers on is someone else's.
"""

import re
from itertools import takewhile

from aum_core.language.lexicon import mail_words
from aum_core.sources import phrases

_HEADER_LINES = 30
_LONGEST_NOTES_HEADER = 80
_LONGEST_LINE = 300
_DAY = r"\d{1,4}[/.-]\d\d?[/.-]\d{2,4}"
_STAMP = re.compile(
    rf"(?:^|(?<= on )|(?<=[ \t]{{2}})|(?<=\t)){_DAY},? {{1,2}}\d\d?:\d\d(?::\d\d)?"
    r"(?: ?[AP]M)?(?: [A-Z]{2,4}\d?)?$"
)
_NOTES_TO = re.compile(r"To(?::|\t| {2}|$)")
_NOTES_CC = re.compile(r"(?:^|\s\s|\t)cc(?::|\t| {2}|$)")
_NOTES_SUBJECT = re.compile(r"(?:^|\s\s|\t)Subject(?::|\t| {2}|$)")
_TO_BESIDE_SENDER = re.compile(r"\S(?: {3}|\t)\s{0,80}To:\s")
_NOTES_SUMMARY = re.compile(rf"---{_DAY} \d\d?:\d\d[\d:APM ]{{0,6}}---")
_GROUPWISE = re.compile(r">>> ?[^>].{0,250}\d[:.]\d\d.{0,12}>>>$")
_LABEL = re.compile(r"\*?[^\W\d][^:：\d]{0,24}\*? ?[:：]\*?\s")
_BRACKETED_ADDRESS = re.compile(r"(?:<|\[mailto:)[^\s<>@]{1,80}@")
_CLOCK = re.compile(r"\d[:.]\d\d")
_YEAR = re.compile(rf"(?<!\d)(?:19|20)\d\d(?!\d)|{_DAY}")
_TITLED_RULE = re.compile(r"([-_=*])\1{2,40} ?\w.{0,120}\1{3}")


def header_block(lines: list[str], index: int, above: list[str], *, sure: bool) -> int | None:
    """If this line shows a block of headers, how many of the lines `above` it belong to them.

    Unless it must be `sure`, headers without a sender or in an unknown language count too.
    """
    line = lines[index].strip()
    if _starts_headers(lines, index) or (not sure and _starts_foreign_headers(lines, index)):
        return _letterhead(above, lines[index])
    if len(line) > _LONGEST_LINE:
        return None
    if _NOTES_TO.match(line):
        return _notes_heading(lines, index, above, sure=sure)
    if "To:" in line and _TO_BESIDE_SENDER.search(line) and _has(_NOTES_CC, lines, index):
        beside = takewhile(lambda text: text.startswith("  "), reversed(above))
        return len(list(beside)) if _has(_NOTES_SUBJECT, lines, index) else None
    if line.startswith(">>>") and _starts_groupwise(lines, index):
        return 0
    return 0 if "---" in line and _NOTES_SUMMARY.search(line) else None


def _starts_headers(lines: list[str], index: int) -> bool:
    """Needs more than places and a day, so that "From: Leeds" above "To: York" is not a header."""
    first = phrases.HEADER.match(lines[index].lstrip())
    if not first:
        return False
    block = [line.lstrip() for line in lines[index : index + _HEADER_LINES]]
    if not first["sender"] and "" in block:
        del block[block.index("") :]
    headers: list[re.Match[str]] = []
    others = 0
    for line in filter(None, block):
        found = phrases.HEADER.match(line)
        is_next_block = found and found["sender"] and any(each["sender"] for each in headers)
        # A long list of recipients is wrapped onto many lines.
        others += not (found or ";" in line or "@" in line)
        if is_next_block or others > 8 or phrases.QUOTE_BANNER.match(line):
            break
        headers += [found] if found else []
    return (
        len(headers) >= 2
        and any(header["sender"] for header in headers)
        and any(
            header["subject"]
            or "@" in header.string
            or (header["sent"] and _CLOCK.search(header.string))
            for header in headers
        )
    )


def _starts_foreign_headers(lines: list[str], index: int) -> bool:
    """In any language there are four labels, with an address first and then a time."""
    if "@" not in lines[index]:
        return False
    block = [line.strip()[:_LONGEST_LINE] for line in lines[index : index + 4]]
    return (
        len(block) == 4
        and all(map(_LABEL.match, block))
        and bool(_BRACKETED_ADDRESS.search(block[0]))
        and any(_CLOCK.search(line) and _YEAR.search(line) for line in block[1:])
    )


def _starts_groupwise(lines: list[str], index: int) -> bool:
    wrapped = " ".join(line.strip()[:_LONGEST_LINE] for line in lines[index : index + 2])
    return any(
        _GROUPWISE.match(text) and _YEAR.search(text) for text in (lines[index].strip(), wrapped)
    )


def _letterhead(above: list[str], first: str) -> int:
    """A banner in any language, or the company that Notes names above an indented "From:"."""
    for span, line in enumerate(reversed(above), 1):
        if line:
            indent = first[: len(first) - len(first.lstrip())]
            aligned = indent and line == indent + line.lstrip() and len(line.split()) <= 6
            company = aligned and mail_words("work").search(line)
            return span if company or _TITLED_RULE.fullmatch(line.strip()) else 0
    return 0


def _has(label: re.Pattern[str], lines: list[str], index: int) -> bool:
    below = lines[index + 1 : index + _LONGEST_NOTES_HEADER]
    return any(label.search(line[:_LONGEST_LINE]) for line in below)


def _notes_heading(lines: list[str], index: int, above: list[str], *, sure: bool) -> int | None:
    """Lotus Notes has no "From:". Above its "To:" stand the sender and the time."""
    texts = [line.strip()[:_LONGEST_LINE] for line in above]
    for place in reversed(range(len(texts))):
        wrapped = " ".join(texts[place : place + 2])
        if not texts[place] or not (stamp := _STAMP.search(texts[place]) or _STAMP.search(wrapped)):
            continue
        has_subject = _has(_NOTES_SUBJECT, lines, index)
        # The list of recipients may be hundreds of lines long.
        if not has_subject and not ("@" in lines[index] or lines[index].count("/") > 1):
            return None
        return len(texts) - _start_of_sender(texts, place, alone=stamp.start() == 0)
    paragraph = list(takewhile(bool, lines[index : index + _LONGEST_NOTES_HEADER]))
    if not sure and _has(_NOTES_CC, paragraph, 0) and _has(_NOTES_SUBJECT, paragraph, 0):
        return _letterhead(above, lines[index])
    return None


def _start_of_sender(texts: list[str], place: int, *, alone: bool) -> int:
    """A stamp that stands `alone` has the sender above it. A long sender is wrapped."""
    if place and texts[place - 1].startswith("Sent by:"):
        place -= 1
    while place and texts[place - 1]:
        so_far = " ".join(texts[place:]).partition("Please respond")[0]
        if not (alone or so_far.startswith(("<", "on ")) or so_far.count('"') % 2):
            break
        place, alone = place - 1, False
    return place
