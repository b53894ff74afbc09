"""The ways in which the user writes: voices, their people and cards, and the library."""
