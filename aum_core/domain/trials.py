"""The blind test: which mode's draft the user takes for their own."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from aum_core.domain.outbound import Preview
from aum_core.domain.settings import Mode
from aum_core.domain.tasks import Situation

_Z_95 = 1.959964


@dataclass(frozen=True)
class Round:
    """One invented situation, previewed once in each mode. Nothing has been sent yet."""

    situation: Situation
    previews: Mapping[Mode, Preview]


@dataclass(frozen=True)
class BlindDraft:
    """A draft that the user judges without knowing which mode made it."""

    text: str
    mode: Mode
    """Not to be shown until the user has picked."""


@dataclass(frozen=True)
class TrialResults:
    """How many rounds each mode has won, and whether that is more than luck."""

    wins: Mapping[Mode, int]

    @property
    def rounds(self) -> int:
        return sum(self.wins.values())

    @property
    def leader(self) -> Mode | None:
        """`None` while the lead is shared."""
        best = [mode for mode in Mode if self.wins[mode] == max(self.wins.values())]
        return best[0] if len(best) == 1 else None

    def interval(self, mode: Mode) -> tuple[float, float]:
        """Wilson's 95% interval for the share of rounds that `mode` wins."""
        n, wins, z2 = self.rounds, self.wins[mode], _Z_95**2
        if n == 0:
            return 0.0, 1.0
        centre = (wins + z2 / 2) / (n + z2)
        spread = _Z_95 * math.sqrt(wins * (n - wins) / n + z2 / 4) / (n + z2)
        return max(centre - spread, 0.0), min(centre + spread, 1.0)

    def beats_chance(self, mode: Mode) -> bool:
        """An exact one-sided binomial test. The 5% is divided among the modes, as any may lead."""
        n = self.rounds
        others = len(Mode) - 1
        as_many = sum(math.comb(n, k) * others ** (n - k) for k in range(self.wins[mode], n + 1))
        return as_many * 20 * len(Mode) < int(len(Mode) ** n)


Standing = TrialResults
"""Another name for `TrialResults`, kept for the programs that use it."""
