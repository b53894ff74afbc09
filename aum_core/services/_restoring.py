"""Putting a backup in a vault's place, without losing count of what has been sent since."""

from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from aum_core import files
from aum_core.domain.disclosures import Cause
from aum_core.domain.errors import VaultDamaged, VaultError, VaultTooNew, WrongSecret
from aum_core.domain.upkeep import Restored
from aum_core.services._repair import unwrap_backup
from aum_core.vault import backup_file, inspection, merging, migrations
from aum_core.vault.database import Database, opens
from aum_core.vault.folder import Folder, explaining_os_errors
from aum_core.vault.keys import KeyFile, Slot
from aum_core.vault.log.totals import TotalsStore

_COUNTED = (
    "What was sent after the backup still counts towards each provider's total, and the stricter "
    "of the two vaults' limits apply."
)
_NOT_COUNTED = (
    "AUM cannot know all that was sent after this backup was made, because {why}. A provider may "
    "have had more than its total says, and limits that you set since then may be missing."
)


def restore(
    folder: Folder, backup: Path, secret: str, set_aside: bool, ask_secret: Callable[[], str]
) -> Restored:
    with explaining_os_errors(f"read {backup}"):
        keys = backup_file.keys_of(backup)
    key = unwrap_backup(keys, secret)
    secrets = [secret]
    if set_aside and _needs_another_secret(folder, key, secret) and (other := ask_secret()):
        if not _present_key(folder, key, [other]):
            raise WrongSecret("That does not open the vault that is here. Nothing was changed.")
        secrets.insert(0, other)
    with folder.installing(keys, set_aside=set_aside) as path:
        backup_file.extract(backup, path)
        try:
            inspection.verify(path, key)
        except (VaultDamaged, VaultTooNew) as error:
            raise type(error)(f"{backup} was not restored. {error}") from error
        with closing(Database(path, key)) as restored:
            migrations.migrate(restored)
            why = _merge_present_vault(folder, restored, keys, secrets)
            if why:
                _merge_latest_backup(folder, restored, keys, secrets)
                TotalsStore(restored).add_blind_spot(Cause.RESTORE)
    return Restored(not why, _NOT_COUNTED.format(why=why) if why else _COUNTED)


def _needs_another_secret(folder: Folder, key: bytes, secret: str) -> bool:
    with suppress(VaultError):
        if folder.database_path.exists() and not folder.keys().holds(key):
            return not _present_key(folder, key, [secret])
    return False


def _present_key(folder: Folder, key: bytes, secrets: list[str]) -> bytes | None:
    """A backup has the vault's own data key, unless that has been changed since."""
    with suppress(VaultError):
        if opens(folder.database_path, key):
            return key
    for secret in secrets:
        for slot in (Slot.RECOVERY, Slot.PASSPHRASE):
            with suppress(VaultError):
                return folder.unwrap(slot, secret)
    return None


def _merge_present_vault(
    folder: Folder, restored: Database, keys: KeyFile, secrets: list[str]
) -> str:
    """Return why something may be left uncounted, or "" if nothing is.

    No fault in that vault may stop the restore, which is the remedy for such faults.
    """
    if not folder.database_path.exists():
        return "the vault that it came from is not here"
    with suppress(VaultError):
        if key := _present_key(folder, restored.key, secrets):
            related = key == restored.key or folder.keys().vault_id == keys.vault_id
            _merge_file(folder.database_path, key, restored, related)
            return "" if related else "the vault that was here is not the one that it came from"
    return "the vault that was here could not be read"


def _merge_latest_backup(
    folder: Folder, restored: Database, keys: KeyFile, secrets: list[str]
) -> None:
    """The newest automatic backup that opens may still know more than the restored one."""
    for backup in folder.backups.all():
        for secret in secrets:
            with suppress(VaultError), files.scratch(folder.database_path) as copy:
                theirs = backup_file.keys_of(backup.path)
                key = restored.key if theirs.holds(restored.key) else unwrap_backup(theirs, secret)
                backup_file.extract(backup.path, copy)
                _merge_file(copy, key, restored, theirs.vault_id == keys.vault_id)
                return


def _merge_file(path: Path, key: bytes, restored: Database, related: bool) -> None:
    """The file is only read: one of an earlier format is upgraded in a copy."""
    with closing(inspection.opened(path, key)) as database:
        if migrations.format_of(database) == migrations.current_format():
            merging.merge(database, restored, related=related)
            return
        with files.scratch(path) as copy:
            database.query("VACUUM INTO ?", (str(copy),))
            with closing(Database(copy, key)) as upgraded:
                migrations.migrate(upgraded)
                merging.merge(upgraded, restored, related=related)
