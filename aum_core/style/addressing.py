"""Two slips of a small writer: it makes up its reader's name, or writes about the reader."""

import re
from collections.abc import Iterator

from aum_core.domain.learning import Remark, RemarkKind
from aum_core.language.frame import frame_of
from aum_core.style.reader import Reader

_TITLED_GREETING = re.compile(
    r"(?:Dear|Hello|Hi) (?:Mrs?|Ms|Miss|Mx|Dr|Prof)\.? (?:\w+ )?([A-Z][\w'’-]+)[,:]?(?=[ \r]*\n)"
)
_WITHOUT_A_NAME = "Hello,"
_SPEAKING_TO = re.compile(r"(?:[,–—-]|thanks|thank you|sorry|hi|hey|cheers|ok|oh|yes|no) $", re.I)


def without_made_up_reader(draft: str, known: str) -> str:
    """As in "Dear Dr Smith," for "the dentist". `known` is all that names the reader."""
    greeting = _TITLED_GREETING.match(draft)
    if greeting and greeting[1].casefold() not in known.casefold():
        return _WITHOUT_A_NAME + draft[greeting.end() :]
    return draft


def talk_about_reader(draft: str, request: str, reader: Reader) -> Iterator[Remark]:
    """As in "Dear Ms Varga, tell Ines that…", where the writer has copied the instruction."""
    if not (reader.person and reader.person.name.strip()):
        return
    name = re.escape(first_name := reader.person.name.split()[0])
    # Named twice, they may have a namesake. "Will" and "May" need their capital.
    if len(re.findall(rf"\b{name}\b", request, re.IGNORECASE)) != 1:
        return
    frame = frame_of(draft)
    for found in re.compile(rf"\b{name}(?= [a-z])").finditer(draft, frame.start, frame.end):
        before = draft[max(frame.start, found.start() - 12) : found.start()]
        asks = re.match(r" (?:you|i|we)\b", draft[found.end() : found.end() + 5])
        if not (asks or _SPEAKING_TO.search(before)):
            about = f"This speaks about {first_name}, and not to them."
            yield Remark(RemarkKind.READER, about, spans=(found.span(),))
            return
