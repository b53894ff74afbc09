"""Where an item may go."""

from enum import StrEnum


class Sharing(StrEnum):
    """Where an item may go, from the loosest rule to the strictest."""

    ANYWHERE = "anywhere"
    LOCAL = "local"
    NEVER = "never"

    @property
    def strictness(self) -> int:
        return _STRICTNESS[self]


_STRICTNESS = {sharing: rank for rank, sharing in enumerate(Sharing)}
