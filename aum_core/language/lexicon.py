"""The word lists in the resources, and how a text is cut into words and sentences."""

import re
from collections.abc import Iterable
from functools import cache

from aum_core import bundled

WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
# Each branch can start only at the edge of a run, which keeps the search linear.
LINK = re.compile(
    r"(?<![\w.+%-])(?:\w[\w.+%'-]{0,63}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}"
    r"|(?:https?://|www\.|(?:[\w-]{1,63}\.){1,4}(?:com|org|net|io|edu|gov|uk)\b)"
    r"(?:[^\s<>\"]{0,2000}[\w/=])?)",
    re.IGNORECASE,
)
PARTICLES = frozenset({"al", "bin", "da", "de", "del", "den", "der", "di", "la", "van", "von"})
"""The words of a surname that have no capital."""
_SENTENCE_BREAK = re.compile(
    r"(?<=[.!?…])(?<!\b[DM][rs]\.)(?<!\bMrs\.)(?<!\b[ei]\.[ge]\.)(?<!\b[ap]\.m\.)[ \t]+|\n"
    r"|(?<=[。！？])"
)


@cache
def words(*names: str) -> frozenset[str]:
    lists = bundled.table("style")["words"]
    return frozenset(word for name in names for word in lists[name].split())


def style_words() -> frozenset[str]:
    """The words that tell nothing of a text's subject."""
    return words("grammar", "manner", "slang")


def ordinary_words() -> frozenset[str]:
    """The words that are not taken for a name even when they start with a capital."""
    return words("grammar", "manner", "slang", "not_names", "groups")


def listed(text: str) -> tuple[str, ...]:
    return tuple(" ".join(part.split()) for part in text.split(",") if part.strip())


@cache
def phrases(*names: str) -> tuple[str, ...]:
    lists = bundled.table("style")["phrases"]
    return tuple(phrase for name in names for phrase in listed(lists[name]))


@cache
def pattern(*names: str) -> re.Pattern[str]:
    return any_of(phrases(*names))


@cache
def mail_words(name: str) -> re.Pattern[str]:
    """Matches any of the words of a list in `pasted.toml`."""
    return any_of(listed(bundled.table("pasted")[name]))


def any_of(choices: Iterable[str]) -> re.Pattern[str]:
    """Match the longest of the phrases as whole words, in any case, with either apostrophe."""
    return re.compile(rf"(?<![\w'’]){_branches(sorted(set(choices)))}(?![\w’]|'\w)", re.IGNORECASE)


def _branches(choices: list[str]) -> str:
    """A pattern in which phrases that start alike share a branch, so long lists stay fast."""
    rests: dict[str, list[str]] = {}
    for choice in filter(None, choices):
        rests.setdefault(choice[0], []).append(choice[1:])
    special = {" ": r"\s{1,4}", "'": "['’]"}
    either = "|".join(
        special.get(char, re.escape(char)) + _branches(rest) for char, rest in rests.items()
    )
    if "" in choices:
        return f"(?:{either})?" if either else ""
    return either if len(rests) == 1 else f"(?:{either})"


def fold(text: str) -> str:
    return text.lower().replace("’", "'")


def fold_phrase(text: str) -> str:
    return " ".join(fold(text).split())


def sentences(text: str) -> list[str]:
    return [bare for part in _SENTENCE_BREAK.split(text) if (bare := part.strip())]


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def cased_like(model: str, text: str) -> str:
    if model.islower():
        return text.lower()
    return text.upper() if model.isupper() and len(model) > 1 else upper_first(text)


def joined(parts: Iterable[str], last: str = "and") -> str:
    *rest, final = parts
    return f"{', '.join(rest)} {last} {final}" if rest else final
