"""One SQLCipher connection.

Any thread may use it: a lock gives each statement, and each transaction, the connection to itself.
"""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

import sqlcipher3

from aum_core.domain.errors import VaultDamaged, VaultError, VaultLocked
from aum_core.domain.work import ignore

PAGE_BYTES = 4096
Row = tuple[Any, ...]

_SETUP = (
    "foreign_keys = ON",
    # Sorting would otherwise spill unencrypted rows into temporary files.
    "temp_store = MEMORY",
    "secure_delete = ON",
    # A write-ahead log would keep deleted text, and make a copy of the file alone incomplete.
    "journal_mode = DELETE",
    "synchronous = EXTRA",
    # On macOS, a plain fsync stops at the drive's own cache.
    "fullfsync = ON",
)
_BUSY_SECONDS = 20.0
_UNWRITABLE = "The vault's folder cannot be written to. Check its permissions."
_CAUSES = {
    "FULL": "The disk is full. Free some space and try again.",
    "READONLY": _UNWRITABLE,
    "CANTOPEN": _UNWRITABLE,
    "PERM": _UNWRITABLE,
    "BUSY": "Another AUM is busy with the vault. Try again in a moment.",
    "IOERR": "The disk could not read or write the vault. It may be full or failing.",
}


def stamp(time: datetime | None = None) -> str:
    """A moment, by default now, as the vault stores it. These sort as text."""
    return (time or datetime.now(UTC)).astimezone(UTC).isoformat(timespec="microseconds")


class Database:
    """An open vault's database. Every SQLCipher error leaves it as a `VaultError`."""

    def __init__(self, path: Path | None, key: bytes) -> None:
        """Open an existing file, or with no path a database that lives in memory only."""
        self.key = key
        self.on_unreadable: Callable[[bytes], object] = ignore
        """Given the key, may raise a better explanation than damage."""
        self._path = path
        self._lock = threading.RLock()
        self.closed = False
        self._changes_at_begin = 0
        self._file = _identity(path)
        with self._guarded():
            self._connection = _ready(path, key)

    def rekey(self, key: bytes) -> None:
        """Encrypt every page anew, in one transaction. `self.key` is then the key that works."""
        assert self._path
        with self._guarded():
            # Its errors mislead, and it may fail without one, so the file decides.
            with suppress(sqlcipher3.Error):
                self._connection.execute(f"PRAGMA rekey = {_literal(key)}")
            self._connection.close()
            if opens(self._path, key):
                self.key = key
            self._connection = _ready(self._path, self.key)
        if self.key != key:
            raise VaultError(
                "The key could not be changed. The disk may be full, or another AUM may be using "
                "the vault. Nothing was changed."
            )

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]:
        """Run one statement of any kind. Outside a transaction it is committed at once."""
        with self._guarded():
            rows: list[Row] = self._connection.execute(sql, parameters).fetchall()
            return rows

    def value(self, sql: str, parameters: Sequence[object] = ()) -> Any:
        """The first column of the first row, or `None`."""
        rows = self.query(sql, parameters)
        return rows[0][0] if rows else None

    def outside_version(self) -> int:
        """A number that changes whenever another connection changes the database."""
        with self.transaction(write=False):
            # It is brought up to date only by a read.
            self.query("SELECT count(*) FROM settings")
            version: int = self.value("PRAGMA data_version")
        return version

    def state(self) -> object:
        """Equal to an earlier one only if no program has written since. Expects a transaction."""
        changes = self._connection.total_changes
        # What this transaction has written may yet be rolled back.
        if changes != self._changes_at_begin:
            return object()
        return self._connection, changes, self.outside_version()

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[None]:
        """All or nothing, and one consistent view. An inner transaction joins the outer one."""
        with self._guarded():
            if self._connection.in_transaction:
                yield
                return
            self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            self._changes_at_begin = self._connection.total_changes
            try:
                yield
                self._connection.execute("COMMIT")
            finally:
                if self._connection.in_transaction:
                    self._connection.execute("ROLLBACK")

    def close(self) -> None:
        with self._lock:
            if not self.closed:
                self.closed = True
                self._connection.close()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        with self._lock:
            if self.closed:
                raise VaultLocked("The vault is locked.")
            # SQLite would go on reading the old file, and take the new one's journal for its own.
            if _identity(self._path) != self._file:
                raise VaultLocked("The vault was deleted or replaced while it was open here.")
            try:
                yield
            except sqlcipher3.Error as error:
                if isinstance(explained := _explained(error), VaultDamaged):
                    self.on_unreadable(self.key)
                raise explained from error


def opens(path: Path, key: bytes) -> bool:
    try:
        Database(path, key).close()
    except VaultDamaged:
        return False
    return True


def unreadable_pages(path: Path, key: bytes) -> int:
    """Works on a file that is too damaged to open."""
    try:
        with closing(_keyed(path, key)) as connection:
            return len(connection.execute("PRAGMA cipher_integrity_check").fetchall())
    except sqlcipher3.Error as error:
        raise _explained(error) from error


def _identity(path: Path | None) -> int | None:
    try:
        return path.stat().st_ino if path else None
    except OSError:
        return None


def _uri(path: PurePath) -> str:
    """SQLite refuses a URI with a host, so a Windows share's goes in the path."""
    text = path.as_posix()
    return f"file://{'' if text.startswith('/') else '/'}{quote(os.fsencode(text), '/:')}?mode=rw"


def _keyed(path: Path | None, key: bytes) -> Any:
    connection = sqlcipher3.connect(
        _uri(path.absolute()) if path else ":memory:",
        uri=True,
        isolation_level=None,
        check_same_thread=False,
        timeout=_BUSY_SECONDS,
    )
    # SQLCipher would print a line to standard error for each page that it cannot read.
    connection.execute("PRAGMA cipher_log_level = NONE")
    connection.execute(f"PRAGMA key = {_literal(key)}")
    return connection


def _ready(path: Path | None, key: bytes) -> Any:
    connection = _keyed(path, key)
    try:
        if path and connection.execute("PRAGMA cipher_status").fetchall() != [("1",)]:
            raise VaultError("This build of SQLCipher does not encrypt, so AUM will not use it.")
        # A wrong key shows only on the first read.
        connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
        for pragma in _SETUP:
            connection.execute(f"PRAGMA {pragma}").fetchall()
    except BaseException:
        connection.close()
        raise
    return connection


def _literal(key: bytes) -> str:
    """SQLCipher takes a raw key of any other length for a passphrase, without complaint."""
    if len(key) != 32:
        raise ValueError("A data key has 32 bytes.")
    return f"\"x'{key.hex()}'\""


def _explained(error: Exception) -> VaultError:
    code = getattr(error, "sqlite_errorname", "SQLITE_ERROR").split("_")[1]
    if code in ("CORRUPT", "NOTADB"):
        return VaultDamaged("The vault's database is damaged. `aum check` finds a good backup.")
    cause = _CAUSES.get(code, f"The vault's database failed ({error}).")
    return VaultError(f"{cause} Nothing was changed.")
