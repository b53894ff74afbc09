"""What the tagger takes and gives. Apart from it, so that reading this loads no model code."""

from typing import NamedTuple

PIECES_PER_WORD = 6
MOST_WORDS = 510 // PIECES_PER_WORD
"""As many words as are sure to fit into the model's 512 positions."""

OWN_LABELS = ("none", "person", "organisation", "place", "condition", "medicine")
"""The outputs of the layer that `aum_models.train_finder` trains, in order."""


class Scores(NamedTuple):
    """The chance that a word is part of each kind of detail."""

    person: float = 0.0
    organisation: float = 0.0
    place: float = 0.0
    condition: float = 0.0
    medicine: float = 0.0

    @property
    def name(self) -> float:
        """Of any kind."""
        return self.person + self.organisation + self.place
