"""The stores of one open database."""

from aum_core.vault.database import Database
from aum_core.vault.desk_store import DeskStore
from aum_core.vault.destination_store import DestinationStore
from aum_core.vault.log_reader import LogReader
from aum_core.vault.log_store import LogStore
from aum_core.vault.profile_store import ProfileStore
from aum_core.vault.settings_store import SettingsStore


class Stores:
    def __init__(self, database: Database) -> None:
        self.profile = ProfileStore(database)
        self.destinations = DestinationStore(database)
        self.settings = SettingsStore(database)
        self.log = LogStore(database)
        self.entries = LogReader(database)
        self.desk = DeskStore(database)
        self.transaction = database.transaction
