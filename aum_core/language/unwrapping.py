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
_FENCE = r"(?:```|~~~)(?:text|txt|plain(?:text)?|markdown|md|e?mail|message)?"
_DIVIDER = re.compile(rf"({_FENCE}|-{{3,5}}|\*{{3}}|\"{{3}})[ \t\r]*\n\s*", re.IGNORECASE)
_LINE = re.compile(r"([^\n]{1,300})\n\s*")
_BREAK = re.compile(r"\n(?:\s*(?P<divider>-{3,5}|\*{3}))?[ \t\r]*\n\s*")
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
_END_OF_TURN = re.compile(r"<\|(?:return|end|im_end|eot_id)\|>$")
_TELLING_WORD = re.compile(r"[^\W\d_]{4,}")


@dataclass(frozen=True)
class Unwrapped:
    """A message, and the subject line that stood above it."""

    message: str
    subject: str = ""


def unwrapped(reply: str, given: str) -> Unwrapped:
    """`given` is all that the user wrote for the writer. What is in there is theirs, and stays."""
    reply = _END_OF_TURN.sub("", reply.strip()).rstrip()
    text, introduced = _after_preamble(reply, given)
    subject, text = _apart_from_subject(text)
    text, divided = _inside_dividers(text, introduced or bool(subject), given)
    if not subject:
        subject, text = _apart_from_subject(text)
    if not divided:
        text = _before_offer(text, introduced, given)
    if (quoted := _QUOTED.fullmatch(text)) and _plain(text) not in _plain(given):
        text = quoted[1].strip()
    return Unwrapped(without_marks(text, given) or reply, without_marks(subject, given))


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
    rest = text
    if (line := _LINE.match(rest)) and _pattern("{agreement}[.!]*").fullmatch(_plain(line[1])):
        rest = rest[line.end() :]
        if _opens_a_message(rest):
            return rest, True
    if (line := _LINE.match(rest)) and _is_preamble(_plain(line[1]), rest[line.end() :], given):
        return rest[line.end() :], True
    return text, False


def _is_preamble(line: str, rest: str, given: str) -> bool:
    agreed = r"(?:{agreement}[,.! —–-]+){{0,2}}"
    if not rest or line.rstrip(":. ") in _plain(given):
        return False
    if _opens_a_message(rest) and _pattern(agreed + r"{presenting}\b.*[:.!]").fullmatch(line):
        # A message has nothing above its own greeting, but may well present a block of text.
        if not _DIVIDER.match(rest):
            return True
        if _pattern(r"\b{draft}\b").search(line):
            return not _names_what_is_sent(line, given)
    bare = r"(?:{presenting} )?(?:an? |the |your )?(?:{qualities},? )*{draft}(?: {for_the_user})*:"
    return bool(_pattern(agreed + bare).fullmatch(line)) and not _names_what_is_sent(line, given)


def _names_what_is_sent(line: str, given: str) -> bool:
    """As in "send Pat the revised draft", where "Here's the revised draft:" is the message."""
    if _pattern("{for_the_user}").search(line):
        return False
    named = _pattern(r"\bthe (?:\w+ )?({draft})\b")
    return bool(set(named.findall(line)) & set(named.findall(_plain(given))))


def _opens_a_message(text: str) -> bool:
    opening = text[:_EDGE_CHARS].lstrip('"“')
    greets = frame_of(opening).greeting
    return bool(greets or _DIVIDER.match(text) or _apart_from_subject(opening)[0])


def _apart_from_subject(text: str) -> tuple[str, str]:
    line = _pattern(r"[#* ]{{0,6}}{subject}\** ?:\** *(\S[^\n]{{0,200}})\n\s*(?=\S)").match(text)
    return (line[1].strip("* \r"), text[line.end() :]) if line else ("", text)


def _inside_dividers(text: str, introduced: bool, given: str) -> tuple[str, bool]:
    """What follows the closing divider goes too, if it is a short remark of the writer's."""
    opening = _DIVIDER.match(text)
    if not opening or (opening[1][:3] in given and not introduced):
        return text, False
    body, mark = text[opening.end() :], opening[1][:3]
    closing = re.compile(rf"\n{re.escape(mark)}-{{0,2}}[ \t\r]*(?:\n|$)")
    closings = list(closing.finditer(body))
    if not closings:
        return body, False
    inside, after = body[: closings[-1].start()], body[closings[-1].end() :].strip()
    is_remark = len(after) < _EDGE_CHARS and _pattern("{offer}").match(_plain(after))
    if not after or is_remark:
        return inside.rstrip(), True
    return text, False


def _before_offer(text: str, introduced: bool, given: str) -> str:
    breaks = list(_BREAK.finditer(text, max(0, len(text) - _EDGE_CHARS)))
    if not breaks:
        return text
    before, offer = text[: breaks[-1].start()].rstrip(), _plain(text[breaks[-1].end() :])
    if not _pattern("{offer}").match(offer) or _was_asked_for(offer, given):
        return text
    if breaks[-1]["divider"]:
        return before
    frame = frame_of(before)
    about_wording = _pattern(r"\b{wording}\b").search(offer)
    about_changes = _pattern(r"\b{changing}\b").search(offer)
    ended = bool(frame.sign_off or frame.signed) and frame.end > frame.start
    return before if about_wording or (about_changes and (introduced or ended)) else text


def _was_asked_for(offer: str, given: str) -> bool:
    """Whether the user's texts have the words that make it sound like a writer's offer."""
    cues = _pattern(r"\b(?:{changing}|{wording})\b").findall(offer)
    stems = {word[:4] for word in _TELLING_WORD.findall(given.lower())}
    words = _TELLING_WORD.findall(" ".join(cues) or offer)
    return all(word[:4] in stems for word in words if word != "your")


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
