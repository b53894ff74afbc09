"""Which language a text is in. A language is a code such as "de", or "" if unknown."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import filterfalse

from aum_core.domain.disclosures import word_count
from aum_core.domain.languages import ENGLISH
from aum_core.language import detectors, lexicon

_READ_CHARS = 1_500
# CLD2 takes "population of Québec" for French, and is rarely wrong on more words than this.
_LEAST_WORDS = 6
_MUCH = 0.08
_LINK = re.compile(r"@|://")


def language_of(text: str) -> str:
    """Only where the text leaves little doubt."""
    words = _words_of(text)
    return _detected(words, guess=False) if word_count(words) >= _LEAST_WORDS else ""


def likeliest_language(text: str) -> str:
    """A guess, however short the text."""
    return _detected(_words_of(text), guess=True)


def is_foreign(text: str) -> bool:
    """Whether it is plainly not English, which AUM's models and most word lists are made for."""
    return language_of(text) not in ("", ENGLISH)


def usual_language(texts: Iterable[str]) -> str:
    """The commonest, or of two the earlier. Texts too short to tell are judged together."""
    texts = list(texts)
    found = Counter(filter(None, map(language_of, texts)))
    return max(found, key=found.__getitem__) if found else language_of("\n".join(texts))


def may_be_in(language: str, text: str) -> bool:
    return not language or language_of(text) in ("", language)


def _words_of(text: str) -> str:
    """A link has no language, and CLD2 refuses a text with a character that does not print."""
    plain = " ".join(filterfalse(_LINK.search, text[:_READ_CHARS].split()))
    return plain if plain.isprintable() else "".join(filter(str.isprintable, plain))


def _detected(words: str, *, guess: bool) -> str:
    code = detectors.detect(words, guess)
    return "" if code != ENGLISH and has_much_english(words) else code


def has_much_english(text: str) -> bool:
    """As "tell zuzana im late" has, which the name makes look like another language."""
    found = lexicon.WORD.findall(lexicon.fold(text))
    verbs, links = lexicon.words("english_verbs"), lexicon.words("english_links")
    if not (verbs.isdisjoint(found[:1]) or links.isdisjoint(found)):
        return True
    return sum(word in lexicon.words("only_english") for word in found) > _MUCH * word_count(text)
