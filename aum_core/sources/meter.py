"""Progress through the files, and the checks made at every step of it."""

from time import monotonic

from aum_core.domain.errors import LimitExceeded
from aum_core.domain.text import size_in_words
from aum_core.domain.work import Cancellation, OnProgress, Progress
from aum_core.sources import limits

_SECONDS_BETWEEN_REPORTS = 0.05


class Meter:
    """Reports progress, and stops the reading when it is cancelled or too large.

    Progress is in bytes on disk, so a file in a ZIP counts for its share of the ZIP's size.
    """

    def __init__(
        self, stage: str, total: int, on_progress: OnProgress, cancellation: Cancellation
    ) -> None:
        self._stage = stage
        self._total = total
        self._on_progress = on_progress
        self._cancellation = cancellation
        self._next_report = 0.0
        self._unpacked = 0
        self.done = 0.0

    def move_to(self, done: float) -> None:
        self._cancellation.check()
        self.done = max(self.done, done)
        if (now := monotonic()) >= self._next_report:
            self._next_report = now + _SECONDS_BETWEEN_REPORTS
            self._on_progress(Progress(self._stage, min(int(self.done), self._total), self._total))

    def check(self) -> None:
        self._cancellation.check()

    def admit(self, size: int) -> None:
        """Count what is about to be read, since ZIPs hold more than their size on disk."""
        self._unpacked += size
        refuse_past_total(self._unpacked)

    def finish(self) -> None:
        self._on_progress(Progress(self._stage, self._total, self._total))


def refuse_past_total(size: int) -> None:
    if size > limits.TOTAL_BYTES:
        raise LimitExceeded(
            f"These files hold more than the limit of {size_in_words(limits.TOTAL_BYTES)}. "
            "Choose fewer, or export only your sent mail."
        )
