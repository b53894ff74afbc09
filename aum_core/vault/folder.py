"""A vault on disk: making one, opening it, and changing which secrets open it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from aum_core import files
from aum_core.domain.errors import VaultDamaged, VaultError, VaultExists, VaultMissing
from aum_core.vault import migrations
from aum_core.vault.database import Database
from aum_core.vault.keys import KeyFile, new_data_key


@contextmanager
def explaining_os_errors(doing: str) -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise VaultError("Another AUM is changing the vault. Try again in a moment.") from None
    except OSError as error:
        raise VaultError(f"Could not {doing}: {error.strerror or error}.") from error


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.database_path = path / "vault.db"
        self.keys_path = path / "keys.json"
        # A new database waits under this name until its key file is in place.
        self._unfinished_path = path / "vault.db.new"

    def holds_vault(self) -> bool:
        """True for half a vault too, which must be repaired and never written over."""
        with explaining_os_errors(f"look into {self.path}"):
            return self.database_path.exists() or (
                self.keys_path.exists() and not self._unfinished_path.exists()
            )

    def create(self, passphrase: str, recovery_code: str) -> bytes:
        """Make an empty vault and return its data key."""
        key = new_data_key()
        with self.installing(KeyFile.new(key, passphrase, recovery_code)) as path:
            database = Database(path, key)
            try:
                migrations.migrate(database)
            finally:
                database.close()
        return key

    @contextmanager
    def installing(self, keys: KeyFile) -> Iterator[Path]:
        """Yield an empty file to fill. If the block succeeds, it is this folder's database."""
        with explaining_os_errors(f"make a vault in {self.path}"):
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self._exclusive():
                if self.holds_vault():
                    raise VaultExists(f"{self.path} already holds a vault. It was not touched.")
                self.path.chmod(0o700)
                self.keys_path.unlink(missing_ok=True)
                for leftover in self.path.glob(f"{self._unfinished_path.name}*"):
                    leftover.unlink()
                files.create_private(self._unfinished_path)
                yield self._unfinished_path
                files.write_private(self.keys_path, keys.serialised())
                files.move(self._unfinished_path, self.database_path)

    def keys(self) -> KeyFile:
        if not self.holds_vault():
            raise VaultMissing(f"There is no vault in {self.path}. Make one with `aum init`.")
        if not self.keys_path.exists():
            raise VaultDamaged(f"The vault's key file, {self.keys_path}, is missing.")
        with explaining_os_errors(f"read {self.keys_path}"):
            return KeyFile.parse(self.keys_path.read_bytes())

    def change_keys(self, change: Callable[[KeyFile], KeyFile]) -> None:
        with explaining_os_errors("write the key file"), self._exclusive():
            files.write_private(self.keys_path, change(self.keys()).serialised())

    def open(self, key: bytes) -> Database:
        if not self.database_path.exists():
            raise VaultDamaged(f"The vault's database, {self.database_path}, is missing.")
        database = Database(self.database_path, key)
        try:
            found = migrations.format_of(database)
            if found == 0:
                raise VaultDamaged("The vault's database file is empty.")
            if found < migrations.current_format():
                migrations.migrate(database)
        except BaseException:
            database.close()
            raise
        return database

    def _exclusive(self) -> FileLock:
        return FileLock(self.path / "keys.lock", timeout=30, mode=0o600)
