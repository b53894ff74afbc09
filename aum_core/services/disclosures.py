"""Reviewing the log, and what it adds up to for each recipient."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from aum_core.domain.disclosures import Disclosure, Exposure, LogFilter
from aum_core.exchange import log_file
from aum_core.vault.stores import Stores

CANNOT_RECALL = (
    "This deletes only your own copy, along with any follow-up that repeats it. "
    "What was sent cannot be recalled, and it still counts "
    "towards what the recipient knows."
)
_EVERYTHING = LogFilter()


class DisclosureService:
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

    def as_json(self, where: LogFilter = _EVERYTHING) -> Iterator[str]:
        return log_file.as_json(self.entries(where))

    def as_csv(self, where: LogFilter = _EVERYTHING) -> Iterator[str]:
        return log_file.as_csv(self.entries(where))

    def destination_names(self) -> list[str]:
        """As the log has them, including those since renamed or removed."""
        return self._stores.log.destinations()

    def exposure(self, destination: str) -> Exposure:
        """What this destination has been sent, together with all others on its host."""
        return self._stores.totals.exposure(self._stores.destinations.get(destination).recipient)

    def exposures(self) -> dict[str, Exposure]:
        """By destination name. A recipient that has no destination now goes by its own name."""
        with self._stores.transaction(write=False):
            recipients = {to.name: to.recipient for to in self._stores.destinations.all()}
            for recipient in self._stores.totals.recipients():
                if recipient not in recipients.values():
                    recipients[f"{recipient} (removed)"] = recipient
            return {name: self._stores.totals.exposure(to) for name, to in recipients.items()}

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
