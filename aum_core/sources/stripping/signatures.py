"""Find the job title, company and contact details under a name, with or without a "--" above."""

import re
from dataclasses import dataclass
from itertools import groupby, takewhile

from aum_core.language import lexicon
from aum_core.language.lexicon import PARTICLES, mail_words
from aum_core.sources.stripping.footers import is_gap

DELIMITER = "-- "
"""What mail programs put above a signature. People who type two dashes add no space."""
AFTER_NAME = re.compile(r" ?[|•·,(] ?| [-–—/] ")
"""What divides a name from a job or a number on the same line."""
POSTSCRIPT = re.compile(r"\W{0,3}(?:p\.? ?){1,3}[sd]\b|\W{0,3}n\.?b\b", re.I)

_MOST_LINES = 30
_LONGEST_LINE = 200
_NAME = re.compile(r"[-–—~*]{0,2} ?((?:[^\W\d_](?:[^\W\d_]|['’.-])*+ ?){1,5})")
_PRONOUNS = re.compile(r"\b(?:she|he|they) ?/ ?\w{3,4}", re.I)
_PHONE = re.compile(r"\d(?:[ ().-]{0,2}\d){6,14}|\b(?:x|ext\.? ?)\d[\d-]{2,6}\b", re.I)
_DAY_TIME_OR_PRICE = re.compile(
    r"\b\d\d?:\d\d\b|\b\d\d? ?[ap]m\b|[$£€] ?\d|\b\d{4}-\d\d-\d\d\b|\b\d\d?[-./]\d\d?[-./]20\d\d\b"
)
_POSTCODE = re.compile(r"\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|[A-Za-z],? {1,2}\d{5}\b|\b\d{5} [A-Z]")
# A link to one meeting or document belongs to the message; a home page or a profile does not.
_LINK_TO_A_THING = re.compile(r"://(?![^/]{0,20}linkedin)[^/\s]{1,100}/\S{0,200}[\d?]")


@dataclass(frozen=True)
class Signature:
    """Lines `start` to `end` of a message. Only `name` should stay of them, and it may be empty."""

    start: int
    end: int
    name: str = ""


def is_sign_off(line: str) -> bool:
    """A line such as "Best wishes," or "Thanks, Ana"."""
    return name_after_sign_off(line) is not None


def is_only_a_signature(lines: list[str]) -> bool:
    """As a mail program leaves above a forward with no note. `lines` has no empty ones."""
    lines = [line.strip() for line in lines if line != "--"]
    signs_off = bool(lines) and is_sign_off(lines[0])
    name, *details = lines[signs_off:] or [""]
    if not is_name(name) or lexicon.pattern("greetings").match(name):
        return False
    if details:
        return length_of_details(details) == len(details)
    return not signs_off and " " in name and name[-1].isalpha()


def has_substance(line: str) -> bool:
    """Says more than a greeting or a sign-off does."""
    line = line.strip()
    greets = lexicon.pattern("greetings").match(line) or line.endswith(",")
    return any(map(str.isalnum, line)) and not (
        is_sign_off(line) or (greets and len(line.split()) <= 3)
    )


def find_signature(lines: list[str]) -> Signature | None:
    """The signature near the end of one message. In doubt there is none.

    Only a `DELIMITER` may have a space at its end.
    """
    written = [index for index, line in enumerate(lines) if line]
    first = next((index for index in written if has_substance(lines[index])), len(lines))
    for index in written[-_MOST_LINES:]:
        if index > first and (found := _signature_at(lines, index)):
            pointed_to = mail_words("points_to_signature").search(" ".join(lines[:index]))
            return None if pointed_to else found
    return None


def _signature_at(lines: list[str], index: int) -> Signature | None:
    """The signature under this line, if the line is a name or the delimiter."""
    line = lines[index].strip()
    above = next(filter(None, reversed(lines[:index])), "")
    below = [text.strip() for text in lines[index + 1 :]]
    if len(line) > _LONGEST_LINE or above.endswith(":"):
        return None
    if line == "--":
        signed = is_name(above.strip()) and not is_sign_off(above)
        return _under_delimiter(below, index, standard=lines[index] == DELIMITER, signed=signed)
    after_closing = name_after_sign_off(above) == "" or is_gap(above)
    name, *beside = [line] if is_sign_off(line) else AFTER_NAME.split(line, maxsplit=1)
    if name_after_sign_off(line):
        after_closing = True
    elif is_sign_off(line) or not is_name(name, any_case=after_closing):
        return None
    length = length_of_details(beside + below)
    if not length or any(map(is_sign_off, (beside + below)[length:])):
        return None
    if not after_closing and not _stands_as_signature(lines, index):
        return None
    end = index + 1 + length - len(beside)
    return Signature(index, end, name) if beside else Signature(index + 1, end)


def _under_delimiter(
    below: list[str], index: int, *, standard: bool, signed: bool
) -> Signature | None:
    """People also divide a message with "--", so details must follow, unless it is `DELIMITER`."""
    first = next(filter(None, below), "")
    if is_sign_off(first):
        return None
    name = AFTER_NAME.split(first)[0].strip("*")
    name = name if is_name(name, any_case=name == first) and not signed else ""
    length = length_of_details(below)
    if standard:
        length = len(list(takewhile(lambda line: not _goes_on(line), below)))
    if [line for line in below[:length] if line] in ([], [name]):
        return None
    return Signature(index, index + 1 + length, name)


def _goes_on(line: str) -> bool:
    """The sender has more to say."""
    return bool(POSTSCRIPT.match(line)) or line.endswith("?") or len(line) > _LONGEST_LINE


def _stands_as_signature(lines: list[str], index: int) -> bool:
    """Without a sign-off, a name and an address may be someone else's, and the point."""
    before = " ".join([line for line in lines[:index] if line][-3:])
    signs_off = lexicon.pattern("sign_offs").search(before[-25:])
    return (
        (not lines[index - 1] or lines[index - 1].endswith((".", "!", "?")))
        and bool(signs_off or not mail_words("gives_a_contact").search(before))
        # A list of people, each with a number or a job, is not one person's signature.
        and not AFTER_NAME.search(lines[index].strip().replace("|", ""))
    )


def length_of_details(lines: list[str]) -> int:
    """How many of the first lines are paragraphs of work and contact details."""
    length = position = 0
    for gap, group in groupby(lines, is_gap):
        paragraph = list(group)
        if not gap:
            fits = list(takewhile(could_be_detail, paragraph))
            if any(is_contact(line) or mail_words("work").search(line) for line in fits):
                length = position + len(fits)
            elif not all(map(is_name, fits)):
                break
            if len(fits) < len(paragraph):
                break
        position += len(paragraph)
    return length


def could_be_detail(line: str) -> bool:
    if len(line) > _LONGEST_LINE or POSTSCRIPT.match(line) or is_sign_off(line):
        return False
    if _LINK_TO_A_THING.search(line) or _DAY_TIME_OR_PRICE.search(line):
        return False
    text = _PRONOUNS.sub("", lexicon.LINK.sub("", line))
    plain_words = sum(word.islower() and word.isalpha() for word in text.rstrip(".!").split())
    is_sentence = plain_words > (1 if text.endswith((".", "!")) else 5)
    return not (is_sentence or "?" in text or mail_words("talk").search(text))


def is_contact(line: str) -> bool:
    return bool(
        _PHONE.search(line)
        or lexicon.LINK.search(line)
        or _POSTCODE.search(line)
        or (line[:1].isdigit() and mail_words("streets").search(line))
    )


def is_name(text: str, *, any_case: bool = False) -> bool:
    found = _NAME.fullmatch(text.rstrip("*")) if len(text) < 50 else None
    if not found or mail_words("work").search(text) or POSTSCRIPT.match(text):
        return False
    parts = [part for part in found[1].split() if part not in PARTICLES]
    if len(parts) == 1 and any_case:
        return True
    return bool(parts) and not any(part[0].islower() for part in parts)


def name_after_sign_off(line: str) -> str | None:
    """Empty for a sign-off alone, and None for a line that is not a sign-off."""
    line = line.strip()
    found = lexicon.pattern("sign_offs").match(line) or mail_words("sign_offs").match(line)
    rest = line[found.end() :].strip(" ,.!-–—") if found else ""
    return rest if found and (not rest or is_name(rest)) else None
