"""Find the greetings and sign-offs that someone repeats, though no list has them.

Repetition alone would also find their name and "Let me know". So a phrase must stand where a
greeting or sign-off stands, and in doubt it is not one.
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from aum_core.language import lexicon
from aum_core.language.frame import (
    TITLE,
    OwnForms,
    after_subject,
    is_given_name,
    looks_like_name,
    without_kisses,
)
from aum_core.language.lexicon import fold, fold_phrase, mail_words

_LEAST_REPEATS = 3
_TEXTS_FOR_EACH_MORE = 2_000
_MOST_KEYS = 4_000
_SEARCHED_CHARS = 240
_WORDS = r"[^\W\d_](?:[^\W\d_]|['’.-](?=[^\W\d_])){0,29}"
_OPENING = re.compile(rf"((?:{_WORDS}\.?,? ){{0,6}}?{_WORDS}) ?(?:([,!:]|-{{1,2}})? *\r?\n|[,!] )")
_OPENING_LINE = re.compile(rf"((?:{_WORDS}\.?,? ){{0,6}}{_WORDS}) ?([,!:]|-{{1,2}})? *\r?\n")
_CLOSING = re.compile(rf"((?:{_WORDS} ){{0,4}}{_WORDS}) ?([,.!]?)!{{0,2}}")
_SIGNED = re.compile(rf"[-–—~]? ?((?:{_WORDS}\.? ){{0,2}}{_WORDS})\.?")


def own_forms(texts: Iterable[str]) -> OwnForms:
    finder = FormFinder()
    for text in texts:
        finder.add(text)
    return finder.forms()


class FormFinder:
    """Counts how texts open and close, in bounded memory."""

    def __init__(self) -> None:
        self._texts = 0
        self._openings: Counter[tuple[str, str]] = Counter()
        """By phrase and, if the phrase could be the first half of a name, the other half."""
        self._closings: Counter[str] = Counter()
        self._names: Counter[str] = Counter()

    def add(self, text: str) -> None:
        self._texts += 1
        head = after_subject(text)
        if opening := _opening(text[head : head + _SEARCHED_CHARS]):
            self._openings[opening] += 1
        closing, name = _closing(text)
        if closing:
            self._closings[closing] += 1
        self._names.update(fold(name).split())
        _forget_rare(self._openings)
        _forget_rare(self._closings)
        _forget_rare(self._names)

    def forms(self) -> OwnForms:
        least = _LEAST_REPEATS + self._texts // _TEXTS_FOR_EACH_MORE
        uses: Counter[str] = Counter()
        kinds: Counter[str] = Counter()
        for (phrase, name), count in self._openings.items():
            uses[phrase] += count
            kinds[phrase] += 1 if name else 2
        greetings = {phrase for phrase, n in uses.items() if n >= least and kinds[phrase] > 1}
        # What follows a shorter greeting may be a name in lower case.
        greetings -= {phrase for phrase in greetings if phrase.rpartition(" ")[0] in greetings}
        sign_offs = {
            phrase
            for phrase, count in self._closings.items()
            if count >= least and all(2 * self._names[word] < count for word in phrase.split())
        }
        return OwnForms(
            frozenset(greetings.difference(lexicon.phrases("greetings", "weak_greetings"))),
            frozenset(sign_offs.difference(lexicon.phrases("sign_offs"))),
        )


def _forget_rare(counts: Counter[Any]) -> None:
    if len(counts) > _MOST_KEYS:
        for key, _ in counts.most_common()[_MOST_KEYS // 2 :]:
            del counts[key]


def _opening(text: str) -> tuple[str, str] | None:
    """The words before the reader's name, and that name if the two could be one full name."""
    line = _OPENING_LINE.match(text)
    found = line or _OPENING.match(text)
    if not found or not text[found.end() :].strip():
        return None
    if lexicon.pattern("greetings", "weak_greetings").match(text):
        return None
    if known := mail_words("greetings").match(found[1]):
        return fold_phrase(known[0]), ""
    words = found[1].replace(",", "").split()
    named = next((i for i, word in enumerate(words) if _starts_name(word)), None)
    if named is None:
        named = next((i for i, w in enumerate(words) if i and w[0].isupper()), len(words))
    phrase, name = " ".join(words[:named]), words[named:]
    if not phrase or named > 4 or _is_talk(phrase) or mail_words("not_greetings").search(phrase):
        return None
    if lexicon.pattern("sign_offs").match(phrase) or "." in phrase:
        return None
    if not all(looks_like_name(word) or _starts_name(word) or word == "and" for word in name):
        return None
    pause = line[2] if line else None
    # Without a line and a comma of its own, "Ask Tom" is the start of a sentence.
    if pause != "," and not lexicon.ordinary_words().isdisjoint(fold(phrase).split()):
        return None
    if not name:
        stands_alone = pause == "," and 1 < named <= 3 and phrase[0].isupper()
        return (fold(phrase), "") if stands_alone else None
    if not _starts_name(name[0]):
        return (fold(phrase), fold(name[0])) if pause in (",", "!") else None
    return fold(phrase), "" if pause == "," or len(name) > 1 or line else fold(name[0])


def _starts_name(word: str) -> bool:
    return is_given_name(word) or bool(TITLE.fullmatch(word))


def _closing(text: str) -> tuple[str, str]:
    """The phrase that closes a text, folded, and the name under it. Either may be empty."""
    tail = without_kisses(text.rstrip()[-_SEARCHED_CHARS:])
    lines = [line.strip() for line in tail.split("\n") if line.strip()]
    if len(lines) < 2:
        return "", ""
    if len(lines) > 2 and (name := _name(lines[-1])) and (found := _CLOSING.fullmatch(lines[-2])):
        # Under a sign-off come a name and a job, not another sign-off and a name.
        if _is_sign_off(lines[-3]) and (lines[-3][-1] == "," or not found[2]) and lines[:-3]:
            return "", ""
        if _closes(found[1], found[2], name) or _leads_to_name(found[1], found[2], name):
            return fold(found[1]), name
    phrase, comma, rest = lines[-1].rpartition(", ")
    if not comma and (known := mail_words("sign_offs").match(lines[-1])):
        phrase, rest = known[0], lines[-1][known.end() :].strip()
    if (name := _name(rest)) and _CLOSING.fullmatch(phrase) and not _is_sign_off(lines[-2]):
        return (fold(phrase), name) if _closes(phrase, "!", name) else ("", "")
    if _is_sign_off(lines[-2]):
        return "", _name(lines[-1])
    found = _CLOSING.fullmatch(lines[-1])
    return (fold(found[1]), "") if found and _closes(found[1], found[2], "") else ("", "")


def _is_sign_off(line: str) -> bool:
    bare = line.rstrip(",.! ")
    listed = lexicon.pattern("sign_offs").fullmatch(bare) or mail_words("sign_offs").fullmatch(bare)
    return bool(listed) or (line.endswith(",") and len(line.split()) <= 2 and not _greets(line))


def _greets(line: str) -> bool:
    return bool(lexicon.pattern("greetings").match(line)) or is_given_name(line.split()[-1][:-1])


def _name(line: str) -> str:
    found = _SIGNED.fullmatch(line)
    if not found or mail_words("work").search(line) or _is_sign_off(line):
        return ""
    words = found[1].split()
    alone = len(words) == 1 and (len(words[0]) == 1 or fold(line) not in lexicon.ordinary_words())
    return found[1] if alone or all(map(looks_like_name, words)) else ""


def _closes(phrase: str, pause: str, name: str) -> bool:
    """Whether a short line at the end is a sign-off, rather than a name or a sentence."""
    if mail_words("sign_offs").fullmatch(phrase):
        return True
    words = phrase.split()
    if any(map(_starts_name, words)) or _is_talk(phrase) or mail_words("work").search(phrase):
        return False
    if fold(name).split()[:1] == [fold(words[0])] or mail_words("not_sign_offs").search(phrase):
        return False
    capitals = [word[0].isupper() for word in words if word not in lexicon.PARTICLES]
    like_a_name = all(capitals) or not any(capitals)
    if pause == ",":
        return bool(name) or not like_a_name or "-" in phrase
    if len(words) > (1 if pause == "." else 3):
        return False
    if lexicon.ordinary_words().issuperset(map(fold, words)):
        return False
    if not name:
        unusual = lexicon.ordinary_words().isdisjoint(map(fold, words))
        return unusual and pause != "." and (pause == "!" or not like_a_name)
    return bool(pause) or not like_a_name or is_given_name(name.split()[0])


def _leads_to_name(phrase: str, pause: str, name: str) -> bool:
    """With a comma and a name under it, even "My best to you all" is a sign-off."""
    words = phrase.split()
    plain = not any(map(_starts_name, words)) and not any(map(str.istitle, words[1:]))
    return pause == "," and plain and is_given_name(name.split()[0]) and _is_talk(phrase)


def _is_talk(phrase: str) -> bool:
    return bool(mail_words("talk").search(phrase))
