"""A larger page cache for work that goes over the whole vault."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from aum_core.domain.errors import VaultError
from aum_core.vault.database import Database

_KIB = 32 * 1024


@contextmanager
def enlarged(database: Database) -> Iterator[None]:
    """A page that drops out of the cache has to be decrypted and checked again."""
    usual = database.value("PRAGMA cache_size")
    database.query(f"PRAGMA cache_size = -{_KIB}")
    try:
        yield
    finally:
        # The block's own error says more than one from a database that it left unusable.
        with suppress(VaultError):
            database.query(f"PRAGMA cache_size = {usual}")
