"""Tell a writer's draft when it turns up again, in sent mail or on its way into the library."""

import hashlib

from aum_core.domain.quotations import spaced
from aum_core.language.frame import frame_of

TELLING_WORDS = 6
"""A shorter text that equals a draft, such as "thanks, will do", is as likely the user's own."""


def fingerprint(text: str) -> bytes:
    """Of the words between greeting and sign-off, which mail programs leave alone."""
    frame = frame_of(text)
    words = spaced(text[frame.start : frame.end])
    return hashlib.blake2b(words.encode(), digest_size=16).digest()
