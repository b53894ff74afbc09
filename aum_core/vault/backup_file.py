"""One backup: a ZIP file that holds the key file and the database, both as encrypted as ever."""

import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from aum_core import files
from aum_core.domain.errors import VaultDamaged
from aum_core.vault import inspection
from aum_core.vault.database import Database
from aum_core.vault.keys import KeyFile, Slot

_KEYS, _DATABASE = "keys.json", "vault.db"
_MOST_KEY_FILE_BYTES = 100_000


def write(target: Path, database: Database, keys: KeyFile, key: bytes) -> None:
    """A copy that does not pass the full check never becomes a backup."""
    with files.scratch(target) as copy:
        database.query("VACUUM INTO ?", (str(copy),))
        inspection.verify(copy, key)
        _pack(target, keys, copy)


def replace_keys(path: Path, keys: KeyFile) -> None:
    with files.scratch(path) as copy:
        extract(path, copy)
        _pack(path, keys, copy)


def portable(keys: KeyFile) -> KeyFile:
    """A backup must not open for whoever has this machine's keyring."""
    return keys.without_slot(Slot.DEVICE)


def keys_of(path: Path) -> KeyFile:
    with _reading(path) as archive, archive.open(_KEYS) as stream:
        return KeyFile.parse(stream.read(_MOST_KEY_FILE_BYTES))


def extract(path: Path, target: Path) -> None:
    with _reading(path) as archive, archive.open(_DATABASE) as source, target.open("wb") as copy:
        shutil.copyfileobj(source, copy)


def _pack(target: Path, keys: KeyFile, database: Path) -> None:
    with files.staged(target) as draft, zipfile.ZipFile(draft, "w") as archive:
        archive.writestr(_KEYS, portable(keys).serialised())
        archive.write(database, _DATABASE)


@contextmanager
def _reading(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            size = path.stat().st_size
            for member in map(archive.getinfo, (_KEYS, _DATABASE)):
                if (
                    member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
                    or not 0 <= member.header_offset < size
                    or member.file_size > 2 * size  # encrypted pages do not compress
                ):
                    raise zipfile.BadZipFile
            yield archive
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, ValueError):
        state = "damaged, cut short, or not a backup" if path.stat().st_size else "empty"
        raise VaultDamaged(f"{path} is {state}.") from None
