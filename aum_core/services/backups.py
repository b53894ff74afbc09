"""Backups of an open vault. To restore one, see `Access.restore`."""

from pathlib import Path

from aum_core.domain.errors import InvalidInput, VaultError
from aum_core.domain.upkeep import Backup
from aum_core.services._on_disk import OnDisk
from aum_core.vault import backup_file, inspection
from aum_core.vault.backups import SUFFIX
from aum_core.vault.folder import explaining_os_errors

__all__ = ["SUFFIX", "BackupService"]


class BackupService(OnDisk):
    def save(self, path: Path) -> None:
        """Write one encrypted, verified file. It replaces nothing but a backup of this vault."""
        folder, key = self._folder, self._database.key
        keys = folder.keys_for(key)
        with explaining_os_errors(f"write {path}"):
            if path.exists() and path.stat().st_size and _vault_id_of(path) != keys.vault_id:
                raise InvalidInput(f"{path} exists and is no backup of this vault, so it stays.")
            if path.exists() and not path.is_file():
                raise InvalidInput(f"{path} is not a file.")
            backup_file.write(path.resolve(), self._database, keys, key)

    def automatic(self) -> list[Backup]:
        """Newest first."""
        return self._folder.backups.all(self._folder.keys())

    def verify(self) -> None:
        """Read every page of the vault, and raise VaultDamaged if one is bad."""
        with explaining_os_errors("read the vault"):
            inspection.verify(self._folder.database_path, self._database.key)


def _vault_id_of(path: Path) -> str | None:
    try:
        return backup_file.keys_of(path).vault_id
    except VaultError:
        return None
