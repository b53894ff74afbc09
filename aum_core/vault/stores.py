"""The stores of one open database."""

from aum_core.vault.audience_store import AudienceStore
from aum_core.vault.database import Database
from aum_core.vault.desk_store import DeskStore
from aum_core.vault.destination_store import DestinationStore
from aum_core.vault.learning_store import LearningStore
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
        self.audiences = AudienceStore(database)
        self.learning = LearningStore(database)
        self.transaction = database.transaction
