"""What the check of a draft knows about who will read it."""

from dataclasses import dataclass

from aum_core.domain.cards import Correction, Rule
from aum_core.domain.people import Ending, Person


@dataclass(frozen=True)
class Reader:
    """The person that a draft is for, and their audience. Either may be unknown."""

    voice: str = ""
    """The audience's name, if the habits that the draft is compared with are that audience's."""
    person: Person | None = None
    knows_manners: bool = False
    """Whether the person's greeting and sign-off apply to this draft."""
    latest: tuple[str, ...] = ()
    """The user's latest messages to the person."""
    rules: tuple[Rule, ...] = ()
    corrections: tuple[Correction, ...] = ()
    """Those that the user has made to this draft and copied. They meant them, habit or not."""
    ending: Ending | None = None
    """What was added under the draft on the device."""

    @property
    def names(self) -> str:
        return f"{self.person.name}\n{self.person.called}" if self.person else ""

    @property
    def signature(self) -> str:
        """The user's name, and the block under it."""
        return f"{self.ending.name}\n{self.ending.signature}" if self.ending else ""


NOBODY = Reader()
