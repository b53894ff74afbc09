"""Make one of the user's messages fit to stand on a card, or find that it cannot be."""

import re
from collections.abc import Collection, Iterable, Set

from aum_core.details import vocabulary
from aum_core.details.finder import Finder
from aum_core.details.particulars import particulars
from aum_core.details.repeats import Repeats
from aum_core.details.stand_ins import disguised
from aum_core.details.subjects import SubjectDetector
from aum_core.details.words import is_unspaced, words_of
from aum_core.domain.details import FindingKind, Span
from aum_core.domain.disclosures import word_count
from aum_core.domain.quotations import quotations
from aum_core.language.frame import Frame, is_given_name
from aum_core.language.names import name_words, without_honorific

# A stand-in would not hide what such a message is about.
_KEPT_HOME = {
    *(FindingKind.CONDITION, FindingKind.MEDICINE, FindingKind.BIRTH_DATE),
    *(FindingKind.KEY, FindingKind.PASSWORD, FindingKind.ACCOUNT, FindingKind.CARD, FindingKind.ID),
}
# With more stand-ins than this, little of the user's own is left.
_MOST_SWAPPED = 0.35
_ALWAYS_FEW = 3
_SECRET = re.compile(
    r"passw|passcode|\b(?:pin|wi-?fi|log-?in|alarm|(?:door|gate|safe) code)\b"
    r"|[^\W\d_]{4}[!#$%&*@_]?\d",
    re.IGNORECASE,
)


def may_hold_a_secret(text: str) -> bool:
    """The finder needs a label to know a password by. This goes by "Badger!22" alone."""
    return bool(_SECRET.search(text))


class Disguiser:
    """Swaps every name, number and date for an invented one."""

    def __init__(
        self,
        finder: Finder,
        subjects: SubjectDetector,
        known: Set[str],
        withheld: Collection[tuple[str, str]],
    ) -> None:
        """`known` are the words of people's names. `withheld` are fields, by key and answer."""
        self.reduced = finder.reduced or subjects.reduced
        self._finder = finder
        self._subjects = subjects
        self._known = known
        self._unspaced = {
            word for word in map(without_honorific, known) if len(word) > 1 and is_unspaced(word)
        }
        self._withheld = withheld

    def disguise(self, text: str, frame: Frame, names: Iterable[str], first: int) -> str | None:
        """`None` if it is sensitive. `names` are its readers' and its sender's, in any spelling.

        `first` says how far down the lists of invented names to start.
        """
        if may_hold_a_secret(text) or any(quotations({"": text}, self._withheld)):
            return None
        if self._subjects.may_be_sensitive(text):
            return None
        names = list(names)
        theirs = {word.key for name in names for word in words_of(name) if word.is_lettered}
        runs = (without_honorific(run) for name in names for run in re.findall(r"\w{2,}", name))
        named = self._names_in(text, theirs) + [r for r in runs if is_unspaced(r) and r in text]
        # The finder takes "Squidges and hugs" for a name, and `named` will be put back.
        manners = set(name_words(f"{frame.greeting} {frame.sign_off}"))
        spans = [
            span
            for span in self._finder.find(text, names=named)
            if not (span.kind.is_proper_name and manners.issuperset(_words_at(span, text)))
        ]
        if any(_may_be_slang(text, span, named) for span in spans):
            return None
        spans = Repeats((FindingKind.NAME, name) for name in named).added_to(spans, text)
        if any(span.kind in _KEPT_HOME for span in spans):
            return None
        reals = list(particulars(text, spans))
        if len(reals) > max(_ALWAYS_FEW, _MOST_SWAPPED * word_count(text)):
            return None
        result = disguised(text, reals, "", first, self._known | theirs).text
        return None if self._names_in(result, theirs) else result

    def _names_in(self, text: str, theirs: Set[str]) -> list[str]:
        """Someone is called Price, so "Price" in mid-sentence may be a name. "price" is not."""
        runs = " ".join(name_words(text)) if self._unspaced else ""
        return [name for name in self._unspaced if name in runs] + [
            word.text
            for word in words_of(text)
            if len(word.key) > 1 and (word.key in theirs or word.key in self._known)
            if not vocabulary.is_everyday(word.key)
            or (
                (word.text.istitle() and word.key not in vocabulary.plain_words())
                and (word.key in theirs or not word.opens_sentence)
            )
        ]


def _may_be_slang(text: str, span: Span, named: Collection[str]) -> bool:
    """As in "that was brill". Swapping such a word would make nonsense, and leaving it may leak."""
    word = text[span.start : span.end]
    if not (span.kind.is_proper_name and word.isalpha() and word.islower()) or word in named:
        return False
    if span.kind is FindingKind.NAME:
        return not is_given_name(word)
    return vocabulary.is_everyday(word)


def _words_at(span: Span, text: str) -> list[str]:
    return name_words(text[span.start : span.end]) or [""]
