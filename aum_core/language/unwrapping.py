"""Take the message out of what a writer puts around it.

"Here's the draft:" and "Let me know if you'd like changes" can also be the user's own words to
their reader. So a line goes only on firm evidence, and never if the user asked for it.
"""

import re
from dataclasses import dataclass
from functools import cache

from aum_core import bundled
from aum_core.language.frame import frame_of
from aum_core.language.markdown import without_marks

_EDGE_CHARS = 600
_READ_CHARS = 20_000
_FENCE = r"(?:```|~~~)(?:text|txt|plain(?:text)?|markdown|md|e?mail|message)?"
_DIVIDER = re.compile(rf"({_FENCE}|-{{3,5}}|\*{{3}}|\"{{3}})[ \t\r]*\n\s*", re.IGNORECASE)
_LINE = re.compile(r"([^\n]{1,300})\n\s*")
_BREAK = re.compile(r"\n(?:\s*(?P<divider>-{3,5}|\*{3}))?[ \t\r]*\n\s*")
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
_END_OF_TURN = re.compile(r"<\|(?:return|end|im_end|eot_id)\|>$")
_TELLING_WORD = re.compile(r"[^\W\d_]{4,}|\d+")
_STEM_LETTERS = 4
_SUBJECT_LINE = r"[#* ]*{subject}\** ?:\** *(\S[^\n]{{0,200}})\n\s*(?:body:\s*)?(?=\S)"
_AGREED = r"(?:{agreement}[,.! —–-]+){{0,2}}"
_BARE = r"(?:{presenting} )?(?:an? |the |your )?(?:{qualities},? )*{draft}(?: {for_the_user})*:"


@dataclass(frozen=True)
class Unwrapped:
    """A message, and the subject line that stood above it."""

    message: str
    subject: str = ""


def unwrapped(reply: str, given: str, samples: str = "") -> Unwrapped:
    """`given` is what the user wrote for this message, and `samples` how they write. Both stay."""
    reply, own = _END_OF_TURN.sub("", reply.strip()).rstrip(), f"{given}\n{samples}"
    text, introduced = _after_preamble(reply, given)
    subject, text = _apart_from_subject(text)
    text = _inside_dividers(text, introduced or bool(subject), given)
    if not subject:
        subject, text = _apart_from_subject(text)
    text = _before_offer(text, introduced, given, samples)
    if introduced and all(line.startswith(">") for line in text.splitlines()):
        text = re.sub(r"(?m)^> ?", "", text)
    if (quoted := _QUOTED.fullmatch(text)) and _plain(text) not in _plain(given):
        text = quoted[1].strip()
    return Unwrapped(without_marks(text, own) or reply, without_marks(subject, own))


def start_of_message(opening: str, given: str) -> str | None:
    """For a reply that is still arriving: what to show of it, or `None` if it is too soon."""
    lowered = opening.lower()
    if not any(s.startswith(lowered) or lowered.startswith(s) for s in _words("starts")):
        return opening
    if len(opening) < _EDGE_CHARS // 2 and len(re.findall(r"\S[ \t\r]*\n", opening)) < 2:
        return None
    text = _after_preamble(opening, given)[0]
    return text[divider.end() :] if (divider := _DIVIDER.match(text)) else text


def _after_preamble(text: str, given: str) -> tuple[str, bool]:
    inline = _pattern(_AGREED + _BARE + ' (?=["“])').match(text[:_EDGE_CHARS].replace("’", "'"))
    if inline and not _names_what_is_sent(_plain(inline[0]), given):
        return text[inline.end() :], True
    rest = text
    if (line := _LINE.match(rest)) and _pattern("{agreement}[.!]*").fullmatch(_plain(line[1])):
        rest = rest[line.end() :]
        if _has_greeting_line(rest) and _plain(line[1]) not in _plain(given):
            return rest, True
    if (line := _LINE.match(rest)) and _is_preamble(_plain(line[1]), rest[line.end() :], given):
        return rest[line.end() :], True
    return text, False


def _is_preamble(line: str, rest: str, given: str) -> bool:
    if not rest or line.rstrip(":. ") in _plain(given) or _pattern("{passing_on}").search(line):
        return False
    if _pattern(_AGREED + _BARE).fullmatch(line) and not _names_what_is_sent(line, given):
        return True
    if not _pattern(r"(?:.{{0,80}}[,.!] )?{presenting}\b.*[:.!]").fullmatch(line):
        return False
    if not _pattern(r"\b{draft}\b").search(line):
        return _has_greeting_line(rest) and bool(_pattern("{presenting}:$").search(line))
    # A message has nothing above its own greeting, but may well present a block of text.
    greets = frame_of(rest[:_EDGE_CHARS].lstrip('"“> ')).greeting or _apart_from_subject(rest)[0]
    return bool(greets or (_DIVIDER.match(rest) and not _names_what_is_sent(line, given)))


def _names_what_is_sent(line: str, given: str) -> bool:
    """As in "send Pat the revised draft", where "Here's the revised draft:" is the message."""
    if _pattern("{for_the_user}").search(line):
        return False
    named = _pattern(r"\bthe (?:\w+ )?({draft})\b")
    return bool(set(named.findall(line)) & set(named.findall(_plain(given))))


def _has_greeting_line(text: str) -> bool:
    frame = frame_of(text[:_EDGE_CHARS])
    return bool(frame.greeting) and "\n" in text[: frame.start]


def _apart_from_subject(text: str) -> tuple[str, str]:
    line = _pattern(_SUBJECT_LINE).match(text[:_EDGE_CHARS])
    return (line[1].strip("* \r"), text[line.end() :]) if line else ("", text)


def _inside_dividers(text: str, introduced: bool, given: str) -> str:
    """What follows the closing divider goes too, if it is a short remark of the writer's."""
    opening = _DIVIDER.match(text)
    if not opening or (opening[1][:3] in given and not introduced):
        return text
    body, mark = text[opening.end() :], opening[1][:3]
    closings = list(re.finditer(rf"\n{re.escape(mark)}-{{0,2}}[ \t\r]*(?:\n|$)", body))
    if not closings:
        return body
    inside, after = body[: closings[-1].start()].rstrip(), body[closings[-1].end() :].strip()
    if len(after) > _EDGE_CHARS or _carries_content(after, inside, given):
        return text
    return inside if introduced or not after or _is_offer(_plain(after)) else text


def _before_offer(text: str, introduced: bool, given: str, samples: str) -> str:
    breaks = list(_BREAK.finditer(text, max(0, len(text) - _EDGE_CHARS)))
    if not breaks:
        return text
    before, last = text[: breaks[-1].start()].rstrip(), _plain(text[breaks[-1].end() :])
    if not _is_offer(last) or _carries_content(last, before, given) or last in _plain(samples):
        return text
    frame = frame_of(before)
    if breaks[-1]["divider"] or ((frame.sign_off or frame.signed) and frame.end > frame.start):
        return before
    # With no sign-off above it, it may be the message's own last paragraph.
    return before if introduced and _pattern(r"\b{wording}").search(last) else text


def _is_offer(paragraph: str) -> bool:
    about_the_draft = _pattern(r"\b(?:{changing}\b|{wording})").search(paragraph)
    return bool(about_the_draft and _pattern("{offer}").match(paragraph))


def _carries_content(paragraph: str, rest: str, given: str) -> bool:
    """Whether it has a word or a number of the user's that the rest of the message lacks."""
    return bool(_stems(paragraph) & _stems(given) - _stems(rest[-_READ_CHARS:]))


def _stems(text: str) -> set[str]:
    words = set(_TELLING_WORD.findall(text.lower())) - set(_words("common"))
    return {word[:_STEM_LETTERS] for word in words}


def _plain(text: str) -> str:
    return " ".join(text.lower().replace("’", "'").split()).strip("*_#() ")


def _words(name: str) -> list[str]:
    words: list[str] = bundled.table("replies")[name]
    return words


@cache
def _pattern(template: str) -> re.Pattern[str]:
    """Each name in braces stands for any of that list in `replies.toml`."""
    names = re.findall(r"(?<!{){([a-z_]+)}", template)
    lists = {name: f"(?:{'|'.join(_words(name))})" for name in names}
    return re.compile(template.format_map(lists), re.IGNORECASE)
