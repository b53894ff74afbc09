"""The automatic backups in a vault's folder."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from aum_core import files
from aum_core.domain.errors import VaultError
from aum_core.domain.upkeep import Backup
from aum_core.vault import backup_file
from aum_core.vault.database import Database
from aum_core.vault.keys import KeyFile

DAILY = "daily"
_DAYS_KEPT = 7
_LEAST_GAP = timedelta(hours=1)
_STAMP = "%Y%m%dT%H%M%S%fZ"
SUFFIX = ".aumbackup"


class Backups:
    """Files are named TIME_VAULT_KIND, so another vault's backups here are never touched.

    Every method that changes them expects the folder's lock to be held.
    """

    def __init__(self, path: Path) -> None:
        self.path = path

    def all(self, keys: KeyFile | None = None, kind: str = "*") -> list[Backup]:
        """Newest first. With no `keys`, those of any vault."""
        found = []
        for path in self.path.glob(f"*_{keys.vault_id[:8] if keys else '*'}_{kind}{SUFFIX}"):
            with suppress(ValueError):
                made = datetime.strptime(path.name.partition("_")[0], _STAMP).replace(tzinfo=UTC)
                found.append(Backup(path, made))
        return sorted(found, key=lambda backup: backup.made, reverse=True)

    def make(self, database: Database, keys: KeyFile, key: bytes, kind: str = DAILY) -> Path:
        self.path.mkdir(mode=0o700, exist_ok=True)
        files.sweep(self.path)
        target = self.path / f"{datetime.now(UTC):{_STAMP}}_{keys.vault_id[:8]}_{kind}{SUFFIX}"
        backup_file.write(target, database, keys, key)
        return target

    def rotate(self, database: Database, keys: KeyFile, key: bytes, changed: datetime) -> None:
        """At most one an hour. Keeps the last of each of the last seven days that have one."""
        newest = next(iter(self.all(keys, DAILY)), None)
        if newest and (newest.made > changed or abs(datetime.now(UTC) - newest.made) < _LEAST_GAP):
            return
        made = self.make(database, keys, key)
        days = set()
        for backup in self.all(keys, DAILY):
            repeated = backup.made.date() in days
            days.add(backup.made.date())
            if backup.path != made and (repeated or len(days) > _DAYS_KEPT):
                backup.path.unlink()

    def renew(self, database: Database, keys: KeyFile, key: bytes) -> None:
        """Replace them all by one of the vault as it is now."""
        older = self.all(keys)
        self.make(database, keys, key)
        for backup in older:
            backup.path.unlink()

    def follow(self, database: Database, keys: KeyFile, key: bytes) -> None:
        """Leave none that opens with a secret, or holds a data key, that the vault has given up."""
        for backup in self.all(keys):
            try:
                theirs = backup_file.keys_of(backup.path)
                if theirs.holds(key) and theirs != backup_file.portable(keys):
                    backup_file.replace_keys(backup.path, keys)
            except VaultError:
                continue  # a damaged backup is left for rotation to remove
            if not theirs.holds(key):
                self.renew(database, keys, key)
                return
