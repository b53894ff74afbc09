"""The automatic backups in a vault's folder."""

from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from aum_core import files
from aum_core.domain.errors import VaultDamaged, VaultError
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
        now = datetime.now(UTC)
        # A backup from when the clock ran ahead must not put off all others until that day.
        newest = next((b for b in self.all(keys, DAILY) if b.made <= now), None)
        if newest and (newest.made > changed or now - newest.made < _LEAST_GAP):
            return
        made = self.make(database, keys, key)
        last_of: dict[date, Backup] = {}
        for backup in self.all(keys, DAILY):
            last = last_of.setdefault(backup.made.date(), backup)
            if backup.path not in (last.path, made):
                backup.path.unlink()
        past = [backup for backup in last_of.values() if backup.made.date() <= now.date()]
        if len(past) >= _DAYS_KEPT:
            # Those from before an upgrade go too, or deleted text would stay in them for good.
            for backup in self.all(keys):
                if backup.made < past[_DAYS_KEPT - 1].made:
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
            except VaultError:
                continue  # it opens with nothing, and is left for rotation to remove
            try:
                if theirs.holds(key) and theirs != backup_file.portable(keys):
                    backup_file.replace_keys(backup.path, keys)
            except VaultDamaged:
                backup.path.unlink()  # it restores nothing, but still holds the old secret's slot
            if not theirs.holds(key):
                self.renew(database, keys, key)
                return

    def outdated_keys(self, keys: KeyFile) -> list[KeyFile]:
        """The key files of the backups that `follow` has yet to bring up to date."""
        found = []
        for backup in self.all(keys):
            with suppress(VaultError, OSError):
                found.append(backup_file.keys_of(backup.path))
        return [theirs for theirs in found if theirs != backup_file.portable(keys)]

    def remove(self) -> None:
        """Any vault's. The folder stays if it holds files of the user's own."""
        for backup in self.all():
            backup.path.unlink()
        files.sweep(self.path)
        with suppress(OSError):
            self.path.rmdir()
