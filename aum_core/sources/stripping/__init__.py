"""From the text of a message to the words that its sender typed.

quotes.py          what is quoted or forwarded, found by attributions.py and header_blocks.py
footers.py         what apps, lists and employers add
marked.py          a signature that the mail program marked as one
signatures.py      one that is evident from a single message
own_signatures.py  one that recurs, which takes many messages to see
wrapping.py        lines that a program broke
"""

from aum_core.sources.records import Typed
from aum_core.sources.stripping.footers import without_footers
from aum_core.sources.stripping.marked import split_signature
from aum_core.sources.stripping.quotes import without_quotes
from aum_core.sources.tidying import tidy


def typed_words(text: str, *, hard_wrapped: bool) -> Typed:
    """The text without what it quotes or forwards, its footers, or a signature that is marked."""
    lines = tidy("\n".join(without_quotes(tidy(text).split("\n")))).split("\n")
    own, signature = split_signature(without_footers(lines), delimited="\n-- \n" in text)
    return Typed("\n".join(own), tidy("\n".join(signature)), hard_wrapped)
