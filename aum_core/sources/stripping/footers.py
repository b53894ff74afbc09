"""Remove what programs and employers add under a message. A typed sign-off stays."""

from aum_core.sources import phrases

_SIGNATURE_CHARS = 1_000
_FOOTER_LINES = 60
_DISCLAIMER_TERMS = 3
_RULE_CHARS = "-_=*~—– \t"


def without_footers(lines: list[str]) -> list[str]:
    lines = [line for line in lines if not phrases.DEVICE_FOOTER.match(line)]
    for index in range(max(0, len(lines) - _FOOTER_LINES), len(lines)):
        if starts_list_footer(lines, index) or starts_disclaimer(lines, index):
            del lines[index:]
            break
    size = 0
    for index in reversed(range(len(lines))):
        size += len(lines[index]) + 1
        if size > _SIGNATURE_CHARS:
            break
        if lines[index] == "--":
            del lines[index:]
    while lines and is_gap(lines[-1]):
        lines.pop()
    if len(lines) > 2 and not lines[-2] and phrases.REWORDED_FOOTER.fullmatch(lines[-1]):
        del lines[-2:]
    return lines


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
