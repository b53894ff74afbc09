"""Turn a note about the user into a sentence by them, when that is certain to keep its sense."""

import re
from collections.abc import Mapping
from functools import cache

from aum_core.language import lexicon
from aum_core.language.lexicon import WORD, fold

_SUBJECT = re.compile(r"(?:the )?user(['’]s)? ", re.IGNORECASE)
_IRREGULAR = {"is": "am", "isn't": "am not", "has": "have", "hasn't": "haven't"} | {
    "does": "do",
    "doesn't": "don't",
    "goes": "go",
}
_POSSESSIVES = frozenset({"their", "his", "her"})
_OTHER_PRONOUNS = frozenset({"he", "she", "they", "him", "them", "user", "user's"})
_NEW_CLAUSE = frozenset(
    {"who", "which", "that", "when", "if", "because", "whose", "where", "while"}
)


@cache
def _verbs() -> Mapping[str, str]:
    """Maps a verb to its first-person form, such as "prefers" to "prefer"."""
    verbs = dict(_IRREGULAR)
    for verb in lexicon.words("memory_verbs", "memory_verbs_or_nouns"):
        if re.search("[^aeiou]y$", verb):
            verbs[verb[:-1] + "ies"] = verb
        else:
            verbs[verb + ("es" if verb.endswith(("ch", "sh", "s")) else "s")] = verb
    return verbs | {verb: verb for verb in lexicon.words("memory_unchanging")}


def in_first_person(line: str) -> str:
    """The line as the user would say it, or unchanged if there is any doubt."""
    subject = _SUBJECT.match(line)
    rest = line[subject.end() :] if subject else line
    words = list(WORD.finditer(rest))
    folded = [fold(word[0]) for word in words]
    if not words or words[0].start() or line.endswith("?"):
        return line
    if subject and subject[1]:
        return line if (_OTHER_PRONOUNS | _POSSESSIVES).intersection(folded) else f"My {rest}"
    first = int(folded[0] in lexicon.words("memory_adverbs") and len(words) > 1)
    if not _is_main_verb(folded[first:], bool(subject)) or rest[words[first].end() :][:1] != " ":
        return line
    changes = _changes(rest, words, first)
    if changes is None:
        return line
    for index in sorted(changes, reverse=True):
        rest = rest[: words[index].start()] + changes[index] + rest[words[index].end() :]
    return f"I {rest[0].lower()}{rest[1:]}"


def _is_main_verb(words: list[str], has_subject: bool) -> bool:
    verb = words[0]
    if has_subject or verb == "was":
        return verb in _verbs() or (verb.endswith("ed") and verb != "need")
    # With no subject, "Can use lists" may be an order and "Plans are vague" is about plans.
    if verb not in _verbs() or _verbs()[verb] == verb or len(words) < 2:
        return False
    is_noun_too = _verbs()[verb] in lexicon.words("memory_verbs_or_nouns")
    return not (is_noun_too and {"are", "should", "must", "were"}.intersection(words[1:3]))


def _changes(text: str, words: list[re.Match[str]], first: int) -> dict[int, str] | None:
    folded = [fold(word[0]) for word in words]
    changes = {first: _verbs().get(folded[first], folded[first])}
    in_main_clause, others_named = True, False
    for index in range(first + 1, len(words)):
        word, following = folded[index], "".join(folded[index + 1 : index + 2])
        if word in _OTHER_PRONOUNS:
            return None
        if word in _POSSESSIVES:
            if others_named or not following or (word == "her" and following in _grammar()):
                return None
            changes[index] = "my"
        elif word in ("themselves", "themself", "himself", "herself"):
            return None
        elif _verbs().get(word, word) != word and _is_joined_on(text, words, index):
            noun = _verbs()[word] in lexicon.words("memory_verbs_or_nouns")
            if not in_main_clause or (noun and following not in _grammar()):
                return None
            changes[index] = _verbs()[word]
        elif following and _may_be_a_verb(word) and folded[index - 1] in ("and", "but"):
            return None
        else:
            in_main_clause = in_main_clause and word not in _NEW_CLAUSE
            plural = word.endswith("s") and word not in _grammar()
            person = words[index][0][0].isupper() or word in lexicon.words("memory_people")
            others_named = others_named or plural or person
    return changes


def _may_be_a_verb(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "'s")) and word not in _grammar()


def _grammar() -> frozenset[str]:
    return lexicon.words("grammar")


def _is_joined_on(text: str, words: list[re.Match[str]], index: int) -> bool:
    """Whether a verb follows "and" or a comma, and so shares the subject of the first."""
    if fold(words[index - 1][0]) in lexicon.words("memory_adverbs"):
        index -= 1
    gap = text[words[index - 1].end() : words[index].start()]
    return fold(words[index - 1][0]) in ("and", "but", "or", "so") or gap.strip() in (",", ";")
