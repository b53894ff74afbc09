"""Remove what programs and employers add under a message. A typed sign-off stays."""

from itertools import zip_longest

from aum_core.language.lexicon import mail_words
from aum_core.sources import phrases

_LONGEST_APP_FOOTER = 300
_FOOTER_LINES = 60
_DISCLAIMER_TERMS = 3
_RULE_CHARS = "-_=*~—– \t"


def without_footers(lines: list[str]) -> list[str]:
    lines = _without_app_footers(lines)
    for index in range(max(0, len(lines) - _FOOTER_LINES), len(lines)):
        if starts_list_footer(lines, index) or starts_disclaimer(lines, index):
            del lines[index:]
            break
    lines = without_last_gaps(lines)
    if len(lines) > 2 and not lines[-2] and phrases.REWORDED_FOOTER.fullmatch(lines[-1]):
        del lines[-2:]
    return lines


def without_last_gaps(lines: list[str]) -> list[str]:
    end = len(lines)
    while end and is_gap(lines[end - 1]):
        end -= 1
    return lines[:end]


def _without_app_footers(lines: list[str]) -> list[str]:
    kept = []
    wrapped = False
    for line, below in zip_longest(lines, lines[1:], fillvalue=""):
        if wrapped:
            wrapped = False
        elif len(line) > 50 and below and _is_app_footer(f"{line} {below}"):
            wrapped = len(line) + len(below.split()[0]) >= 65 or not _is_app_footer(line)
        elif not _is_app_footer(line):
            kept.append(phrases.FOOTER_AFTER_WORDS.sub("", line) if "Sent from" in line else line)
    return kept


def _is_app_footer(line: str) -> bool:
    """A line such as "Sent with the phone you left" is a sentence."""
    if len(line) > _LONGEST_APP_FOOTER or not phrases.DEVICE_FOOTER.match(line):
        return False
    return {"my", "please"}.issuperset(mail_words("talk").findall(line.lower()))


def is_gap(line: str) -> bool:
    """Empty or ruled. A face such as -_- is neither."""
    return not line or (not line.strip(_RULE_CHARS) and len(set(line.strip())) == 1)


def starts_list_footer(lines: list[str], index: int) -> bool:
    found = phrases.LIST_FOOTER.match(lines[index])
    if found and found[0].endswith("mailing list"):
        return index > 0 and bool(lines[index - 1]) and is_gap(lines[index - 1])
    return bool(found) and (index == 0 or is_gap(lines[index - 1]))


def starts_disclaimer(lines: list[str], index: int) -> bool:
    """Needs several legal terms in one paragraph, since anyone may call an email confidential."""
    if not phrases.DISCLAIMER_START.match(lines[index]):
        return False
    paragraph = lines[index : index + 15]
    # A heading may stand apart from its text.
    start = 2 if len(paragraph[0]) < 30 else 0
    if "" in paragraph[start:]:
        del paragraph[paragraph.index("", start) :]
    terms = phrases.DISCLAIMER_TERM.findall(" ".join(paragraph).lower())
    return len(set(terms)) >= _DISCLAIMER_TERMS or (
        len(set(terms)) == _DISCLAIMER_TERMS - 1 and any("intended" in term for term in terms)
    )
