"""Find the dates, times, numbers and names that a draft was given, and leaves out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from aum_core import bundled
from aum_core.details.finder import RULES_ONLY, Finder
from aum_core.details.particulars import (
    Kind,
    Particular,
    holds_in_any_language,
    numbers_in,
    particulars,
)
from aum_core.domain.learning import Remark, RemarkKind
from aum_core.language import lexicon
from aum_core.language.detection import is_foreign
from aum_core.language.frame import TITLE
from aum_core.language.lexicon import fold
from aum_core.style.facts import quoted_list
from aum_core.style.parts import parts_of
from aum_core.style.reader import Reader
from aum_core.style.stated import NAMED, Stated
from aum_core.style.wording import tokens

# The check runs as the user types, so the model reads only so much, and the rules the rest.
_MODEL_CHARS = 4_000
_READ_CHARS = 20_000
_NEARBY_CHARS = 80
_CLAUSE_END = re.compile(r"[.,;:!?]\s|\n|\bbut\b")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


@dataclass(frozen=True)
class Asked:
    """What the user gave the writer. The facts of a message that they answer are not theirs."""

    requests: tuple[str, ...]
    """The first request, then each follow-up."""
    rewritten: str = ""
    earlier_draft: str | None = None
    """The version that the last follow-up was about."""


def omissions(draft: str, asked: Asked, reader: Reader, finder: Finder) -> Iterator[Remark]:
    if not draft.strip() or any(_cue("recasting").search(each) for each in asked.requests):
        return
    of_text = _facts(parts_of(asked.rewritten).body, finder) if asked.rewritten else []
    of_requests: list[Particular] = []
    for turn, request in enumerate(asked.requests):
        changes = bool(turn or asked.rewritten)
        if turn == len(asked.requests) - 1 and asked.earlier_draft is not None:
            # What the user let go in the version before is not asked for again.
            earlier = _Draft(asked.earlier_draft)
            of_text, of_requests = ([*filter(earlier.has, f)] for f in (of_text, of_requests))
        facts = _facts(request, finder)
        facts = facts if turn else _without_readers(request, facts)
        wanted = [fact for fact in facts if _is_wanted(request, fact, changes)]
        of_text = _still_wanted(of_text, request, facts, wanted)
        of_requests = _still_wanted(of_requests, request, facts, wanted) + wanted
    # A message need not name its reader.
    written = _Draft(f"{draft}\n{reader.names}")
    foreign = any(map(is_foreign, (draft, asked.rewritten, *asked.requests)))
    for facts, source in ((of_text, "the text that you gave"), (of_requests, "your request")):
        # Outside English, AUM cannot tell the reader from someone who has to be named.
        facts = [
            f for f in facts if not foreign or (holds_in_any_language(f) and f.kind not in NAMED)
        ]
        if missing := [fact.text for fact in facts if not written.has(fact)]:
            about = f"{quoted_list(missing)} in {source}, but not in the draft."
            yield Remark(RemarkKind.MISSING, about, count=len(missing))


class _Draft:
    """Errs towards finding a fact, since a false warning teaches the user to ignore them all."""

    def __init__(self, text: str) -> None:
        self._text, self._stated = text, Stated(text)
        words = tokens(text)
        flat = f" {' '.join(words)} "
        self._numbers = set(self._stated.numbers)
        for phrase, numbers in bundled.table("corrections")["said_numbers"].items():
            self._numbers.update(numbers if f" {phrase} " in flat else ())
        # "May" is a month only with its capital.
        months = lexicon.words("months") - (set() if "May" in text else {"may"})
        self._months = {word[:3] for word in words if word in months}
        self._numbers.update(str(_MONTHS.index(month) + 1) for month in self._months)

    def has(self, fact: Particular) -> bool:
        for day in _near_days():
            if day.fullmatch(fact.text):
                return bool(day.search(self._text))
        words = [word for word in tokens(fact.text) if not TITLE.fullmatch(word)]
        if fact.kind in NAMED:
            return any(map(self._stated.holds_name, words))
        numbers = numbers_in(fact.text) - {"0"}
        if fact.kind is Kind.NUMBER:
            digits = re.sub(r"\D", "", fact.text)
            regrouped = len(digits) > 5 and digits in re.sub(r"[ ()./-]", "", self._text)
            return regrouped or numbers <= self._numbers
        if fact.kind is Kind.DATE and numbers:
            # "3 March" may be written "3/3", and its year or its month may go without saying.
            month = {word[:3] for word in words} & set(_MONTHS)
            other_month = month and self._months and not month & self._months
            days = {number for number in numbers if len(number) < 4}
            return not other_month and (days or numbers) <= self._numbers
        return self._stated.holds(fact)


@cache
def _cue(name: str, table: str = "cues") -> re.Pattern[str]:
    return lexicon.any_of(lexicon.listed(bundled.table("corrections")[table][name]))


def _near_days() -> list[re.Pattern[str]]:
    return [_cue(day, "near_days") for day in bundled.table("corrections")["near_days"]]


def _facts(text: str, finder: Finder) -> list[Particular]:
    text = text[:_READ_CHARS]
    details = (finder if len(text) <= _MODEL_CHARS else RULES_ONLY).find(text)
    found = [
        fact
        for fact in particulars(text, details)
        if not _cue("no_facts").fullmatch(fact.text)
        # In lower case, a thing is more likely an illness or a job, which has other words too.
        if fact.kind is not Kind.THING or not fact.text.islower()
    ]
    for day in _near_days():
        found += [Particular(Kind.DATE, *each.span(), each[0]) for each in day.finditer(text)]
    return sorted(found, key=lambda fact: fact.start)


def _without_readers(request: str, facts: Sequence[Particular]) -> list[Particular]:
    """In "tell Sam and Jo at Acme that Lee is ill", only Lee has to be named."""
    content = _cue("content").search(request)
    kept, end = [], None
    for fact in facts:
        before = request[end or 0 : fact.start].strip(" ,")
        if fact.kind not in NAMED:
            is_reader = False
        elif end is None:
            opens = not before and request[fact.end : fact.end + 1] in (",", ":")
            early = content is None or fact.start < content.start()
            is_reader = opens or (early and bool(_cue("addressing").search(before)))
        else:
            listed = request[end : fact.start] == ", " and request.startswith(" and", fact.end)
            is_reader = listed or bool(_cue("joining").fullmatch(before))
        if is_reader:
            end = fact.end
        else:
            kept.append(fact)
    return kept


def _is_wanted(request: str, fact: Particular, changes: bool) -> bool:
    """Not if it tells the writer how to write, or what to leave out."""
    clause = _CLAUSE_END.split(request[max(0, fact.start - _NEARBY_CHARS) : fact.start])[-1]
    after = tokens(request[fact.end : fact.end + _NEARBY_CHARS])[:2]
    if fact.kind is Kind.NUMBER and any(map(_cue("measures").fullmatch, after)):
        return False
    if any(not clause[cue.end() :].strip() for cue in _cue("manners").finditer(clause)):
        return False
    # In "change Friday to Monday", and in "Monday, not Friday", Friday is what goes.
    if (changes and after[:1] in (["to"], ["with"])) or fold(clause).split()[-1:] == ["not"]:
        return False
    return not (_cue("dropping").search(clause) or (changes and _cue("cutting").search(clause)))


def _still_wanted(
    earlier: Sequence[Particular],
    request: str,
    facts: Sequence[Particular],
    wanted: Sequence[Particular],
) -> list[Particular]:
    """Less those that a request for a change takes out, or may be putting others in place of."""
    named = Stated("\n".join(fact.text for fact in facts if fact not in wanted))
    kinds = set() if _cue("adding").search(request) else {fact.kind for fact in wanted}
    if _cue("dropping").search(request) or _cue("cutting").search(request):
        sorts = {kind for kind in Kind if _cue(kind.name.lower(), "sorts").search(request)}
        if not sorts and len(facts) == len(wanted):
            # "Cut the part about lunch" may take any fact with it.
            return []
        kinds |= sorts
    return [fact for fact in earlier if fact.kind not in kinds and not named.holds(fact)]
