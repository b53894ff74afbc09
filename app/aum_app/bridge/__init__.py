"""How other programs ask AUM for something. Only the user, in AUM's window, can say yes."""
