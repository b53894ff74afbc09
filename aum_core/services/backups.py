"""Backups of an open vault. To restore one, see `Access.restore`."""

import os
from pathlib import Path

from aum_core.domain.errors import InvalidInput, VaultError
from aum_core.domain.upkeep import Backup
from aum_core.services._on_disk import OnDisk
from aum_core.vault import backup_file
from aum_core.vault.backups import SUFFIX
from aum_core.vault.folder import explaining_os_errors

__all__ = ["SUFFIX", "BackupService"]


class BackupService(OnDisk):
    """Saves a backup, lists the automatic ones, and checks the vault."""

    def save(self, path: Path) -> None:
        """Write one encrypted, verified file. It replaces nothing but a backup of this vault."""
        folder, key = self._folder, self._database.key
        keys = folder.keys_for(key)
        with explaining_os_errors(f"write {path}"):
            target = Path(os.path.realpath(path))
            if target.parent in (folder.path.resolve(), folder.backups.path.resolve()):
                raise InvalidInput("Keep a backup outside the vault's folder, away from the vault.")
            if target.exists() and not target.is_file():
                raise InvalidInput(f"{path} is not a file.")
            if target.exists() and target.stat().st_size and _vault_id_of(target) != keys.vault_id:
                raise InvalidInput(f"{path} exists and is no backup of this vault, so it stays.")
            backup_file.write(target, self._database, keys, key)

    def automatic(self) -> list[Backup]:
        """Newest first."""
        return self._folder.backups.all(self._folder.keys())

    def verify(self) -> None:
        """Read every page of the vault, and raise VaultDamaged if one is bad."""
        self._folder.verify(self._database.key)


def _vault_id_of(path: Path) -> str | None:
    try:
        return backup_file.keys_of(path).vault_id
    except VaultError:
        return None
