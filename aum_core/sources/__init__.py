"""The user's own words, streamed out of the mail, chats and exports that they have."""

from aum_core.sources.reading import authors, own_texts, pasted_authors, pasted_texts

__all__ = ["authors", "own_texts", "pasted_authors", "pasted_texts"]
