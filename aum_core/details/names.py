"""The names of people, organisations and places."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from aum_core.details import foreign_names, name_edges, vocabulary
from aum_core.details.name_edges import Marks
from aum_core.details.tagging import Tagged
from aum_core.details.vocabulary import listed
from aum_core.details.words import Phrases, keys_of
from aum_core.domain.details import FindingKind, Span
from aum_core.inference.labels import Scores
from aum_core.language import lexicon

_PERSON, _ORGANISATION = FindingKind.NAME, FindingKind.ORGANISATION
# The model's score must reach these. The more ordinary a word looks, the more it takes.
_POSSIBLE = 0.1
_LIKELY = 0.35
_SURE = 0.55
_VERY_SURE = 0.75


@dataclass(frozen=True)
class Known:
    """The places where a text names people that AUM knows."""

    in_full: frozenset[int]
    at_all: frozenset[int]
    """By a first name or a surname alone, too."""


def known_people(tagged: Tagged, names: Iterable[str]) -> Known:
    names = list(names)
    doubtful = vocabulary.plain_words() | listed("wordlike_names")
    in_full = frozenset(
        place
        for phrase in Phrases(names).find(tagged.words)
        if len(phrase) > 1
        or tagged.key(phrase.start) not in doubtful
        or _is_used_as_name(tagged, phrase.start)
        for place in phrase
    )
    parts = {key: _PERSON for name in names for key in keys_of(name)}
    return Known(in_full, in_full.union(_mentions(tagged, parts)))


def find(tagged: Tagged, taken: Sequence[bool], known: Known) -> Iterator[Span]:
    """`taken` says which words belong to another detail already."""
    marks = dict((_in_another_language if tagged.is_foreign else _in_english)(tagged, taken))
    _drop_household_names(tagged, marks)
    marks |= dict.fromkeys(known.at_all, _PERSON)
    name_edges.widen(tagged, marks, taken)
    found = {tagged.key(place): kind for place, kind in marks.items()}
    return name_edges.spans(tagged, _mentions(tagged, found) | marks)


def _in_english(tagged: Tagged, taken: Sequence[bool]) -> Iterator[tuple[int, FindingKind]]:
    # A greeting or a sign-off alone is too short to show that it is in another language.
    found = _foreign_manners().find(tagged.words)
    manners = {place for phrase in found if tagged.words[phrase[0]].opens_line for place in phrase}
    for place, word in enumerate(tagged.words):
        ruled_out = taken[place] or tagged.is_plain(place) or _is_month(tagged, place)
        ruled_out = ruled_out or _is_language(tagged, place) or place in manners
        if word.is_lettered and len(word.key) > 1 and not ruled_out:
            guesses = (rule(tagged, place) for rule in _RULES)
            if kind := next(filter(None, guesses), None):
                yield place, kind


def _in_another_language(
    tagged: Tagged, taken: Sequence[bool]
) -> Iterator[tuple[int, FindingKind]]:
    for place, kind in foreign_names.places(tagged):
        if not taken[place]:
            yield place, kind or _likeliest(tagged.scores[place])


@cache
def _foreign_manners() -> Phrases:
    manners = lexicon.phrases("greetings", "sign_offs")
    return Phrases(p for p in manners if not all(map(vocabulary.is_everyday, keys_of(p))))


def _likeliest(scores: Scores) -> FindingKind:
    kinds = {
        _PERSON: scores.person,
        _ORGANISATION: scores.organisation,
        FindingKind.PLACE: scores.place,
    }
    return max(kinds, key=kinds.__getitem__)


def _by_title(tagged: Tagged, place: int) -> FindingKind | None:
    word = tagged.words[place]
    if tagged.before(place) not in listed("short_titles"):
        return None
    named = word.is_capitalised or tagged.is_wordlike_name(place)
    return _PERSON if named or not vocabulary.is_everyday(word.key) else None


def _by_model(tagged: Tagged, place: int) -> FindingKind | None:
    word, scores = tagged.words[place], tagged.scores[place]
    if word.key in vocabulary.plain_words():
        return _PERSON if scores.person > _SURE else None
    if tagged.stands_out(place):
        needed = 2 * _POSSIBLE
    elif tagged.is_unusual(place):
        needed = _LIKELY
    else:
        needed = _VERY_SURE if vocabulary.is_everyday(word.key) else _SURE
    return _likeliest(scores) if scores.name > needed or scores.person > _SURE else None


def _by_introduction(tagged: Tagged, place: int) -> FindingKind | None:
    """After "Dear", "my sister", "tell", "works at" or "Regards,"."""
    word, before = tagged.words[place], tagged.before(place)
    if _is_employer(tagged, place):
        return _ORGANISATION if word.is_capitalised or tagged.is_unusual(place) else None
    # "Dear Hiring Manager" and "Customer Service" have capitals too.
    namelike = tagged.is_wordlike_name(place) or not vocabulary.is_everyday(word.key)
    namelike |= tagged.scores[place].name > _POSSIBLE / 2
    marked = (word.text.istitle() and namelike) or tagged.is_unusual(place)
    if before in listed("relations", "naming", "addressing"):
        return _PERSON if marked else None
    closing = tagged.key(place - 2 if tagged.key(place - 1) == "," else place - 1)
    signs = closing in listed("closings") and tagged.ends_line(place) and before != closing
    if signs or before in listed("greetings"):
        return _PERSON if marked or tagged.is_wordlike_name(place) else None
    return None


def _by_spelling(tagged: Tagged, place: int) -> FindingKind | None:
    """A well-known first name, or a capital on a word that is not English."""
    word, scores = tagged.words[place], tagged.scores[place]
    if word.key in lexicon.words("given_names"):
        return _PERSON
    # Among the rarer first names are words such as "birdie", so the model may overrule the list.
    doubted = 0 < scores.name < _POSSIBLE or len(word.key) < 5
    if word.key in vocabulary.given_names() and (word.is_capitalised or not doubted):
        return _PERSON
    if not tagged.stands_out(place):
        return None
    if tagged.key(place + 1) in listed("companies") and tagged.words[place + 1].is_capitalised:
        return _ORGANISATION
    if word.key in listed("wordlike_names") and scores.person > _POSSIBLE:
        return _PERSON
    return _likeliest(scores) if tagged.is_unusual(place) else None


_RULES = (_by_title, _by_model, _by_introduction, _by_spelling)


def _is_month(tagged: Tagged, place: int) -> bool:
    """Jan, April and May are people too, but not beside a number."""
    after = tagged.key(place + 1 + (tagged.key(place + 1) == "."))
    beside = after[:1].isdigit() or tagged.before(place)[:1].isdigit()
    return beside and tagged.key(place) in listed("months")


def _is_language(tagged: Tagged, place: int) -> bool:
    """A writer must be able to read "in French". Mr French is a person."""
    leads = ("in", "into", "to", "from")
    return tagged.before(place) in leads and tagged.key(place) in listed("languages")


def _is_employer(tagged: Tagged, place: int) -> bool:
    before = tagged.before(place)
    return before in listed("joining") or (
        before in ("at", "for", "by", "from") and tagged.key(place - 2) in listed("working")
    )


def _drop_household_names(tagged: Tagged, marks: Marks) -> None:
    """Zoom and Excel say nothing about anyone, unless someone works there."""
    for phrase in vocabulary.phrases("household_names").find(tagged.words):
        if not _is_employer(tagged, phrase.start):
            for place in phrase:
                marks.pop(place, None)


def _mentions(tagged: Tagged, names: Mapping[str, FindingKind]) -> Marks:
    """A word of a name is a name wherever else it could be one."""
    shared = listed("organisation_words", "particles", "titles") | {"of", "the", "and"}
    return {
        place: names[word.key]
        for place, word in enumerate(tagged.words)
        if word.key in names and word.key not in shared
        # In a script without spaces each character is a word, and no name by itself.
        if len(word.text) > 1 and word.is_lettered
        if _is_used_as_name(tagged, place)
    }


def _is_used_as_name(tagged: Tagged, place: int) -> bool:
    """Tell Will from "will" and Green from "green"."""
    word, before = tagged.words[place], tagged.before(place)
    if _is_month(tagged, place):
        return False
    if not vocabulary.is_everyday(word.key) or tagged.stands_out(place):
        return True
    if tagged.scores[place].name > 2 * _POSSIBLE or before in listed("short_titles"):
        return True
    expected = word.is_capitalised or before in listed("greetings", "addressing", "relations")
    return expected and word.key not in vocabulary.plain_words()
