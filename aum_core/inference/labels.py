"""What the tagger takes and gives. Apart from it, so that reading this loads no model code."""

LABELS = ("PER", "ORG", "LOC", "MISC")
PIECES_PER_WORD = 6
MOST_WORDS = 510 // PIECES_PER_WORD
"""As many words as are sure to fit into the model's 512 positions."""
