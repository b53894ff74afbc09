"""Checking a vault that may not open, and finding a backup that does."""

import tempfile
from contextlib import suppress
from pathlib import Path

from aum_core.domain.errors import (
    VaultDamaged,
    VaultEmpty,
    VaultError,
    VaultTooNew,
    VaultTruncated,
    WrongSecret,
)
from aum_core.domain.upkeep import Backup, Condition, Diagnosis
from aum_core.vault import backup_file, inspection
from aum_core.vault.folder import Folder
from aum_core.vault.keys import KeyFile, Slot

_CONDITIONS: dict[type[VaultError], Condition] = {
    WrongSecret: Condition.WRONG_PASSPHRASE,
    VaultEmpty: Condition.EMPTY,
    VaultTruncated: Condition.TRUNCATED,
    VaultDamaged: Condition.DAMAGED,
    VaultTooNew: Condition.NEWER,
}


def diagnose(folder: Folder, slot: Slot, secret: str) -> Diagnosis:
    key = None
    try:
        key = folder.unwrap(slot, secret)
        folder.verify(key)
    except (WrongSecret, VaultDamaged, VaultTooNew) as error:
        condition = _CONDITIONS[type(error)]
        if condition is Condition.WRONG_PASSPHRASE:
            return Diagnosis(condition, str(error))
        return Diagnosis(condition, str(error), _last_good_backup(folder, key, secret))
    return Diagnosis(Condition.SOUND, "The vault is sound.", _last_good_backup(folder, key, secret))


def unwrap_backup(keys: KeyFile, secret: str) -> bytes:
    for slot in (Slot.RECOVERY, Slot.PASSPHRASE):
        with suppress(WrongSecret):
            return keys.unwrap(slot, secret)
    raise WrongSecret(
        "Wrong passphrase for this backup. It opens with the passphrase or the recovery code "
        "that the vault had when the backup was made."
    )


def _last_good_backup(folder: Folder, key: bytes | None, secret: str) -> Backup | None:
    for backup in folder.backups.all():
        # The copy is encrypted. It goes elsewhere because the vault's own disk may be at fault.
        with suppress(VaultError, OSError), tempfile.TemporaryDirectory() as scratch:
            keys, copy = backup_file.keys_of(backup.path), Path(scratch) / "vault.db"
            backup_file.extract(backup.path, copy)
            inspection.verify(copy, key if key and keys.holds(key) else unwrap_backup(keys, secret))
            return backup
    return None
