"""What a request, or a pasted message, says about who the draft is for.

A name counts only where it stands as the reader: in "tell Sam that Tom is late", Tom does not.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice, takewhile

from aum_core import bundled
from aum_core.details import vocabulary
from aum_core.domain.languages import ENGLISH
from aum_core.inference.instruction import instruction_of
from aum_core.language import lexicon
from aum_core.language.detection import has_much_english, language_of
from aum_core.language.frame import frame_of
from aum_core.language.lexicon import fold
from aum_core.sources import phrases
from aum_core.sources.addresses import correspondents

_ADDRESS = r"[\w.+%'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}"
_TOKEN = re.compile(rf"{_ADDRESS}|[^\W\d_]+(?:['’-][^\W\d_]+)*|\S")
_MOST_READERS = 20
_MOST_TOKENS = 120
_OPENING_TOKENS = 9
_MOST_NAME_WORDS = 3
_MOST_ADJECTIVES = 4
_TOP_CHARS = 2_000
_NAME_AND_ADDRESS = re.compile(rf"([^<>\[\]@]{{0,80}}?)\s*(?:<|\[mailto:|\()?({_ADDRESS})")
_CHAT_LINE = re.compile(r"(?:\[[^\]]{5,40}\] ?|\d[\d/.,: apm]{8,25} - )([^:]{1,60}): ", re.I)
_SPEAKER = re.compile(r"([^\W\d_][^:\d]{0,40}): \S")


@dataclass(frozen=True)
class Clue:
    """One place in a text that may say who the reader is."""

    words: tuple[str, ...] = ()
    """A name, perhaps with the first words of what follows it."""
    address: str = ""
    role: str = ""
    """In lower case, such as "landlord". It may be any noun."""
    sure: bool = False
    """Whether this is the reader even if AUM knows nobody like it."""
    with_others: bool = False
    distant: bool = False
    """Whether they address the user by title and surname."""


@dataclass(frozen=True)
class Role:
    """How people write to someone in a role, and the audience that a new vault has for it."""

    formality: float
    audience: str


def role_called(word: str) -> Role | None:
    roles = _roles()
    return roles.get(word) or roles.get(word.removesuffix("s"))


def in_request(request: str) -> Iterator[Clue]:
    """In the order in which to try them."""
    instruction = instruction_of(request)
    tokens = _TOKEN.findall(instruction)[:_MOST_TOKENS]
    if len(tokens) > 2 and tokens[0][0].isupper() and {",", ":"} & set(tokens[1:3]):
        yield from _reader_at(tokens, 0, sure=False)
    yield from _after_a_verb(request, tokens)
    if not has_much_english(instruction) and language_of(instruction) != ENGLISH:
        yield from _named_first(tokens)


def _after_a_verb(request: str, tokens: Sequence[str]) -> Iterator[Clue]:
    asked = False
    for place, token in enumerate(tokens[:-1]):
        word, following = fold(token), fold(tokens[place + 1])
        if asked and word in _words("quoting"):
            return
        sure = word in _words("addressing")
        pointing = sure or word in _words("pointing")
        asked |= pointing
        if _is_noun(tokens, place):
            continue
        if following in _words("third_person") and (sure or word in _words("writing")):
            yield from _named_in(_TOKEN.findall(request[:_TOP_CHARS]))
        if sure and following in _words("third_person") | _words("other_pronouns"):
            return
        if pointing:
            yield from _reader_at(tokens, place + 1, sure=sure)


def sender_of(pasted: str, message: str) -> Iterator[Clue]:
    """`message` is what is left of `pasted` without its quoted history and signature."""
    lines = [line.strip() for line in message[:_TOP_CHARS].splitlines() if line.strip()]
    for number, line in enumerate(lines[:8]):
        header = phrases.HEADER.match(line)
        if header and header["sender"]:
            yield _sender(line[header.end() :])
        elif number == 0 and (found := _CHAT_LINE.match(line)):
            yield _sender(found[1])
        elif number < 2 and "<" in line and not header and _NAME_AND_ADDRESS.search(line):
            yield _sender(line.rpartition(", ")[2] if phrases.WROTE.search(line) else line)
        elif number == 0 and not header and (found := _SPEAKER.match(line)):
            yield Clue(tuple(found[1].split()))
    for text in (message, pasted):
        if (frame := frame_of(text)).signed:
            titled = without_titles(frame.addressee.split()) != frame.addressee.split()
            yield Clue(tuple(frame.signed.split()), sure=True, distant=titled)
    if lines and len(last := lines[-1].strip("-–—~ ").split()) <= _MOST_NAME_WORDS:
        yield Clue(tuple(last))


def in_to_line(line: str) -> list[Clue]:
    """One for each reader in "Tom Baker <tom@example.org>, sam@example.org", or in a bare name."""
    readers = list(islice(correspondents(line), _MOST_READERS))
    if len(readers) == 1 and "@" not in readers[0].address:
        # It may be "my landlord".
        return list(_reader_at(_TOKEN.findall(readers[0].name) or ["?"], 0, sure=True))
    return [
        Clue(tuple(reader.name.split()), reader.address if "@" in reader.address else "", sure=True)
        for reader in readers
    ]


def greeted_in(text: str) -> Iterator[Clue]:
    """For a text of the user's own that is to be rewritten."""
    if greeted := frame_of(text).addressee:
        yield from _reader_at(_TOKEN.findall(greeted), 0, sure=True)


def without_titles(words: Sequence[str]) -> list[str]:
    return [word for word in words if fold(word).rstrip(".") not in _words("titles")]


def _is_noun(tokens: Sequence[str], place: int) -> bool:
    """As in "a quick, polite email", but not in "I need a lift so text Sam"."""
    if fold(tokens[place]) not in _words("nouns"):
        return False
    for token in map(fold, reversed(tokens[max(0, place - _MOST_ADJECTIVES - 1) : place])):
        if token in _words("determiners"):
            return not tokens[place + 1].istitle()
        if token in _words("joining"):
            return False
    return False


def _sender(value: str) -> Clue:
    found = _NAME_AND_ADDRESS.search(value)
    name = (found[1] if found else value[:80]).strip(" \"'*")
    surname, comma, given = name.partition(",")
    words = f"{given} {surname}".split() if comma else name.split()
    return Clue(tuple(words), found[2] if found else "", sure=True)


def _reader_at(tokens: Sequence[str], start: int, *, sure: bool) -> Iterator[Clue]:
    rest, role = list(tokens[start : start + 10]), ""
    if fold(rest[0]) in _words("determiners"):
        rest = [token for token in rest[1:] if fold(token) not in _words("describing")]
        roles = [place for place, token in enumerate(rest[:2]) if role_called(fold(token))]
        if not rest or not (roles or sure):
            return
        place = roles[-1] if roles else 0
        role, rest = fold(rest[place]), rest[place + 1 :]
        rest = rest[rest[:1] == [","] :]
    while rest and (fold(rest[0]) in _words("titles") or (rest[0] == "." and not role)):
        rest = rest[1:]
    if rest and "@" in rest[0][1:]:
        yield Clue(address=rest[0], role=role, sure=True)
        return
    unusual = bool(rest) and not vocabulary.is_everyday(fold(rest[0]))
    words = _name_at(rest, any_case=(sure or unusual) and not role)
    if words and fold(words[0]).endswith("'s"):
        yield Clue(sure=sure)
    elif words or role:
        after = [fold(token) for token in rest[len(words) : len(words) + 2]]
        others = after[:1] in (["and"], ["&"]) and bool(_name_at(rest[len(words) + 1 :]))
        role = role or (fold(words[0]) if role_called(fold(words[0])) else "")
        yield Clue(words, role=role, sure=sure or bool(role), with_others=others)


def _name_at(tokens: Sequence[str], *, any_case: bool = False) -> tuple[str, ...]:
    """With `any_case`, an ordinary word such as "mark" can start a name."""
    words: list[str] = []
    for token in tokens[:_MOST_NAME_WORDS]:
        plain = fold(token) in lexicon.ordinary_words() or not token[0].isalpha()
        if plain and (words or not token.istitle() or len(token) == 1):
            break
        if not (words or any_case or token[0].isupper() or token in lexicon.words("given_names")):
            break
        words.append(token)
    return tuple(words)


def _named_first(tokens: Sequence[str]) -> Iterator[Clue]:
    """For a request in another language: each name that stands before what the message says."""
    for place, token in enumerate(tokens[:_OPENING_TOKENS]):
        if fold(token).partition("'")[0] in _words("foreign_quoting"):
            return
        if "@" in token[1:]:
            yield Clue(address=token, sure=True)
        elif token.istitle() and fold(token) not in _words("titles"):
            yield Clue(tuple(takewhile(str.istitle, tokens[place : place + _MOST_NAME_WORDS])))
        elif place and fold(tokens[place - 1]) in _words("foreign_pointing") and token.isalpha():
            yield Clue((token,))


def _named_in(tokens: Sequence[str]) -> Iterator[Clue]:
    """For "Tom wants a price. Tell him no": the names and the user's relations, first to last."""
    for place, token in enumerate(tokens[:_MOST_TOKENS]):
        if token.istitle() and fold(token) not in lexicon.ordinary_words():
            yield Clue(_name_at(tokens[place:]))
        elif place and fold(tokens[place - 1]) == "my" and role_called(fold(token)):
            yield from _reader_at(tokens, place - 1, sure=False)


@cache
def _words(name: str) -> frozenset[str]:
    return frozenset(bundled.table("people")["words"][name].split())


@cache
def _roles() -> dict[str, Role]:
    return {
        word: Role(entry["formality"], entry["audience"])
        for entry in bundled.table("people")["role"]
        for word in entry["words"].split()
    }
