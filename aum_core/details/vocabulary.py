"""The word lists in `details.toml`, and how usual a word is in English."""

from functools import cache

from aum_core import bundled
from aum_core.details.words import Phrases, key_of
from aum_core.language import lexicon

_EVERYDAY_RANK = 6000
_ENDINGS = ("s", "es", "ed", "d", "ing", "ly", "er", "ers", "ment", "ness", "able")


def entries(*names: str) -> list[str]:
    lists = bundled.table("details")
    return [entry for name in names for entry in lexicon.listed(lists[name])]


@cache
def listed(*names: str) -> frozenset[str]:
    return frozenset(map(key_of, entries(*names)))


@cache
def phrases(*names: str) -> Phrases:
    return Phrases(entries(*names))


@cache
def either(*names: str) -> str:
    """The entries as part of a regular expression that ignores case."""
    return f"(?i:{lexicon.any_of(entries(*names)).pattern})"


def _counted(*names: str, most: int | None = None) -> frozenset[str]:
    """The password checker comes with lists of words and names, the commonest first."""
    from zxcvbn.frequency_lists import FREQUENCY_LISTS

    return frozenset(word for name in names for word in FREQUENCY_LISTS[name][:most])


@cache
def plain_words() -> frozenset[str]:
    """Words that are no part of a name, unless they are listed as `wordlike_names` too."""
    calendar = lexicon.words("weekdays", "months")
    return (
        lexicon.ordinary_words()
        | calendar
        | listed("not_names", "no_apostrophe", "addressing", "titles", "relations")
    )


@cache
def given_names() -> frozenset[str]:
    """First names that are not also everyday words."""
    names = _counted("female_names", "male_names") | lexicon.words("given_names")
    return names - listed("wordlike_names") - plain_words()


@cache
def _english(most: int | None = None) -> frozenset[str]:
    counted = _counted("english_wikipedia", "us_tv_and_film", "passwords", most=most)
    return (counted - given_names()) | plain_words() | listed("wordlike_names")


def is_everyday(key: str) -> bool:
    return key in _english(_EVERYDAY_RANK)


def is_english(key: str) -> bool:
    """Whether most readers would know the word. That holds for famous places and firms too."""
    english = _english()
    stems = (key.removesuffix(ending) for ending in _ENDINGS if key.endswith(ending))
    return key.replace("'", "") in english or any(
        len(stem) > 3 and (stem in english or stem + "e" in english) for stem in stems
    )
