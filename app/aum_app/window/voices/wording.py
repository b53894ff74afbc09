"""How the window speaks of a voice, its people and its card."""

from collections.abc import Sequence

from aum_app.phrases import counted, one_line, tr
from aum_core.domain.audiences import Voice

_GREETING_WORDS = 4


def title(audience: str) -> str:
    return tr("Your {name} voice").format(name=audience)


def size(voice: Voice) -> str:
    """What it is made from, as in "3 people · 18 messages"."""
    counts = (
        (len(voice.people), "person", "people"),
        (voice.messages, "message", ""),
        (len(voice.audience.samples), "sample", ""),
    )
    return " · ".join(counted(*count) for count in counts if count[0])


def state(voice: Voice) -> str:
    if voice.is_empty:
        return tr("Empty")
    return tr("To review") if voice.awaits_review else ""


def borrowing(voice: Voice) -> str:
    words = tr("It has few messages of its own, so it borrows some from your {name} voice.")
    return words.format(name=voice.borrows_from) if voice.borrows_from else ""


def readers(people: Sequence[str], most: int = 5) -> str:
    """Who gets a voice or a message, as in "To Tom, Ana and 12 others"."""
    if not people:
        return tr("To nobody in particular")
    names = [one_line(name, 32) for name in people[: most + 1]]
    if len(people) > most + 1:
        names[most:] = [counted(len(people) - most, "other")]
    if len(names) == 1:
        return tr("To {name}").format(name=names[0])
    return tr("To {names} and {last}").format(names=", ".join(names[:-1]), last=names[-1])


def gist(text: str) -> str:
    """A message on one line, without the short first line that many of them share."""
    first, _, rest = text.strip().partition("\n")
    greets = len(first.split()) <= _GREETING_WORDS and len(rest.split()) > _GREETING_WORDS
    return one_line(rest if greets else text, 120)
