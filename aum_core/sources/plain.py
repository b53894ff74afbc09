"""Plain text and Markdown: one text, or several with lines of dashes between them."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from aum_core.decoding import encoding_of
from aum_core.domain.errors import InvalidInput
from aum_core.domain.text import size_in_words
from aum_core.domain.writing import Source
from aum_core.sources import limits
from aum_core.sources.cleaning import cleaned, tidy
from aum_core.sources.records import Record
from aum_core.sources.seen import digest

_SEPARATOR = re.compile(r" {0,3}(?:-{3,}+|—[—-]++)")
_FRONT_MATTER = re.compile(r"---\n(?:[a-z_-]{1,40}:.*\n(?:[ -] .*\n){0,40}){1,40}---\n")
_ADDRESSING = re.compile(r"(?:(?:To|Cc|Subject): .*\n){1,4}")


def records(chunks: Iterable[bytes]) -> Iterator[Record]:
    content = b""
    for chunk in chunks:
        content += chunk
        if len(content) > limits.PLAIN_FILE_BYTES:
            raise InvalidInput(
                f"This is plain text over the limit of {size_in_words(limits.PLAIN_FILE_BYTES)}. "
                "Choose a shorter piece of your writing."
            )
    text = tidy(content.decode(encoding_of(content), "replace"))
    if front_matter := _FRONT_MATTER.match(text):
        text = text[front_matter.end() :]
    file = digest(text)
    longest = 0
    for index, section in enumerate(_sections(text)):
        longest = max(longest, len(section))
        if len(section) <= limits.TEXT_CHARS:
            yield Record(Source.TEXT, f"{file} {index}", partial(_words, section))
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


def _words(section: str) -> str:
    words = cleaned(section).lstrip()
    addressing = _ADDRESSING.match(words)
    return words[addressing.end() :] if addressing else words
