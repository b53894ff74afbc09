"""Whether a text states a fact, in whichever words."""

import re

from aum_core import bundled
from aum_core.details.particulars import Kind, Particular, numbers_in
from aum_core.language import lexicon
from aum_core.language.lexicon import fold
from aum_core.style.wording import stem, tokens

NAMED = (Kind.PERSON, Kind.THING)
_CLOCK = re.compile(r"(?<!\d)(\d\d?)(?:[:.]\d\d ?(pm)?| ?(pm))", re.IGNORECASE)


class Stated:
    """A text that may account for a detail."""

    def __init__(self, text: str) -> None:
        self._text = fold(text)
        self._words = set(tokens(text))
        self.stems = set(map(stem, self._words))
        loose = bundled.table("style")["loose_numbers"]
        self.numbers = numbers_in(text) | {str(loose[w]) for w in self._words & loose.keys()}
        if re.search(r"\ban? (?:hour|day|week|month|year)", self._text):
            self.numbers.add("1")
        for hour, *afternoon in _CLOCK.findall(text):
            if any(afternoon) or int(hour) > 12:
                self.numbers.add(str((int(hour) + 12) % 24))

    def holds(self, detail: Particular) -> bool:
        if detail.kind is Kind.LINK:
            return re.sub(r"^(?:https?://)?(?:www\.)?", "", fold(detail.text)) in self._text
        words = [word for word in tokens(detail.text) if not any(map(str.isdigit, word))]
        if detail.kind in NAMED:
            return all(self.holds_name(word) for word in words)
        if detail.kind is Kind.DATE:
            named = all(word == "of" or self._holds_short_form(word) for word in words)
        else:
            named = detail.kind is Kind.NUMBER or self._words.issuperset(words[:-1])
        return named and numbers_in(detail.text) <= self.numbers

    def holds_name(self, word: str) -> bool:
        """By spelling and not by stem, which would find Sam in "the same"."""
        bare = word.removesuffix("'s")
        return not self._words.isdisjoint((bare, f"{bare}'s", f"{bare}s", bare.removesuffix("s")))

    def _holds_short_form(self, word: str) -> bool:
        """Whether a day or a month is here, whichever of the two texts shortens it."""
        calendar = lexicon.words("weekdays", "months")
        full = next((name + "s" for name in calendar if (name + "s").startswith(word)), word)
        return any(full[:size] in self._words for size in range(3, len(full) + 1))
