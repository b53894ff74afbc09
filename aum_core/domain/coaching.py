"""What AUM may ask after a draft, and what it found in the user's writing."""

from dataclasses import dataclass

from aum_core.domain.cards import Rule
from aum_core.domain.learning import Contradiction, WritingStudy
from aum_core.domain.library import Kept
from aum_core.domain.profile import FieldSpec
from aum_core.domain.tasks import Situation
from aum_core.domain.writing import OwnText, Tally

Question = Contradiction | Situation | FieldSpec
"""Edits that go against a field, a missing sample, or an empty field."""


@dataclass(frozen=True)
class RuleProposal:
    """A correction that the user has made to several drafts for one audience, put as a rule."""

    audience: str
    rule: Rule
    evidence: str
    replaces: tuple[Rule, ...] = ()
    """The rules on that audience's card that it would take the place of."""


@dataclass(frozen=True)
class WritingReport:
    """What reading the user's writing found. Its proposals have not been stored."""

    study: WritingStudy
    tally: Tally
    texts: tuple[OwnText, ...] = ()
    """The texts that were read. Empty unless the caller asked to keep them."""
    kept: Kept | None = None
    """What went into the library, if the writing was imported and not only studied."""


Lesson = WritingReport
"""Another name for `WritingReport`, kept for the programs that use it."""
