"""Reviewing the log, and what it adds up to for each provider."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from aum_core.domain.disclosures import BlindSpot, Disclosure, Exposure, LogFilter
from aum_core.exchange import log_file
from aum_core.vault.stores import Stores

CANNOT_RECALL = (
    "This deletes only your own copy, along with any follow-up that repeats it. "
    "What was sent cannot be recalled, and it still counts "
    "towards what the provider knows."
)
_EVERYTHING = LogFilter()
_USUAL_VERSIONS = 5


class DisclosureService:
    """Reads and searches the log, deletes its text, and gives each provider's total."""

    def __init__(self, stores: Stores) -> None:
        self._stores = stores

    def get(self, entry: int) -> Disclosure:
        return self._stores.log.get(entry)

    def page(
        self, where: LogFilter = _EVERYTHING, *, size: int = 100, before: int | None = None
    ) -> list[Disclosure]:
        """The newest matching entries, or with `before` those older than that entry."""
        with self._stores.transaction(write=False):
            return [self.get(entry) for entry in self._stores.log.ids(where, size, before)]

    def entries(self, where: LogFilter = _EVERYTHING) -> Iterator[Disclosure]:
        """Every matching entry, oldest first."""
        return map(self.get, reversed(self._stores.log.ids(where)))

    def conversation(self, entry: int) -> list[Disclosure]:
        """An entry, after the turns that it follows."""
        return self._stores.log.chain(entry)

    def recent_drafts(self, most: int = 20) -> list[Disclosure]:
        return [self.get(entry) for entry in self._stores.log.with_drafts(most)]

    def recent_conversations(self, most: int = 20) -> list[list[Disclosure]]:
        """Newest first, each from its opening request to its latest draft."""
        conversations: dict[int, list[Disclosure]] = {}
        for entry in self._stores.log.with_drafts(most * _USUAL_VERSIONS):
            if not any(turn.id == entry for turns in conversations.values() for turn in turns):
                conversations[entry] = self.conversation(entry)
            if len(conversations) == most:
                break
        return list(conversations.values())

    def as_json(self, where: LogFilter = _EVERYTHING) -> Iterator[str]:
        return log_file.as_json(self.entries(where))

    def as_csv(self, where: LogFilter = _EVERYTHING) -> Iterator[str]:
        return log_file.as_csv(self.entries(where))

    def destination_names(self) -> list[str]:
        """As the log has them, including those since renamed or removed."""
        return self._stores.log.destinations()

    def exposure(self, destination: str) -> Exposure:
        """What this writer's provider has been sent, through any of its writers."""
        return self._stores.totals.exposure(self._stores.destinations.get(destination).recipient)

    def exposures(self) -> dict[str, Exposure]:
        """By writer. A provider whose writers have all been removed goes by its own name."""
        with self._stores.transaction(write=False):
            recipients = {to.name: to.recipient for to in self._stores.destinations.all()}
            for recipient in self._stores.totals.recipients():
                if recipient not in recipients.values():
                    recipients[f"{recipient} (removed)"] = recipient
            return {name: self._stores.totals.exposure(to) for name, to in recipients.items()}

    def blind_spots(self, provider: str) -> list[BlindSpot]:
        """Why this provider, an `Exposure.recipient`, may have had more than its total says."""
        return self._stores.totals.blind_spots(provider)

    def erase(self, entry: int) -> None:
        """Delete the text of an entry, and of the follow-ups that repeat it. The counts stay."""
        self._stores.log.delete_text(self.get(entry).id)

    def keep_for(self, days: int) -> int:
        """Set the retention period (0 is for good), and return how many entries it erased."""
        with self._stores.transaction():
            self._stores.settings.change(retention_days=days)
            return self.expire()

    def expire(self) -> int:
        """Erase the text of entries older than the retention period."""
        days = self._stores.settings.load().retention_days
        if not days:
            return 0
        return self._stores.log.delete_text_before(datetime.now(UTC) - timedelta(days=days))
