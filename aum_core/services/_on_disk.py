"""The base of the services that need a vault's folder, which the example does not have."""

from aum_core.domain.errors import InvalidInput
from aum_core.vault.database import Database
from aum_core.vault.folder import Folder


class OnDisk:
    def __init__(self, folder: Folder | None, database: Database) -> None:
        self._folder_if_any = folder
        self._database = database

    @property
    def _folder(self) -> Folder:
        """Also refuses once the session is locked."""
        self._database.query("SELECT 1")
        if self._folder_if_any is None:
            raise InvalidInput("The example is never saved, so it has no keys and no backups.")
        return self._folder_if_any
