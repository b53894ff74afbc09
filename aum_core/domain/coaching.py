"""What AUM may ask after a draft, and what it found in the user's writing."""

from dataclasses import dataclass

from aum_core.domain.learning import Contradiction, WritingStudy
from aum_core.domain.profile import FieldSpec
from aum_core.domain.tasks import Situation
from aum_core.domain.writing import OwnText, Tally

Question = Contradiction | Situation | FieldSpec
"""Edits that go against a field, a missing sample, or an empty field."""


@dataclass(frozen=True)
class WritingReport:
    """What reading the user's writing found. Nothing in it has been stored yet."""

    study: WritingStudy
    tally: Tally
    texts: tuple[OwnText, ...] = ()
    """The texts that were read. Empty unless the caller asked to keep them."""


Lesson = WritingReport
"""Another name for `WritingReport`, kept for the programs that use it."""
