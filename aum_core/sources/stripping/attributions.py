"""Find the lines that say whose words follow, such as "On Monday, Bo wrote:"."""

import re
from collections.abc import Iterator

from aum_core.language.frame import TITLE
from aum_core.language.lexicon import mail_words, words
from aum_core.sources import phrases

_LONGEST = 300
_MOST_LINES = 3
_IN_A_DATE = frozenset({"a", "am", "at", "on"})
_CLOCK = re.compile(r"\d:\d\d|\d\d?[.h]\d\d(?![.\d])")
_DAY = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|\d[-./]\d\d?[-./]\d")
_DATE = re.compile(rf"\d:\d\d|{_DAY.pattern}")
_ADDRESS = re.compile(r"\w@\w")
_BRACKETED_ADDRESS = re.compile(r"< ?[^\s<>@]{1,80}@[\w.-]{1,80} ?>")
_ENDS_WITH_ADDRESS = re.compile(r"@[\w.-]{1,80} ?>\)? ?:$")
_ENDS_A_SENTENCE = re.compile(r"(?:[!?]|[^\W\d_]{5}\.)$")
_SENTENCE_END = re.compile(r"(?<!\w)(\w{1,40})[.!?…)]{1,9} {1,3}(?=\S)")
_STARTS_WITH_DATE = re.compile(r"(?:[^\W\d_]{2,4}\.?, )?(?:\d{1,4}[-./年년] ?\d|\d\d?\.? \w{3})")
_FLATTENED_HEADERS = re.compile(r"From: .{1,200}? (?:Sent|Date): .{1,80}? (?:To|Subject): ")
_RULE = re.compile(r"(?<![-_=*])[-_=*]{3}")


def attribution(above: list[str], line: str, *, quoted: bool, sure: bool) -> int:
    """How many lines, ending with this one, say whose words follow.

    `quoted` says that ">" marks follow. Unless it must be `sure`, any language counts.
    """
    line = line.strip()
    if len(line) > _LONGEST:
        return 0
    if phrases.QUOTE_BANNER.match(line):
        return 1
    line = line.rstrip("- ") if line.endswith("--") else line
    if not line.endswith((":", "：", " wrote")):
        return 0
    texts = list(_unwrapped(above, line))
    for span, text in enumerate(texts, 1):
        if phrases.ATTRIBUTION_START.match(text) and _introduces_a_quote(text, quoted=quoted):
            return _whole(texts, span)
        # Some languages put the name first: "Bo <bo@example.net> schrieb am 3. März, 09:00:".
        if quoted and phrases.WROTE.search(text) and _ADDRESS.search(text) and _DATE.search(line):
            return _whole(texts, span)
    if not sure:
        for span, text in enumerate(texts, 1):
            if _has_the_shape(text, quoted=quoted):
                return _whole(texts, span)
    if _DATE.search(line) and _ENDS_WITH_ADDRESS.search(line):
        return 1
    if not sure and quoted and _DAY.search(line) and _CLOCK.search(line) and not _is_talk(line):
        return 1
    if phrases.WROTE.search(line) and (_ADDRESS.search(line) or (quoted and not _is_talk(line))):
        return _whole(texts, 1)
    return int(not sure and quoted and bool(_ENDS_WITH_ADDRESS.search(line)) and not _is_talk(line))


def _unwrapped(above: list[str], line: str) -> Iterator[str]:
    """The line, and then the line with one and with two lines before it."""
    yield line
    for earlier in reversed(above[1 - _MOST_LINES :]):
        if not 0 < len(earlier) <= _LONGEST or _ENDS_A_SENTENCE.search(earlier):
            return
        line = f"{earlier.strip()} {line}"
        yield line


def _whole(texts: list[str], span: int) -> int:
    """An attribution cannot begin in the middle of an address, or with its verb."""
    while span < len(texts):
        text = texts[span - 1]
        cut = text.count(">") > text.count("<") or phrases.WROTE.match(text)
        if not (cut or (text.startswith(("<", "(<")) and len(texts[span]) - len(text) > 30)):
            break
        span += 1
    return span


def _introduces_a_quote(text: str, *, quoted: bool) -> bool:
    """A date and "wrote" are not enough: "On 3 May 1946 Orwell wrote:" is an ordinary sentence."""
    if not _DATE.search(text):
        return False
    if phrases.WROTE.search(text):
        return quoted or bool(_CLOCK.search(text) or _ADDRESS.search(text))
    return bool(_ENDS_WITH_ADDRESS.search(text))


def _has_the_shape(text: str, *, quoted: bool) -> bool:
    """Whatever the language, a program gives the sender's address, the day and the time."""
    dated = _DAY.search(text) and (quoted or _CLOCK.search(text))
    if not (dated and _BRACKETED_ADDRESS.search(text)) or _is_talk(text):
        return False
    # With no ">" marks the whole rest of the message is at stake, so a sentence is ruled out too.
    grammar = {word for word in text.split() if word in words("grammar")}
    return quoted or len(grammar - _IN_A_DATE) < 2


def _is_talk(text: str) -> bool:
    """A name such as Will has a capital, and the verbs and pronouns of a sentence mostly do not."""
    bare = _BRACKETED_ADDRESS.sub("", text)
    return any(word.islower() or word[0] == "I" for word in mail_words("talk").findall(bare))


def on_their_own_lines(lines: list[str]) -> list[str]:
    """Start a new line where an attribution or a banner follows the sender's words."""
    parted = []
    for index, line in enumerate(lines):
        below = lines[index + 1 : index + _MOST_LINES + 2]
        parted += [line] if line.lstrip().startswith(">") else _parted(line, below)
    return parted


def _parted(line: str, below: list[str]) -> list[str]:
    if flattened := _FLATTENED_HEADERS.search(line) if "From: " in line else None:
        return [line[: flattened.start()].rstrip(), "-----Original Message-----"]
    indent = len(line) - len(line.lstrip())
    for rule in _RULE.finditer(line):
        if rule.start() > indent and phrases.QUOTE_BANNER.match(line, rule.start()):
            return [line[: rule.start()].rstrip(), line[rule.start() :][:_LONGEST]]
    if not any(":" in text or "：" in text for text in (line, *below[: _MOST_LINES - 1])):
        return [line]
    starts = [found.start() for found in phrases.DATED_ATTRIBUTION.finditer(line)]
    for start in reversed(starts[-_MOST_LINES:]):
        own, rest = line[:start].rstrip(), line[start:]
        if not any(map(str.isalnum, own)) and own.startswith("-"):
            own = ""
        if _starts_attribution(rest, below):
            return [own, rest] if own else [line]
        # A program that drops line ends leaves the quote on this line too.
        end = phrases.WROTE_AND_COLON.search(rest, 0, _LONGEST)
        if end and _DAY.search(head := rest[: end.end()]) and _ADDRESS.search(head):
            return [own, head, rest[end.end() :].strip()]
    return _parted_at_a_sentence(line, below)


def _parted_at_a_sentence(line: str, below: list[str]) -> list[str]:
    """For attributions that start with a date or a name, and so with no word of their own."""
    if not ("@" in line or line.endswith(":")) or _STARTS_WITH_DATE.match(line):
        return [line]
    for end in _SENTENCE_END.finditer(line, max(0, len(line) - _LONGEST)):
        own, rest = line[: end.end()].rstrip(), line[end.end() :]
        if len(end[1]) == 1 or TITLE.fullmatch(end[1]) or phrases.DATED_ATTRIBUTION.match(own):
            continue
        if "<" in own[-80:] or phrases.WROTE.search(own[-80:]):
            break
        verb = phrases.WROTE.search(rest)
        name = rest[: verb.start() if verb else None].partition("<")[0]
        is_name = 0 < len(name.split()) <= 4 and name.istitle() and not _SENTENCE_END.search(name)
        if (is_name or _STARTS_WITH_DATE.match(rest)) and _starts_attribution(rest, below):
            return [own, rest]
    return [line]


def _starts_attribution(start: str, below: list[str]) -> bool:
    lines = [start, *below]
    for span in range(1, min(_MOST_LINES, len(lines)) + 1):
        quoted = next(filter(None, lines[span:]), "").lstrip().startswith(">")
        if attribution(lines[: span - 1], lines[span - 1], quoted=quoted, sure=False) == span:
            return True
    return False
