"""Plain text and Markdown: one text, or several with lines of dashes between them."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial

from aum_core.decoding import decode
from aum_core.domain.errors import InvalidInput
from aum_core.domain.text import size_in_words
from aum_core.domain.writing import Source
from aum_core.sources import limits, phrases
from aum_core.sources.addresses import correspondents
from aum_core.sources.records import Addressing, Document, Format, Record, Typed
from aum_core.sources.seen import digest
from aum_core.sources.stripping import typed_words
from aum_core.sources.tidying import tidy

_SEPARATOR = re.compile(r" {0,3}(?:-{3,}+|—[—-]++)")
_FRONT_MATTER = re.compile(r"---\n(?:[a-z_-]{1,40}:.*\n(?:[ -] .*\n){0,40}){1,40}---\n")
_ADDRESSING = re.compile(r"(?:(?:To|Cc|Subject): .*\n){1,4}")


def _records(document: Document) -> Iterator[Record]:
    content = b""
    for chunk in document.chunks:
        content += chunk
        if len(content) > limits.PLAIN_FILE_BYTES:
            raise InvalidInput(
                f"This is plain text over the limit of {size_in_words(limits.PLAIN_FILE_BYTES)}. "
                "Choose a shorter piece of your writing."
            )
    # The whole file tells more about its encoding than the start did.
    decoded = decode(content, errors="replace")
    document.warn(decoded)
    yield from records_in(decoded.text, hard_wrapped=True)


def records_in(text: str, *, hard_wrapped: bool) -> Iterator[Record]:
    text = tidy(text)
    if front_matter := _FRONT_MATTER.match(text):
        text = text[front_matter.end() :]
    repeats: Counter[str] = Counter()
    longest = 0
    for section in _sections(text):
        longest = max(longest, len(section))
        if len(section) <= limits.TEXT_CHARS:
            # Known by its words, so that it is the same text after the file has grown.
            identity = digest(section.strip())
            repeats[identity] += 1
            yield Record(
                Source.TEXT,
                f"{identity} {repeats[identity]}",
                partial(_words, section, hard_wrapped),
                addressing=partial(_addressing, section),
            )
    if longest > limits.TEXT_CHARS:
        raise InvalidInput(
            f"One text has {longest:,} characters; the limit is {limits.TEXT_CHARS:,}. "
            "Divide it with lines of three dashes (---)."
        )


def _sections(text: str) -> Iterator[str]:
    section: list[str] = []
    in_code = False
    for line in text.split("\n"):
        in_code ^= line.startswith("```")
        if in_code or not _SEPARATOR.fullmatch(line):
            section.append(line)
        elif any(section):
            yield "\n".join(section)
            section = []
    if any(section):
        yield "\n".join(section)


def _words(section: str, hard_wrapped: bool) -> Typed:
    section = section.lstrip()
    addressing = _ADDRESSING.match(section)
    # With a "From:" among them, these are the headers of someone else's message.
    if addressing and not phrases.HEADER.match(section, addressing.end()):
        section = section[addressing.end() :]
    return typed_words(section, hard_wrapped=hard_wrapped)


def _addressing(section: str) -> Addressing:
    found = _ADDRESSING.match(section.lstrip())
    lines = [line for line in found[0].split("\n") if line.startswith("To:")] if found else []
    return Addressing(tuple(who for line in lines for who in correspondents(line[3:2_000])))


FORMAT = Format(lambda head: True, _records, is_prose=True)
