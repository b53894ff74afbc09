"""The stores of one open database."""

from aum_core.vault.audience_store import AudienceStore
from aum_core.vault.card_store import CardStore
from aum_core.vault.correction_store import CorrectionStore
from aum_core.vault.database import Database
from aum_core.vault.destination_store import DestinationStore
from aum_core.vault.learning_store import LearningStore
from aum_core.vault.library_store import LibraryStore
from aum_core.vault.log.store import LogStore
from aum_core.vault.log.totals import TotalsStore
from aum_core.vault.mailbox_store import MailboxStore
from aum_core.vault.people_store import PeopleStore
from aum_core.vault.profile_store import ProfileStore
from aum_core.vault.provider_store import ProviderStore
from aum_core.vault.rereading import Rereader
from aum_core.vault.saved_work_store import SavedWorkStore
from aum_core.vault.settings_store import SettingsStore


class Stores:
    """One store for each kind of record, and the transaction that can span them."""

    def __init__(self, database: Database) -> None:
        self.profile = ProfileStore(database)
        self.providers = ProviderStore(database)
        self.destinations = DestinationStore(database, self.providers)
        self.settings = SettingsStore(database)
        self.totals = TotalsStore(database)
        self.log = LogStore(database, self.totals)
        self.saved_work = SavedWorkStore(database)
        self.audiences = AudienceStore(database)
        self.people = PeopleStore(database)
        self.library = LibraryStore(database, self.people)
        self.mailboxes = MailboxStore(database)
        self.cards = CardStore(database)
        self.corrections = CorrectionStore(database, self.cards)
        self.learning = LearningStore(database)
        self.rereader = Rereader(database)
        self.transaction = database.transaction
