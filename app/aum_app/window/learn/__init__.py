"""Learning from the user's own writing."""
