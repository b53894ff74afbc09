"""Forgetting a field that nearly every request carried, in 10,000 log entries beside 1,000."""

import shutil
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from aum_core.domain.destinations import Destination, Kind
from aum_core.services.access import Access
from tests.benchmarks import long_log
from tests.benchmarks.figures import Figure
from tests.benchmarks.vaults import example_vault
from tests.support.people import PASSPHRASE
from tests.support.servers import ChatServer

SIZES = (1_000, 10_000)
MOST_RATIO = 12
_FIELD = "sentence_style"
_ROUNDS = 3


def forget_in_a_copy(vault: Access) -> tuple[float, int]:
    """Return the CPU seconds, backups included, and how many entries held the field."""
    with TemporaryDirectory() as folder:
        copy = Access(shutil.copytree(vault.home, Path(folder, "vault")), vault.models)
        with copy.unlock(PASSPHRASE) as session:
            start = time.process_time()
            entries = session.forgetting.forget(_FIELD).entries
            return time.process_time() - start, entries


def measure() -> list[Figure]:
    with ChatServer() as server:
        writers = (server.destination(), Destination("Clipboard", Kind.CLIPBOARD))
    with example_vault(*writers) as small, example_vault(*writers) as large:
        for access, size in zip((small, large), SIZES, strict=True):
            with access.unlock(PASSPHRASE) as session:
                long_log.fill(session, size)
        rounds = [(forget_in_a_copy(small), forget_in_a_copy(large)) for _ in range(_ROUNDS)]
    figures, times = [], []
    for size, runs in zip(SIZES, zip(*rounds, strict=True), strict=True):
        times.append(median(seconds for seconds, _ in runs))
        result = f"{times[-1]:.2f} CPU seconds; {runs[0][1]:,} entries held it"
        figures.append(Figure(f"{size:,} entries", result))
    ratio = times[1] / times[0]
    target = f"at most {MOST_RATIO}×"
    return [*figures, Figure("ten times the log", f"{ratio:.1f}×", target, ratio <= MOST_RATIO)]
