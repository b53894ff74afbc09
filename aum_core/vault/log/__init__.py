"""The log of what was sent: its entries, their search, and each provider's total."""
