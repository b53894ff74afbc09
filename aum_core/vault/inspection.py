"""Tell a sound database from an empty, truncated, damaged or newer one."""

from contextlib import closing
from pathlib import Path

from aum_core.domain.errors import VaultDamaged, VaultEmpty, VaultTruncated
from aum_core.vault import migrations, page_cache
from aum_core.vault.database import PAGE_BYTES, Database, unreadable_pages


def opened(path: Path, key: bytes) -> Database:
    """Open a database of this or an earlier format, or say exactly why that cannot be done."""
    if not path.exists():
        raise VaultDamaged(f"The vault's database, {path.name}, is missing.")
    try:
        database = Database(path, key)
    except VaultDamaged:
        raise _cause(path, key) from None
    try:
        if migrations.format_of(database) == 0:
            raise _cause(path, key)
    except BaseException:
        database.close()
        raise
    return database


def verify(path: Path, key: bytes) -> None:
    """Read every page. Neither of SQLCipher's two checks finds all faults by itself."""
    with closing(opened(path, key)) as database, page_cache.enlarged(database):
        try:
            sound = (
                not database.query("PRAGMA cipher_integrity_check")
                and database.query("PRAGMA integrity_check") == [("ok",)]
                and not database.query("PRAGMA foreign_key_check")
                and migrations.has_its_schema(database)
            )
        except VaultDamaged:
            sound = False
    if not sound:
        raise _cause(path, key, readable=True)


def _cause(path: Path, key: bytes, *, readable: bool = False) -> VaultDamaged:
    size = path.stat().st_size
    if size == 0:
        return VaultEmpty("The vault's database file is empty.")
    bad = unreadable_pages(path, key)
    # A file cut at the edge of a page has only good pages, but fewer than its header says.
    if size % PAGE_BYTES or not (bad or readable):
        return VaultTruncated("The vault's database is truncated: the end of the file is missing.")
    detail = f": {bad} of its {size // PAGE_BYTES} pages cannot be read" if bad else ""
    return VaultDamaged(f"The vault's database is damaged{detail}.")
