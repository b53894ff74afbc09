"""Find the greeting and the sign-off around the body of a message."""

import re
from dataclasses import dataclass

from aum_core.language import lexicon
from aum_core.language.detection import is_foreign
from aum_core.language.lexicon import fold, fold_phrase
from aum_core.language.unspaced_frame import unspaced_opening

NAME_ONLY = "(name)"
"""The form of a greeting or sign-off that is a name and nothing else."""
KISS = "x"
TITLE = re.compile(
    r"(?:mrs?|ms|mx|dra?|prof|herrn?|frau|mme|monsieur|madame|sra?|señora?|senhora?|signora?|dott"
    r"|mevrouw|meneer|heer|dhr|panie?)\.?",
    re.IGNORECASE,
)

_SEARCHED_CHARS = 240
_LONGEST_FORM = 60
_SUBJECT = re.compile(r"\s{0,9}(?:\**subject:[^\n]{0,200}\n\s{0,9})?", re.IGNORECASE)
_NAME = r"\[[^\]\n]{1,30}\]|[^\W\d_]{1,30}(?:['’・·-][^\W\d_]{1,30})?"
_NEXT_NAME = re.compile(
    rf"(?:,? {{1,2}}(?:(?:and|&) )?|/)?((?:(?i:{TITLE.pattern}) ){{1,3}})?({_NAME})"
)
_WORD_END = re.compile(r"(?<=[^\W\d_])(?![\w'’]|-\w)")
_CLAUSE_START = re.compile(r"(?:\n|[.!?] )[ \t]{0,20}(?=[^\W\d_])")
_PAUSE = re.compile(r" {0,2}(?:[,:;!.—–]{1,3}(?!\w)|[、。！，]|-{1,2}(?!\w)|(?=\r?\n)|$)")
_SPACE = re.compile(r"\s*")
_KISSES = re.compile(r"(?<=\s)(?:x{1,6}|X{2,6}|(?:xo){1,3}x?)$")
_LAST_NAME = re.compile(rf"(\n|[.!?] )[ \t]{{0,9}}((?:[-–—~] ?)?((?:{_NAME})(?: (?:{_NAME}))?))$")
_AFTER_CLOSING = " \t\r\n,.!-–—:;)。！，\u3000"


@dataclass(frozen=True)
class OwnForms:
    """The greetings and sign-offs that someone uses and no list has, as folded phrases."""

    greetings: frozenset[str] = frozenset()
    sign_offs: frozenset[str] = frozenset()


NO_FORMS = OwnForms()


@dataclass(frozen=True)
class Frame:
    """Where a message's body lies, and the greeting and sign-off around it."""

    head: int
    """Where the greeting starts, after any subject line."""
    start: int
    end: int
    """The body is `text[start:end]`."""
    greeting: str
    """A phrase, `NAME_ONLY` or "". Like `sign_off`, it never holds a person's name."""
    addressee: str
    sign_off: str
    signed: str


def frame_of(text: str, own: OwnForms = NO_FORMS) -> Frame:
    head = after_subject(text)
    greeting, addressee, start = _opening(text[head : head + _SEARCHED_CHARS], own.greetings)
    start += head
    stop = max(start, len(text.rstrip()))
    offset = max(start, stop - _SEARCHED_CHARS)
    sign_off, signed, end = _closing(text[offset:stop], own.sign_offs)
    end = start + len(text[start : offset + end].rstrip())
    return Frame(head, start, end, greeting, addressee, sign_off, signed)


def after_subject(text: str) -> int:
    subject = _SUBJECT.match(text)
    return subject.end() if subject else 0


def without_kisses(text: str) -> str:
    kisses = _KISSES.search(text)
    return text[: kisses.start()].rstrip() if kisses else text


def _own_phrase(text: str, start: int, phrases: frozenset[str]) -> str:
    """The longest of the phrases that stands at `start`, as it is written there.

    No pattern is made of them, because `re` would keep it after the vault is locked.
    """
    piece = text[start : start + _LONGEST_FORM].partition("\n")[0] if phrases else ""
    written = [piece[: end.start()] for end in _WORD_END.finditer(piece)]
    return next((each for each in reversed(written) if fold_phrase(each) in phrases), "")


def _form(written: str) -> str:
    if written.islower():
        return fold_phrase(written)
    words = fold_phrase(written).capitalize().split()
    return " ".join(w.capitalize() if w in lexicon.words("german_nouns") else w for w in words)


def is_given_name(word: str) -> bool:
    return fold(word) in lexicon.words("given_names") or (
        word.istitle() and fold(word) in lexicon.words("wordlike_names")
    )


def _could_be_name(word: str) -> bool:
    return word.startswith("[") or fold(word) not in lexicon.ordinary_words()


def looks_like_name(word: str) -> bool:
    return is_given_name(word) or (_could_be_name(word) and not word[0].islower())


def _opening(text: str, own: frozenset[str]) -> tuple[str, str, int]:
    if not text[:1].isascii() and (unspaced := unspaced_opening(text)):
        words, addressee, start = unspaced
        return words or NAME_ONLY, addressee, start
    strong = lexicon.pattern("greetings").match(text)
    if not strong and (doubtful := lexicon.pattern("foreign_greetings").match(text)):
        strong = doubtful if is_foreign(text) else None
    listed = strong or lexicon.pattern("weak_greetings").match(text)
    repeated = _own_phrase(text, 0, own)
    hello = repeated or (listed[0] if listed else "")
    position = after_hello = len(hello)
    names: list[re.Match[str]] = []
    while len(names) < 3 and (name := _NEXT_NAME.match(text, position)):
        word, paused = name[2], _PAUSE.match(text, name.end())
        # Between "hi" and a comma, even "will" or an unknown word in lower case is a person.
        slot = (strong or repeated) and not names and paused and not name[0].startswith(",")
        group = not names and paused and fold(word) in lexicon.words("groups")
        fits = slot and (_could_be_name(word) or word.istitle())
        if not (looks_like_name(word) or name[1] or group or fits):
            break
        names.append(name)
        position = name.end()
    pause = _PAUSE.match(text, position)
    if hello and not pause and names and names[0][0].startswith(","):
        # In "Hi, Sam says no", Sam is not the one greeted.
        names, position = [], after_hello
        pause = _PAUSE.match(text, position)
    if hello and not (strong or pause or names):
        return "", "", 0
    if not hello and not (
        names and pause and _names_the_reader(names, pause[0], text[pause.end() :])
    ):
        return "", "", 0
    space = _SPACE.match(text, pause.end() if pause else position)
    addressee = text[after_hello:position].strip(", ")
    form = " ".join(repeated.split()) or (_form(hello) if hello else NAME_ONLY)
    return form, addressee, space.end() if space else position


def _names_the_reader(names: list[re.Match[str]], pause: str, rest: str) -> bool:
    """Whether a text's opening words name its reader, rather than being a heading or a remark."""
    first = names[0][2]
    if not rest.strip():
        return False
    if is_given_name(first) or names[0][1]:
        return True
    plain = first.istitle() and not first.endswith(("ly", "ing", "ed"))
    return len(names) == 1 and plain and pause.strip() in (",", ":", "-", "--", "–", "—")


def _closing(text: str, own: frozenset[str]) -> tuple[str, str, int]:
    kisses, bare = _KISSES.search(text), without_kisses(text)
    for clause in _CLAUSE_START.finditer(bare) if own else ():
        if phrase := _own_phrase(bare, clause.end(), own):
            signed = _signed(bare[clause.end() + len(phrase) :], own_line=clause[0][0] == "\n")
            if signed is not None:
                return " ".join(phrase.split()), signed, clause.end()
    for found in lexicon.pattern("sign_offs").finditer(bare):
        before = bare[: found.start()].rstrip(" \t")
        if not before.strip() or before[-1].isalnum() or before[-1] in "'\"‘“(/@:":
            continue
        if before[-1] in ",.-" and len(before) == found.start() and not found[0].istitle():
            continue
        if before[-1] == "," and fold(found[0]) in ("later", "love", "best", "yours"):
            continue
        signed = _signed(bare[found.end() :], own_line=before[-1] == "\n")
        if signed is not None:
            return _form(found[0]), signed, found.start()
    if (last := _LAST_NAME.search(bare)) and bare[: last.start()].strip():
        parts = last[3].split()
        initial = len(last[3]) == 1 and last[3].isascii()
        # A name that ends a list is not a signature, so the text before it must have ended.
        ended = bare[: last.start() + 1].rstrip(" \t\r").endswith(("\n\n", "\n\r\n")) or (
            not bare[: last.start() + 1].rstrip()[-1].isalnum() and last[2] == last[3]
        )
        alone = last[1] == "\n" and ended and all(map(looks_like_name, parts))
        known = is_given_name(parts[0]) and all(map(looks_like_name, parts))
        if alone or ((initial or known) and (ended or last[1] != "\n")):
            return NAME_ONLY, last[3], last.start(2)
    return (KISS, "", kisses.start()) if kisses else ("", "", len(text))


def _signed(rest: str, *, own_line: bool) -> str | None:
    """The name after a closing phrase: "" for none, or None if the message goes on instead."""
    if not any(map(str.isalnum, rest)):
        return None if "?" in rest else ""
    line, *below = rest.lstrip(_AFTER_CLOSING).splitlines()
    if below and not (own_line and len(below) < 6 and all(len(part) < 60 for part in below)):
        return None
    name = line.strip(_AFTER_CLOSING)
    if fold_phrase(name) in lexicon.phrases("sign_offs"):
        return None
    parts = [name] if name.startswith("[") and name.endswith("]") else name.split()
    if not 0 < len(parts) <= 3 or not all(re.fullmatch(rf"(?:{_NAME})\.?", p) for p in parts):
        return None
    if all(map(looks_like_name, parts)) or (own_line and name.istitle() and "\n" in rest[:4]):
        return name
    set_apart = rest[0] in ",\r\n" and len(parts) == 1
    return name if set_apart and (_could_be_name(name) or name.istitle()) else None
