"""From the text of a message to the words that its sender typed."""

from aum_core.sources.stripping.footers import without_footers
from aum_core.sources.stripping.quotes import without_quotes
from aum_core.sources.tidying import tidy


def typed_words(text: str) -> str:
    """The text without what it quotes or forwards, and without its footers."""
    lines = without_quotes(tidy(text).split("\n"))
    return "\n".join(without_footers(tidy("\n".join(lines)).split("\n")))
