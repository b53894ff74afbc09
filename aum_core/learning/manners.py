"""Learn how the user's messages to someone begin and end."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence, Set
from dataclasses import dataclass, replace

from aum_core.domain import limits
from aum_core.domain.library import Message
from aum_core.domain.people import Ending, Person
from aum_core.language import lexicon
from aum_core.language.frame import Frame, OwnForms, frame_of
from aum_core.language.lexicon import fold
from aum_core.language.names import name_words
from aum_core.style.endings import before_postscript

_BEFORE_A_NAME = " \t\n-–—~"
_SEVERAL_NAMES = re.compile(r"[,/&]| and ")
_LATEST_FOR_SIGNATURE = 5


@dataclass(frozen=True)
class _Framed:
    greeting: str
    called: str
    ending: Ending
    frame: Frame


def with_manners(person: Person, messages: Sequence[Message], forms: OwnForms) -> Person:
    """`messages` are the latest to them, newest first. "Hi all" is no way to greet one person."""
    alone = (_framed(message, forms) for message in messages if len(message.to) == 1)
    framed = [each for each in alone if not _SEVERAL_NAMES.search(each.called)]
    if not framed:
        return replace(person, called="", greeting="", ending=None)
    named = [each for each in framed if each.called]
    usual = _commonest(framed, lambda each: (fold(each.frame.greeting), fold(each.called)))
    called = usual.called or (_commonest(named, lambda each: each.called).called if named else "")
    return replace(person, called=called, greeting=usual.greeting, ending=_usual_ending(framed))


def usual_ending(messages: Sequence[Message], forms: OwnForms) -> Ending | None:
    """`messages` are newest first."""
    return _usual_ending([_framed(message, forms) for message in messages]) if messages else None


def without_own_name(message: Message, forms: OwnForms, own_words: Set[str] = frozenset()) -> str:
    """The message as far as its sign-off. `own_words` are in the names that the user signs."""
    text = before_postscript(message.text)
    above, _, last = text.rpartition("\n")
    words = {word for word in name_words(last) if len(word) > 1}
    if above.strip() and words and words <= own_words:
        return above.rstrip(_BEFORE_A_NAME)
    frame = frame_of(text, forms)
    if not frame.signed or _names_the_reader(replace(message, text=text), frame):
        return text
    return text[: _start_of_name(text, frame)].rstrip(_BEFORE_A_NAME)


def _usual_ending(framed: Sequence[_Framed]) -> Ending:
    """A signature goes out of date, so only the latest messages count for it."""
    usual = _commonest(framed, lambda each: (fold(each.frame.sign_off), bool(each.ending.name)))
    latest = [each.ending.signature for each in framed[:_LATEST_FOR_SIGNATURE]]
    signatures = [signature for signature in latest if signature]
    signature = signatures[0] if 2 * len(signatures) >= len(latest) else ""
    return replace(usual.ending, signature=signature)


def _commonest(framed: Sequence[_Framed], key: Callable[[_Framed], Hashable]) -> _Framed:
    """The newest of the commonest kind."""
    counts = Counter(map(key, framed))
    return max(framed, key=lambda each: counts[key(each)])


def _framed(message: Message, forms: OwnForms) -> _Framed:
    message = replace(message, text=before_postscript(message.text))
    text, frame = message.text, frame_of(message.text, forms)
    greeting = " ".join(text[frame.head : frame.start].split())[: limits.NAME_CHARS]
    called = "" if fold(frame.addressee) in lexicon.words("groups") else frame.addressee
    signature = message.signature if len(message.signature) <= limits.SIGNATURE_CHARS else ""
    closing = text[frame.end :]
    gap = " " if closing.startswith(" ") else "\n"
    ending = Ending(" ".join(closing.split()), signature=signature, gap=gap)
    if frame.signed:
        start = _start_of_name(text, frame)
        sign_off = text[frame.end : start].rstrip(_BEFORE_A_NAME)
        gap = "\n" * min(2, text[frame.end + len(sign_off) : start].count("\n")) or " "
        name = text[start:].partition("\n")[0].strip()
        ending = Ending(" ".join(sign_off.split()), name, signature, gap)
        if name.endswith(","):
            ending = Ending(name, signature=signature)
        elif _names_the_reader(message, frame):
            ending = Ending(ending.sign_off.rstrip(","), signature=signature)
    return _Framed(greeting, called, ending, frame)


def _start_of_name(text: str, frame: Frame) -> int:
    """An initial may be a letter of the sign-off too, so the search starts after that."""
    closing = text[frame.end :]
    after = len(closing) - len(closing.lstrip())
    if frame.sign_off and fold(closing[after:]).startswith(fold(frame.sign_off)):
        after += len(frame.sign_off)
    return frame.end + max(closing.find(frame.signed, after), after)


def _names_the_reader(message: Message, frame: Frame) -> bool:
    """As in "Thanks, Sam" to Sam. On a line of its own, a name is the sender's."""
    readers = set(name_words(" ".join([*message.to, frame.addressee])))
    on_own_line = (
        message.text[: _start_of_name(message.text, frame)].rstrip(" \t-–—~").endswith("\n")
    )
    signed = name_words(frame.signed)
    return not on_own_line and bool(signed) and readers.issuperset(signed)
