"""Keep an open vault's file and automatic backups in step with what it holds."""

from contextlib import suppress
from datetime import UTC, datetime

from aum_core.domain.errors import VaultError
from aum_core.vault import forgetting
from aum_core.vault.database import Database
from aum_core.vault.folder import Folder


def catch_up(folder: Folder, database: Database) -> None:
    """Finish what forgetting or a key change began. Does nothing if there is nothing to finish."""
    with folder.changing("bring the automatic backups up to date"):
        keys = folder.keys_for(database.key)
        folder.tidy()
        if forgetting.has_traces(database):
            # Deleted rows are zeroed, but moving rows between pages leaves copies behind.
            database.query("VACUUM")
            folder.backups.renew(database, keys, database.key)
            forgetting.traces_removed(database)
        folder.backups.follow(database, keys, database.key)


def on_closing(folder: Folder, database: Database) -> None:
    """Best effort: locking must succeed on a full or read-only disk too."""
    with suppress(VaultError), folder.changing("make an automatic backup"):
        catch_up(folder, database)
        tables = ("fields", "samples", "disclosures")
        if any(database.query(f"SELECT 1 FROM {table} LIMIT 1") for table in tables):
            changed = datetime.fromtimestamp(folder.database_path.stat().st_mtime, UTC)
            folder.backups.rotate(database, folder.keys(), database.key, changed)
