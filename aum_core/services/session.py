"""An unlocked vault, as the services that work on it."""

from contextlib import suppress
from typing import Self

from aum_core import diagnostics
from aum_core.domain.changes import Change
from aum_core.domain.errors import VaultError
from aum_core.gate import Gate
from aum_core.services.assistants import AssistantService
from aum_core.services.audiences import AudienceService
from aum_core.services.backups import BackupService
from aum_core.services.cards import CardService
from aum_core.services.coaching import CoachingService
from aum_core.services.destinations import DestinationService
from aum_core.services.disclosures import DisclosureService
from aum_core.services.drafting import Composition, DraftingService, PreviewOrigin
from aum_core.services.edited_messages import EditedMessageService
from aum_core.services.first_run import FirstRunService
from aum_core.services.forgetting import ForgettingService
from aum_core.services.keys import KeyService
from aum_core.services.learning import LearningService
from aum_core.services.library import LibraryService
from aum_core.services.mailboxes import MailboxService
from aum_core.services.models import Models
from aum_core.services.people import PeopleService
from aum_core.services.profile import ProfileService
from aum_core.services.saved_work import SavedWorkService
from aum_core.services.settings import SettingsService
from aum_core.services.transfer import TransferService
from aum_core.services.trials import TrialService
from aum_core.vault import upkeep
from aum_core.vault.changes import ChangeWatch
from aum_core.vault.database import Database
from aum_core.vault.folder import Folder
from aum_core.vault.stores import Stores


class Session:
    """An unlocked vault. Its attributes are the services, and closing it locks the vault."""

    def __init__(self, database: Database, folder: Folder | None, models: Models) -> None:
        stores = Stores(database)
        self._database = database
        self._folder = folder
        self._gate = Gate(stores)
        self._watch = ChangeWatch(database)
        self.is_example = folder is None
        self.models = models
        self.profile = ProfileService(stores, models)
        self.transfer = TransferService(stores, self.profile, folder.path if folder else None)
        self.destinations = DestinationService(stores, self._gate, models)
        self.assistants = AssistantService(stores, self.destinations)
        self.drafting = DraftingService(stores, self._gate, models)
        self.disclosures = DisclosureService(stores)
        self.settings = SettingsService(stores.settings)
        self.saved_work = SavedWorkService(stores.saved_work)
        self.desk = self.saved_work
        """Another name for `saved_work`, kept for the programs that use it."""
        self.cards = CardService(stores, models)
        self.people = PeopleService(stores, self.cards)
        self.audiences = AudienceService(stores, self.cards)
        self.first_run = FirstRunService(stores, self.profile)
        self.learning = LearningService(stores, self.profile, models)
        self.library = LibraryService(stores, self.learning, self.cards)
        self.mailboxes = MailboxService(stores, self.library)
        self.coaching = CoachingService(stores, self.profile, models)
        self.edited_messages = EditedMessageService(stores)
        self.trials = TrialService(stores, self.drafting)
        self.keys = KeyService(folder, database)
        self.backups = BackupService(folder, database)
        self.forgetting = ForgettingService(folder, database, stores, self._gate)
        # A vault on a full or read-only disk must still open.
        with suppress(VaultError):
            self.disclosures.expire()

    def compose(self, origin: PreviewOrigin = PreviewOrigin.PROGRAM) -> Composition:
        """Start a piece of writing, with an empty request and no writer."""
        return Composition(self.drafting, origin)

    def take_changes(self) -> Change:
        """What has changed in the vault since this was last asked. At first, everything."""
        return self._watch.take()

    def version(self) -> int:
        """A number that changes whenever another program changes the vault."""
        return self._database.outside_version()

    def close(self) -> None:
        """Lock: void approvals, stop sends and log how they ended, end the local writer."""
        self._gate.close()
        self.drafting._close()
        try:
            if self._folder and not self._database.closed:
                diagnostics.note(diagnostics.Event.LOCKED)
                upkeep.on_closing(self._folder, self._database)
        finally:
            self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
