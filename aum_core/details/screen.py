"""Run the finder on the texts of a preview, each only once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from aum_core.details.finder import Finder
from aum_core.details.subjects import SubjectDetector
from aum_core.details.words import keys_of
from aum_core.domain.details import Span
from aum_core.domain.work import Cancellation

_REMEMBERED_TEXTS = 200


@dataclass(frozen=True)
class Search:
    """One text, and the arguments of `Finder.find` for it."""

    text: str
    names: tuple[str, ...]
    withheld: tuple[str, ...]
    keep_public: bool = False


class Screen:
    """Runs the finder for one session, and remembers its answers until the vault is locked.

    A preview is made again at every pause in typing, when only one of its texts has changed.
    """

    def __init__(self, finder: Finder, subjects: SubjectDetector) -> None:
        self.finder = finder
        self.subjects = subjects
        self._found: dict[Search, Sequence[Span]] = {}

    def find(self, search: Search, cancellation: Cancellation) -> Sequence[Span]:
        # Only the phrases that may be in the text count, so that a change to others costs nothing.
        words = set(keys_of(search.text))
        withheld = tuple(text for text in search.withheld if _could_be_among(text, words))
        search = replace(search, withheld=withheld)
        if (spans := self._found.pop(search, None)) is None:
            spans = self.finder.find(
                search.text,
                names=search.names,
                withheld=search.withheld,
                keep_public=search.keep_public,
                cancellation=cancellation,
            )
        self._found[search] = spans
        for oldest in list(self._found)[:-_REMEMBERED_TEXTS]:
            self._found.pop(oldest, None)
        return spans


def _could_be_among(phrase: str, words: set[str]) -> bool:
    """A quick look at the first few words, of which the last may be cut short."""
    return words.issuperset(keys_of(phrase[:30])[:-2])
