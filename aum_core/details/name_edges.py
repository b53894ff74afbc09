"""Where a name starts and ends, once some word of it has been found."""

from collections.abc import Iterator, Sequence

from aum_core.details.tagging import Tagged
from aum_core.details.vocabulary import listed
from aum_core.details.words import is_unspaced
from aum_core.domain.details import FindingKind, Span
from aum_core.language import lexicon

Marks = dict[int, FindingKind]
"""The kind of name that the word at each place belongs to."""

_MOST_ADDED = 4
_LIKELY = 0.4
_SURE = 0.7


def widen(tagged: Tagged, marks: Marks, taken: Sequence[bool]) -> None:
    """Take in the rest of each name: a surname, an initial, "van der", "& Sons", "Ltd"."""
    for step in (1, -1):
        for found in list(marks):
            for name in range(found, found + step * _MOST_ADDED, step):
                place = name + step
                if not tagged.key(place) or place in marks or taken[place]:
                    break
                if tagged.words[max(place, name)].opens_line:
                    break
                if not (_belongs(tagged, place, name, marks) or _links(tagged, place, step, marks)):
                    break
                marks[place] = marks[name]


def _belongs(tagged: Tagged, place: int, name: int, marks: Marks) -> bool:
    """Whether the word at `place` is more of the name that stands beside it."""
    word, scores = tagged.words[place], tagged.scores[place]
    person = marks[name] is FindingKind.NAME
    if not word.is_lettered or (word.opens_line and word.key in listed("greetings")):
        return False
    if is_unspaced(word.text):
        return False
    if tagged.is_hyphen(name):
        return True
    if tagged.is_foreign:
        # A request opens with its verb.
        first_name = person and place > 0 and word.text.istitle() and scores.person > _LIKELY
        return first_name or word.key in listed("companies")
    if len(word.key) == 1:
        initial = word.is_capitalised or scores.person > _LIKELY
        return person and initial and word.key not in "aiux"
    if place > name and word.key in listed("organisation_words") and not person:
        return True
    if word.key in lexicon.words("grammar") or word.key in listed("titles", "relations"):
        return False
    if tagged.is_plain(place):
        return not person and scores.name > _SURE
    if tagged.stands_out(place) and tagged.words[name].is_capitalised:
        return True
    alike = word.is_capitalised == tagged.words[name].is_capitalised
    return alike and (scores.name > _LIKELY or (person and tagged.is_unusual(place)))


def _links(tagged: Tagged, place: int, step: int, marks: Marks) -> bool:
    """Whether it is a small word or a mark between two parts of one name."""
    key, beyond = tagged.key(place), place + step
    if not tagged.key(beyond) or tagged.words[max(place, beyond)].opens_line:
        return False
    if tagged.is_hyphen(place) and tagged.words[beyond].is_lettered:
        likely = tagged.scores[beyond].name > _LIKELY
        return beyond in marks or likely or tagged.is_unusual(beyond) or tagged.stands_out(beyond)
    if key in listed("particles"):
        return beyond in marks or (
            tagged.key(beyond) in listed("particles") and beyond + step in marks
        )
    if beyond not in marks or (tagged.is_foreign and key.isalpha()):
        return False
    if key == ".":
        return len(tagged.key(place - 1)) == 1
    people = marks[place - step] is marks[beyond] is FindingKind.NAME
    if key in ("'s", "of"):
        return not people and tagged.scores[place].name > _LIKELY
    return (
        not people if key == "&" else people and len(key) == 1 and key.isalpha() and key not in "iy"
    )


def spans(tagged: Tagged, marks: Marks) -> Iterator[Span]:
    """One for each run of marked words on a line."""
    runs: list[list[int]] = []
    for place in sorted(marks):
        if place - 1 not in marks or tagged.words[place].opens_line:
            runs.append([])
        if tagged.key(place)[:1].isalnum():
            runs[-1].append(place)
    for run in (part for whole in runs if whole for part in _parted(tagged, whole)):
        # "School" or "Bank" alone names nothing.
        generic = [tagged.key(place) in listed("organisation_words") for place in run]
        if not all(generic) or marks[run[0]] is FindingKind.NAME:
            kind = FindingKind.ORGANISATION if generic[-1] and run[1:] else marks[run[0]]
            yield tagged.span(kind, run[0], run[-1])


def _parted(tagged: Tagged, run: list[int]) -> list[list[int]]:
    """In "tell Sam Priya is late" there are two people, and a writer must be shown both."""
    told = tagged.before(run[0]) in listed("addressing")
    if told and run[1:2] == [run[0] + 1] and tagged.key(run[-1] + 1) in listed("finite_verbs"):
        return [run[:1], run[1:]]
    return [run]
