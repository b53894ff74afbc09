"""Take the signatures off the user's own messages. The sign-off and the name stay.

A signature is a block that recurs under different messages. Sign-offs and closing sentences recur
too, so the block must also stand under the user's name, or hold work or contact details.
"""

from collections import OrderedDict
from dataclasses import dataclass

from aum_core.domain.writing import Correspondent
from aum_core.language.frame import is_given_name, without_kisses
from aum_core.language.lexicon import WORD, fold, fold_phrase, mail_words
from aum_core.sources import limits, phrases
from aum_core.sources.records import Typed
from aum_core.sources.stripping import signatures
from aum_core.sources.stripping.footers import is_gap, without_last_gaps
from aum_core.sources.stripping.signatures import AFTER_NAME, POSTSCRIPT, is_name, is_sign_off

_MOST_LINES = 30
_MOST_CHARS = 2_000
_ENOUGH_MESSAGES = 3


@dataclass(slots=True)
class _Ending:
    """What is known of one run of last lines."""

    above: set[int]
    """The hashes of the first few different texts that stood above it."""
    under_a_name: bool = False


class Signatures:
    """Is shown every message, and then asked about each. It remembers only hashes."""

    def __init__(self) -> None:
        self._endings: OrderedDict[int, _Ending] = OrderedDict()

    def see(self, text: str, sender: Correspondent | None) -> None:
        for lines in _with_and_without_postscript(text.split("\n")):
            for index, key, above in _endings(lines):
                ending = self._endings.setdefault(key, _Ending(set()))
                self._endings.move_to_end(key)
                if len(ending.above) < _ENOUGH_MESSAGES:
                    ending.above.add(above)
                if len(ending.above) > 1 and not ending.under_a_name:
                    ending.under_a_name = _is_second_name(lines, index, sender)
        while len(self._endings) > limits.ENDINGS:
            self._endings.popitem(last=False)

    def taken_off(self, typed: Typed, sender: Correspondent | None) -> Typed:
        lines = typed.text.split("\n")
        if not typed.signature:
            lines = self._without_footer(lines)
        blocks = [typed.signature]
        for part in _with_and_without_postscript(lines):
            if (start := self._start(part, sender)) is not None:
                blocks.insert(0, "\n".join(without_last_gaps(part[start:])))
                lines = _closed_up(lines, start, len(part))
                break
        if found := _evident(lines, sender):
            block = lines[found.start : found.end]
            blocks.insert(0, "\n".join(block))
            lines[found.start] = found.name
            lines = _closed_up(lines, found.start + bool(found.name), found.end)
        signature = "\n".join(filter(None, map(_trimmed, blocks)))
        if signature and len(lines) == 1 and _is_users_name(lines, 0, sender):
            lines = []
        return Typed("\n".join(lines), signature, typed.hard_wrapped)

    def _recurring(self, lines: list[str], least: int) -> list[tuple[int, _Ending]]:
        """Where each ending starts that stood under `least` different texts, the longest first."""
        known = ((index, self._endings.get(key)) for index, key, _ in reversed(_endings(lines)))
        return [(index, ending) for index, ending in known if ending and len(ending.above) >= least]

    def _without_footer(self, lines: list[str]) -> list[str]:
        """In any language, a last line that recurs and names a phone or a mail app is the app's."""
        last = len(lines) - 1
        if last > 1 and not lines[last - 1] and phrases.APP_NAME.search(lines[last][:100]):
            recurs = any(index == last for index, _ in self._recurring(lines, _ENOUGH_MESSAGES))
            if recurs and len(lines[last].split()) <= 10:
                return without_last_gaps(lines[:last])
        return lines

    def _start(self, lines: list[str], sender: Correspondent | None) -> int | None:
        endings = self._recurring(lines, 2)
        if not endings:
            return None
        written = [index for index, line in enumerate(lines) if not is_gap(line)]
        first = written.index(endings[0][0])
        for place in range(max(first - 1, 0), len(written)):
            index = written[place]
            if any(start == index and ending.under_a_name for start, ending in endings) and (
                place == 0 or not lines[written[place - 1]].endswith((",", ":"))
            ):
                return index
            if _is_users_name(lines, index, sender):
                return _under_name(lines, written[place + 1 :])
            if place >= max(first, 2) and _is_name_and_more(lines, index, sender):
                return index
        often = [index for index, _ in self._recurring(lines, _ENOUGH_MESSAGES)]
        return next((index for index in often if _stands_without_a_name(lines, index)), None)


def _with_and_without_postscript(lines: list[str]) -> list[list[str]]:
    """A postscript is typed above the signature or below it."""
    last = range(max(1, len(lines) - _MOST_LINES), len(lines))
    start = next((index for index in last if POSTSCRIPT.match(lines[index])), None)
    return [lines] if start is None else [lines, lines[:start]]


def _endings(lines: list[str]) -> list[tuple[int, int, int]]:
    """For each of the last lines: its index, and hashes of the text from it on and above it."""
    written = [(i, fold_phrase(line)) for i, line in enumerate(lines) if not is_gap(line)]
    above = [0]
    for _, line in written:
        above.append(hash((above[-1], line)))
    endings, key, size = [], 0, 0
    for place in reversed(range(max(0, len(written) - _MOST_LINES), len(written))):
        index, line = written[place]
        key, size = hash((key, line)), size + len(line)
        if size > _MOST_CHARS:
            break
        endings.append((index, key, above[place]))
    return endings


def _line_above(lines: list[str], index: int) -> int | None:
    return next((i for i in reversed(range(index)) if not is_gap(lines[i])), None)


def _is_second_name(lines: list[str], index: int, sender: Correspondent | None) -> bool:
    """A full name under a typed one starts a signature, also where no name was typed."""
    above = _line_above(lines, index)
    return (
        above is not None
        and " " in lines[index].strip()
        and _is_users_name(lines, above, sender)
        and _could_be_user(AFTER_NAME.split(lines[index].strip())[0], sender)
    )


def _is_name_and_more(lines: list[str], index: int, sender: Correspondent | None) -> bool:
    """Such as "Dr. Ana Ruiz, PhD" or "Ana Ruiz (she/her)", under a sign-off."""
    name, *more = AFTER_NAME.split(lines[index].strip(), maxsplit=1)
    above = lines[_line_above(lines, index) or 0].strip()
    return bool(more) and " " in name and _could_close(above) and _could_be_user(name, sender)


def _could_close(line: str) -> bool:
    """A sign-off, whether or not a list has it."""
    return is_sign_off(line) or (line.endswith(",") and len(line.split()) <= 4)


def _is_users_name(lines: list[str], index: int, sender: Correspondent | None) -> bool:
    """Whether the message is signed on this line, with or without a sign-off before the name."""
    line = without_kisses(lines[index].strip())
    if len(line) > 60:
        return False
    if (name := signatures.name_after_sign_off(line)) is not None:
        return bool(name) and not _thanks_the_reader(lines, index, name, sender)
    phrase, comma, name = line.rpartition(", ")
    if comma and len(phrase.split()) <= 3 and sender and _is_senders(name, sender):
        return is_name(name)
    place = _line_above(lines, index)
    above = "" if place is None else lines[place].strip()
    if above.endswith(":") or not is_name(line, any_case=True):
        return False
    if sender and _is_senders(line, sender):
        return True
    if _could_close(above):
        # "Thanks." may be the last sentence, with an unlisted sign-off under it.
        closes = above.endswith(",") or place == index - 1
        return (closes and bool(place)) or _could_be_user(line, sender)
    set_apart = place != index - 1 or not above[-1].isalnum() or len(above.split()) <= 3
    return set_apart and not is_given_name(above) and _could_be_user(line, sender)


def _thanks_the_reader(
    lines: list[str], index: int, name: str, sender: Correspondent | None
) -> bool:
    """ "Thanks, Bo" is not signed by Bo if it opens the message, or stands above another name."""
    if sender and _is_senders(name, sender):
        return False
    below = next((line.strip() for line in lines[index + 1 :] if not is_gap(line)), "")
    if _line_above(lines, index) is None:
        return True
    is_sentence = lines[index].endswith((".", "!"))
    is_other = _could_be_user(below, sender) and not fold(below).startswith(fold(name))
    return is_other and (is_sentence or " " not in below)


def _could_be_user(name: str, sender: Correspondent | None) -> bool:
    words = WORD.findall(name)
    if not words or not is_name(name, any_case=True):
        return False
    if sender and _is_senders(name, sender):
        return True
    known = {fold(word) for word in WORD.findall(sender.name)} if sender else set()
    # Someone who signs "Bill" may be William in their address, but keeps their surname.
    return is_given_name(words[0]) and (len(words) == 1 or not known or fold(words[-1]) in known)


def _is_senders(name: str, sender: Correspondent) -> bool:
    known = WORD.findall(fold(sender.name or sender.address.partition("@")[0]))
    words = WORD.findall(fold(name))
    if not known or not words:
        return False
    initials = "".join(word[0] for word in known)
    is_short = len(words) == 1 and (known[0].startswith(words[0]) or words[0] == initials)
    return is_short or words[0] in known or (len(words) > 1 and words[-1] == known[-1])


def _under_name(lines: list[str], below: list[int]) -> int | None:
    """Kisses and postscripts are typed."""
    for index in below:
        line = lines[index].strip()
        if POSTSCRIPT.match(line):
            return None
        if any(map(str.isalnum, without_kisses(f" {line}"))):
            return index
    return None


def _stands_without_a_name(lines: list[str], index: int) -> bool:
    above = _line_above(lines, index)
    if above is None or lines[above].endswith(":") or POSTSCRIPT.match(lines[index]):
        return False
    block = [line.strip() for line in lines[index:] if not is_gap(line)]
    if any(map(is_sign_off, block)) or block[0].endswith((",", ":")):
        return False
    if "--" in lines[above:index]:
        return True
    set_apart = above < index - 1 or is_sign_off(lines[above])
    if not set_apart or not signatures.could_be_detail(block[0]):
        return False
    details = [line for line in block if signatures.could_be_detail(line)]
    if any(signatures.is_contact(line) or mail_words("work").search(line) for line in details):
        return not block[0].endswith((".", "!")) or len(block) > 1
    # A company and its slogan, rather than a sign-off and a name.
    return len(block) > 1 and is_name(block[0]) and not is_name(block[-1], any_case=True)


def _evident(lines: list[str], sender: Correspondent | None) -> signatures.Signature | None:
    """A block of work and contact details under the name, which needs no repeating."""
    for index in range(max(1, len(lines) - _MOST_LINES), len(lines) - 1):
        is_user = sender and not is_gap(lines[index]) and _is_senders(lines[index], sender)
        if is_user and _is_users_name(lines, index, sender):
            below = [line.strip() for line in lines[index + 1 :]]
            length = signatures.length_of_details(below)
            above = _line_above(lines, index) or 0
            signs_off = lines[above].endswith(",") or is_sign_off(lines[above])
            if length and signs_off and not any(map(is_sign_off, below[length:])):
                return signatures.Signature(index + 1, index + 1 + length)
    return signatures.find_signature(lines)


def _closed_up(lines: list[str], start: int, end: int) -> list[str]:
    after = "\n".join(lines[end:]).strip()
    return without_last_gaps(lines[:start]) + (["", *after.split("\n")] if after else [])


def _trimmed(block: str) -> str:
    lines = without_last_gaps(block.split("\n"))
    first = next((index for index, line in enumerate(lines) if not is_gap(line)), 0)
    return "\n".join(line.strip() for line in lines[first:])
