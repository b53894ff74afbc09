"""From a request to a draft: prepare, approve, send."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from aum_core.domain import limits
from aum_core.domain.disclosures import Disclosure
from aum_core.domain.outbound import Approval, Brief, DraftUpdate, Outbound, Preview
from aum_core.domain.settings import Mode, Selector
from aum_core.domain.tasks import TaskType
from aum_core.domain.text import checked_text
from aum_core.domain.upkeep import Desk
from aum_core.domain.work import Cancellation, ignore
from aum_core.gate import Gate
from aum_core.services.models import Models
from aum_core.vault.stores import Stores

if TYPE_CHECKING:
    from aum_core.services._field_vectors import FieldVectors


class DraftingService:
    def __init__(self, stores: Stores, gate: Gate, models: Models) -> None:
        self._stores = stores
        self._gate = gate
        self._models = models
        self._vectors: FieldVectors | None = None

    def warm_up(self) -> None:
        """Load what the first preview needs. Raises ModelMissing if there is no embedder."""
        self._field_vectors().of(self._stores.profile.load().filled)

    def prepare(self, brief: Brief) -> Preview:
        """Work out what would be sent. Opens no connection; the same inputs give the same body."""
        # Imported late, to keep numpy off the start-up path.
        from aum_core.compose.payload import Context
        from aum_core.compose.preview import compose

        request = checked_text(brief.request, "The request", limits.REQUEST_CHARS)
        with self._stores.transaction(write=False):
            destination = self._stores.destinations.get(brief.destination)
            settings = replace(self._stores.settings.load(), **_overrides(brief))
            profile = self._stores.profile.load()
            exposure = self._stores.log.exposure(destination.recipient)
        reading = self._models._reader().read(request)
        task = TaskType(brief.task or reading.route.task)
        vectors = self._field_vectors().of(profile.filled)
        context = Context(profile, destination, exposure, settings, task, reading.vector, vectors)
        return compose(replace(brief, request=request), context, reading.route)

    def approve(self, outbound: Outbound, digest: str) -> Approval:
        """Call only when the user has seen the preview with this digest, and said yes."""
        return self._gate.approve(outbound, digest)

    def send(
        self,
        approval: Approval,
        on_update: Callable[[DraftUpdate], None] = ignore,
        cancellation: Cancellation | None = None,
        clipboard: Callable[[str], None] | None = None,
    ) -> Disclosure:
        """Log the request, send it once, and return the log entry when the writer has finished.

        A writer's failure is not raised: it is the entry's outcome and note, beside any partial
        draft. ApprovalVoid and VaultError mean that nothing was logged and nothing was sent.
        `clipboard` receives the body if the destination is the clipboard.
        """
        return self._gate.send(approval, on_update, cancellation or Cancellation(), clipboard)

    def desk(self) -> Desk:
        return self._stores.desk.load()

    def keep_desk(self, desk: Desk) -> None:
        self._stores.desk.save(desk)

    def _field_vectors(self) -> "FieldVectors":
        if self._vectors is None:
            from aum_core.services._field_vectors import FieldVectors

            self._vectors = FieldVectors(self._stores.profile, self._models._reader().embedder)
        return self._vectors


def _overrides(brief: Brief) -> dict[str, Any]:
    chosen = {
        "k": brief.k,
        "mode": brief.mode and Mode(brief.mode),
        "selector": brief.selector and Selector(brief.selector),
    }
    return {name: value for name, value in chosen.items() if value is not None}
