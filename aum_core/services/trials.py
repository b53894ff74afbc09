"""“Does it sound like me?”: drafts made in each mode, picked among blind."""

import random
from collections import Counter
from collections.abc import Mapping

from aum_core import bundled
from aum_core.domain.errors import InvalidInput, WriterError
from aum_core.domain.outbound import Approval, Brief
from aum_core.domain.settings import Mode
from aum_core.domain.trials import BlindDraft, Round, TrialResults
from aum_core.domain.work import Cancellation, OnProgress, Progress, ignore
from aum_core.services.drafting import DraftingService
from aum_core.vault.stores import Stores


class TrialService:
    """Runs the blind test: previews a round, sends it once approved, and counts the picks."""

    def __init__(self, stores: Stores, drafting: DraftingService) -> None:
        self._stores = stores
        self._drafting = drafting

    def prepare(self, destination: str) -> Round:
        """Three previews of one invented situation. Nothing is sent."""
        if self._stores.destinations.get(destination).kind.is_handed_text:
            raise InvalidInput("The test needs a writer that answers by itself, not the clipboard.")
        # Avoid situations that the user has answered: a writer could copy that sample.
        answered = {sample.request for sample in self._stores.profile.load().samples}
        played = Counter(situation for situation, _ in self._stores.learning.trials())
        situation = min(bundled.situations(), key=lambda s: (s.request in answered, played[s.id]))
        previews = {
            mode: self._drafting.prepare(
                Brief(situation.request, destination, situation.task, mode=mode, one_draft=True)
            )
            for mode in Mode
        }
        bodies = {preview.outbound.body for preview in previews.values()}
        if len(bodies) < len(previews):
            raise InvalidInput(
                "Add a sample and a few fields first: there is nothing to compare yet."
            )
        return Round(situation, previews)

    def run(
        self,
        approvals: Mapping[Mode, Approval],
        on_progress: OnProgress = ignore,
        cancellation: Cancellation | None = None,
    ) -> list[BlindDraft]:
        """Send each through the gate and return the drafts shuffled. Stops at a failure."""
        drafts: list[BlindDraft] = []
        for mode, approval in approvals.items():
            on_progress(Progress("Writing", len(drafts), len(approvals)))
            entry = self._drafting.send(approval, cancellation=cancellation)
            if not entry.outcome.succeeded:
                raise WriterError(entry.note)
            drafts.append(BlindDraft(entry.draft, mode))
        random.SystemRandom().shuffle(drafts)
        return drafts

    def record(self, played: Round, picked: BlindDraft) -> TrialResults:
        self._stores.learning.add_trial(played.situation.id, picked.mode)
        return self.results()

    def results(self) -> TrialResults:
        wins = Counter(winner for _, winner in self._stores.learning.trials())
        return TrialResults({mode: wins[mode] for mode in Mode})

    standing = results
    """Another name for `results`, kept for the programs that use it."""

    def start_again(self) -> None:
        self._stores.learning.clear_trials()
