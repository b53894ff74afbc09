"""Send less of a message that the user pasted in order to answer it.

Learning keeps only what is surely the user's. Here the doubt runs the other way: whatever may be
part of the message stays.
"""

import re
from dataclasses import dataclass
from itertools import groupby, takewhile

from aum_core.domain.material import LeftOut
from aum_core.language.lexicon import mail_words
from aum_core.sources import phrases
from aum_core.sources.stripping import footers, signatures
from aum_core.sources.stripping.quotes import Role, roles_of
from aum_core.sources.tidying import without_marks

_MOST_MESSAGES = 10
"""Of a forwarded thread, this many messages lose their signatures. The rest stays whole."""
_LINE = re.compile(r"[^\r\n]*+(?:\r{0,2}\n|\r)|[^\r\n]++")
_QUOTE_MARK = re.compile(r"^ {0,3}> ?")
_QUOTE_IN_A_QUOTE = re.compile(r" {0,3}> ?>")
_FORWARD_SUBJECT = re.compile(r"\W{0,4}(?:fwd?|wg|tr|rv|enc|doorst|vb|pd) ?:", re.I)


@dataclass(frozen=True)
class Trimmed:
    """What to send of a pasted message, and the kinds of thing that were left out of it."""

    text: str
    left_out: tuple[LeftOut, ...]


@dataclass(slots=True)
class _Line:
    """A line of the paste, and what was decided about it."""

    pasted: str
    text: str
    """As the rules see it: no unseen marks, and no ">" if its whole message is quoted."""
    left_out: LeftOut | None = None
    remains: str = ""
    """The sender's name, if the line that is left out held it."""


def trim(text: str) -> Trimmed:
    """Leave out quoted history, signatures and disclaimers. With none, the text is unchanged."""
    lines = [_Line(line, without_marks(line).rstrip()) for line in _LINE.findall(text)]
    rest, forwarded = lines, False
    for _ in range(_MOST_MESSAGES):
        rest, forwarded = _trim_message(rest, forwarded)
    kinds = {line.left_out for line in lines if line.text}
    left_out = tuple(kind for kind in LeftOut if kind in kinds)
    kept = _joined(lines)
    return Trimmed(kept, left_out) if left_out and kept else Trimmed(text, ())


def _trim_message(lines: list[_Line], forwarded: bool) -> tuple[list[_Line], bool]:
    """Trim the first message. Return the lines under it that stay, and if they are a forward."""
    start = _end_of_headers(lines)
    headers, lines = lines[:start], lines[start:]
    roles = roles_of([line.text for line in lines])
    own = [line for line, role in zip(lines, roles, strict=True) if role is Role.OWN]
    _trim_footers(own)
    said = [line.text for line in own if line.text and not line.left_out]
    first = next((index for index, role in enumerate(roles) if role is not Role.OWN), len(lines))
    introduction = lines[first].text.strip() if first < len(lines) else ""
    forwarded = (
        forwarded
        or any(_is_forward_subject(line.text) for line in headers)
        or bool(phrases.FORWARD_BANNER.match(introduction))
        or bool(mail_words("points_to_history").search(" ".join(said)))
    )
    if forwarded or not said or signatures.is_only_a_signature(said):
        # Under a signature alone, or under "Original Message" alone, is a forward with no note.
        forwarded |= bool(said or phrases.QUOTE_BANNER.match(introduction))
        return _carried(lines[first:], roles[first:]), forwarded
    _trim_history(lines, roles)
    return [], False


def _end_of_headers(lines: list[_Line]) -> int:
    """Headers at the very top say who wrote this message, so they are not history."""
    start = next((index for index, line in enumerate(lines) if line.text), len(lines))
    if start == len(lines) or not phrases.HEADER.match(lines[start].text.lstrip()):
        return start
    end = start
    for index in range(start, len(lines)):
        if phrases.HEADER.match(lines[index].text.lstrip()):
            end = index + 1
        elif not lines[index].text or index > end + 3:
            break
    return end


def _is_forward_subject(line: str) -> bool:
    header = phrases.HEADER.match(line.lstrip())
    return bool(
        header and header["subject"] and _FORWARD_SUBJECT.match(header.string, header.end())
    )


def _is_an_answer(run: list[tuple[_Line, Role]]) -> bool:
    """A signature under the last quote does not answer it."""
    typed = takewhile(lambda text: text != "--", (line.text for line, _ in run))
    return any(map(signatures.has_substance, typed))


def _carried(lines: list[_Line], roles: list[Role]) -> list[_Line]:
    """The message that the one above it carries, without the lines that introduce it."""
    if Role.QUOTED not in roles:
        return [line for line, role in zip(lines, roles, strict=True) if role is Role.EARLIER]
    quoted = [line for line, role in zip(lines, roles, strict=True) if role is Role.QUOTED]
    for line in quoted:
        line.text = _QUOTE_MARK.sub("", line.text)
    return quoted


def _trim_history(lines: list[_Line], roles: list[Role]) -> None:
    """Leave out what is quoted, except where the sender's own words make no sense without it."""
    written = [
        (line, role)
        for line, role in zip(lines, roles, strict=True)
        if line.text and not line.left_out
    ]
    runs = [list(run) for _, run in groupby(written, lambda pair: pair[1] is Role.OWN)]
    quotes = sum(run[0][1] is not Role.OWN for run in runs)
    for index, run in enumerate(runs):
        if run[0][1] is Role.OWN:
            continue
        introduced = run[0][1] is not Role.QUOTED
        is_answered = index + 1 < len(runs) and _is_an_answer(runs[index + 1])
        # One whole message with the answer under it is history, like one with the answer above.
        is_question = is_answered and (quotes > 1 or not introduced)
        is_cited = not introduced and index > 0 and runs[index - 1][-1][0].text.endswith(":")
        for line, role in run:
            needed = (is_question or is_cited) and role is Role.QUOTED
            if not needed or _QUOTE_IN_A_QUOTE.match(line.text):
                line.left_out = LeftOut.HISTORY


def _trim_footers(lines: list[_Line]) -> None:
    texts = [line.text for line in lines]
    first = next((i for i, text in enumerate(texts) if signatures.has_substance(text)), len(texts))
    # What comes before the last sign-off is the message, however legal it sounds.
    signed = max((i for i, text in enumerate(texts) if signatures.is_sign_off(text)), default=0)
    for index in range(max(first, signed) + 1, len(lines)):
        if lines[index].left_out or not texts[index]:
            continue
        if footers.starts_disclaimer(texts, index):
            _leave_out(lines[index : _end_of_disclaimer(texts, index)], LeftOut.DISCLAIMER)
        elif footers.starts_list_footer(texts, index):
            _leave_out(lines[index : _end_of_paragraph(texts, index)], LeftOut.SIGNATURE)
    _trim_device_footer(lines)
    if found := signatures.find_signature([_for_signatures(line) for line in lines]):
        _leave_out(lines[found.start : found.end], LeftOut.SIGNATURE)
        lines[found.start].remains = found.name


def _for_signatures(line: _Line) -> str:
    if line.left_out:
        return ""
    is_delimiter = line.text == "--" and line.pasted.rstrip("\r\n").endswith(signatures.DELIMITER)
    return signatures.DELIMITER if is_delimiter else line.text


def _trim_device_footer(lines: list[_Line]) -> None:
    """Only at the end or above a P.S., since "Sent with the phone you left" may be a sentence."""
    written = [line for line in lines if not line.left_out and not footers.is_gap(line.text)]
    for line, following in zip(written, [*written[1:], None], strict=False):
        at_end = not following or signatures.POSTSCRIPT.match(following.text)
        if at_end and phrases.DEVICE_FOOTER.match(line.text):
            line.left_out = LeftOut.SIGNATURE


def _end_of_paragraph(texts: list[str], start: int) -> int:
    ends = (
        i for i in range(start, len(texts)) if not texts[i] or signatures.POSTSCRIPT.match(texts[i])
    )
    return next(ends, len(texts))


def _end_of_disclaimer(texts: list[str], start: int) -> int:
    """It goes on for as long as each paragraph has a legal term."""
    end = _end_of_paragraph(texts, start)
    while end < len(texts) and not texts[end]:
        following = _end_of_paragraph(texts, end + 1)
        if not phrases.DISCLAIMER_TERM.search(" ".join(texts[end:following])):
            break
        end = following
    return end


def _leave_out(lines: list[_Line], kind: LeftOut) -> None:
    for line in lines:
        line.left_out = line.left_out or kind


def _joined(lines: list[_Line]) -> str:
    """The lines that stay, as they were pasted, less the gaps and rules above what was left out."""
    kept: list[_Line] = []
    for line in lines:
        if line.remains:
            kept.append(
                _Line(line.remains + line.pasted[len(line.pasted.rstrip("\r\n")) :], line.remains)
            )
        elif not line.left_out:
            kept.append(line)
        elif line.text:
            while kept and footers.is_gap(kept[-1].text):
                kept.pop()
    return "".join(line.pasted for line in kept).rstrip().lstrip("\r\n")
