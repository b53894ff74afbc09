"""A vault on disk: its files, and the steps that change more than one of them.

After a crash between any two steps here, the folder opens as it was before or as it would be after.
"""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from aum_core import files
from aum_core.domain.errors import (
    VaultDamaged,
    VaultError,
    VaultExists,
    VaultLocked,
    VaultMissing,
    WrongSecret,
)
from aum_core.vault import inspection, migrations, presence
from aum_core.vault.backups import Backups
from aum_core.vault.database import Database, opens
from aum_core.vault.keys import KEY_CHANGED, KeyFile, Slot, new_data_key

_ASIDE = "set-aside-"


@contextmanager
def explaining_os_errors(doing: str) -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise VaultError("Another AUM is changing the vault. Try again in a moment.") from None
    except OSError as error:
        raise VaultError(f"Could not {doing}: {error.strerror or error}.") from error


class Folder:
    """Makes, opens, replaces and deletes the vault in one folder."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.database_path = path / presence.DATABASE
        self.backups = Backups(path / "backups")
        self._keys_path = path / presence.KEYS
        # While the data key is being changed, the new key file waits under this name.
        self._next_keys_path = path / "keys.next.json"
        # A vault that is being made or restored. Once both files exist, there is no going back.
        self._new_database_path = path / "vault.db.new"
        self._new_keys_path = path / presence.NEW_KEYS
        # Tells a key file that is being deleted from one whose database has been lost.
        self._deleted_path = path / presence.DELETED
        self._lock = FileLock(path / "keys.lock", timeout=60, mode=0o600)

    @contextmanager
    def changing(self, doing: str) -> Iterator[None]:
        """Keep other processes from changing the key file or the backups. May be nested."""
        with explaining_os_errors(doing):
            # Taking the lock would bring a deleted folder back.
            if not self.path.exists():
                raise self._missing()
            with self._lock:
                yield

    def holds_vault(self) -> bool:
        return presence.holds_vault(self.path)

    def create(self, passphrase: str, recovery_code: str) -> bytes:
        """Make an empty vault and return its data key."""
        key = new_data_key()
        keys = KeyFile.new(key, passphrase, recovery_code)
        with self.installing(keys) as path, closing(Database(path, key)) as database:
            migrations.migrate(database)
        return key

    @contextmanager
    def installing(self, keys: KeyFile, *, set_aside: bool = False) -> Iterator[Path]:
        """Yield an empty file to fill. If the block succeeds, it is this folder's database.

        With `set_aside`, a vault that is already here moves to a subfolder, and only then. So do
        automatic backups, which the new vault would otherwise rotate away as its own.
        """
        doing = f"make a vault in {self.path}"
        with explaining_os_errors(doing):
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self.changing(doing):
            if self.holds_vault() and not set_aside:
                raise VaultExists(f"{self.path} already holds a vault. It was not touched.")
            self.path.chmod(0o700)
            self.tidy()
            with files.scratch(self.database_path) as draft:
                yield draft
                files.sync(draft)
                files.move(draft, self._new_database_path)
            try:
                files.write_private(self._new_keys_path, keys.serialised())
            finally:
                self.tidy()

    def tidy(self) -> None:
        """Finish or remove what a killed process left. Expects the lock to be held."""
        # A database here was put back by hand since, and stays.
        if self._deleted_path.exists() and not self.database_path.exists():
            for path in self._own_files():
                path.unlink(missing_ok=True)
        self._deleted_path.unlink(missing_ok=True)
        if self._new_keys_path.exists():
            if self._new_database_path.exists():
                self._set_aside()
                files.move(self._new_database_path, self.database_path)
            files.move(self._new_keys_path, self._keys_path)
        self._new_database_path.unlink(missing_ok=True)
        files.sweep(self.path)
        files.sweep(self.backups.path)

    def keys(self) -> KeyFile:
        if not self.holds_vault():
            raise self._missing()
        if self._new_keys_path.exists():
            with self.changing("finish making or restoring the vault"):
                self.tidy()
        if not self._keys_path.exists():
            raise VaultDamaged(f"The vault's key file, {self._keys_path.name}, is missing.")
        return self._read_keys(self._keys_path)

    def keys_for(self, key: bytes) -> KeyFile:
        """The key file, unless another process has since given the vault another data key."""
        keys = self.keys()
        half_changed = self._next_keys_path.exists() and not opens(self.database_path, key)
        if half_changed or not keys.holds(key):
            raise VaultLocked(KEY_CHANGED)
        return keys

    def unwrap(self, slot: Slot, secret: str) -> bytes:
        """Return the data key, first finishing or undoing a key change that was interrupted."""
        keys = self.keys()
        if not self._next_keys_path.exists():
            return keys.unwrap(slot, secret)
        with self.changing("finish changing the vault's key"):
            waiting = list(filter(Path.exists, (self._next_keys_path, self._keys_path)))
            tried = []
            for path in waiting:
                with suppress(WrongSecret):
                    tried.append(key := self._read_keys(path).unwrap(slot, secret))
                    if self._settle(key):
                        return key
            key = self.keys().unwrap(slot, secret)
            if len(tried) == len(waiting):
                inspection.verify(self.database_path, key)  # no key opens it, so this says why
            raise WrongSecret(
                "A change of the vault's key was interrupted. Use your passphrase, or the new "
                "recovery code."
            )

    def verify(self, key: bytes) -> None:
        """Read every page, and raise VaultDamaged if one is bad."""
        with self._reading(key, "read the vault"):
            inspection.verify(self.database_path, key)

    def open(self, key: bytes) -> Database:
        with self._reading(key, "open the vault"):
            database = inspection.opened(self.database_path, key)
        try:
            if migrations.format_of(database) < migrations.current_format():
                self._upgrade(database, key)
        except BaseException:
            database.close()
            raise
        database.on_unreadable = self.keys_for
        return database

    def change_keys(self, key: bytes, change: Callable[[KeyFile], KeyFile]) -> None:
        with self.changing("write the key file"):
            keys = self.keys_for(key)
            self._settle(key)
            files.write_private(self._keys_path, change(keys).serialised())

    def rotate(self, database: Database, passphrase: str, recovery_code: str) -> None:
        """Encrypt the database under a new data key. Both key files stay until one is proven."""
        key = new_data_key()
        with self.changing("change the vault's key"):
            vault_id = self.keys_for(database.key).vault_id
            inspection.verify(self.database_path, database.key)
            keys = KeyFile.new(key, passphrase, recovery_code, vault_id)
            files.write_private(self._next_keys_path, keys.serialised())
            try:
                database.rekey(key)
            finally:
                self._settle(database.key)

    def set_aside_vaults(self) -> list[Path]:
        return sorted(self.path.glob(f"{_ASIDE}[0-9]*Z"))

    def destroy(self) -> None:
        """Remove the files that AUM made here, and no others."""
        with self.changing("delete the vault"):
            self.backups.remove()
            for aside in self.set_aside_vaults():
                Folder(aside).destroy()
            if self.database_path.exists():
                files.move(self.database_path, self._deleted_path)
            else:
                self._deleted_path.touch(0o600)
            self.tidy()
        with suppress(OSError):
            Path(self._lock.lock_file).unlink(missing_ok=True)
            self.path.rmdir()

    def _missing(self) -> VaultMissing:
        return VaultMissing(f"There is no vault in {self.path}. Make one with `aum init`.")

    @contextmanager
    def _reading(self, key: bytes, doing: str) -> Iterator[None]:
        """A database that another process has just given a new key looks damaged, and is not."""
        with explaining_os_errors(doing):
            try:
                yield
            except VaultDamaged:
                self.keys_for(key)
                raise

    def _own_files(self) -> list[Path]:
        journal = self.path / f"{self.database_path.name}-journal"
        return [self.database_path, journal, self._next_keys_path, self._keys_path]

    def _read_keys(self, path: Path) -> KeyFile:
        with explaining_os_errors(f"read {path}"):
            return KeyFile.parse(path.read_bytes())

    def _settle(self, key: bytes) -> bool:
        """If the database opens with `key`, keep only the key file that holds it."""
        if not opens(self.database_path, key):
            return False
        if self._next_keys_path.exists() and self._read_keys(self._next_keys_path).holds(key):
            files.move(self._next_keys_path, self._keys_path)
        self._next_keys_path.unlink(missing_ok=True)
        return True

    def _upgrade(self, database: Database, key: bytes) -> None:
        with self.changing("back the vault up before upgrading it"):
            if migrations.format_of(database) < (current := migrations.current_format()):
                self.backups.make(database, self.keys(), key, f"before-format-{current}")
                migrations.migrate(database)

    def _set_aside(self) -> None:
        """The subfolder has one name until it is complete, so that this can be resumed."""
        aside = Folder(self.path / f"{_ASIDE}unfinished")
        moves = [(path, aside.path) for path in self._own_files() if path.exists()]
        moves += [(backup.path, aside.backups.path) for backup in self.backups.all()]
        for path, folder in moves:
            aside.path.mkdir(mode=0o700, exist_ok=True)
            folder.mkdir(mode=0o700, exist_ok=True)
            files.move(path, folder / path.name)
        if aside.path.exists():
            files.move(aside.path, self.path / f"{_ASIDE}{datetime.now(UTC):%Y%m%dT%H%M%S%fZ}")
