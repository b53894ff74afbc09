"""Spot duplicate records, in a fixed amount of memory."""

import hashlib
import mmap
import struct

_BYTES = 1 << 25
_POSITIONS = struct.Struct("<8I")


def digest(content: str | bytes) -> str:
    if isinstance(content, str):
        content = content.encode(errors="surrogatepass")
    return hashlib.blake2b(content, digest_size=16).hexdigest()


class Seen:
    """The records read so far, kept in a Bloom filter.

    After five million records, about one new message in seven million is mistaken for a duplicate.
    """

    def __init__(self) -> None:
        # Anonymous pages cost nothing until they are written to, so a small import stays small.
        self._bits = mmap.mmap(-1, _BYTES)

    def is_new(self, identity: str) -> bool:
        """Say whether this record is new, and remember it."""
        key = identity.encode(errors="surrogatepass")
        new = False
        for position in _POSITIONS.unpack(hashlib.blake2s(key).digest()):
            index, bit = (position >> 3) % _BYTES, 1 << (position & 7)
            if not self._bits[index] & bit:
                self._bits[index] |= bit
                new = True
        return new
