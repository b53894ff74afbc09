"""Forgetting a field in 10,000 log entries beside 1,000."""

import shutil
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from aum_core.domain.destinations import Destination, Kind
from aum_core.services.access import Access
from aum_core.vault.log import indexes
from tests.benchmarks import long_log
from tests.benchmarks.figures import Figure, in_turn
from tests.benchmarks.vaults import example_vault
from tests.support.people import PASSPHRASE
from tests.support.servers import ChatServer

SIZES = (1_000, 10_000)
MOST_RATIO = 12
_FIELD = "sentence_style"
_ROUNDS = 5


def forget_in_a_copy(vault: Access) -> float:
    """Return the CPU seconds, with the new backup and its check."""
    with TemporaryDirectory() as folder:
        copy = Access(shutil.copytree(vault.home, Path(folder, "vault")), vault.models)
        with copy.unlock(PASSPHRASE) as session:
            start = time.process_time()
            session.forgetting.forget(_FIELD)
            return time.process_time() - start


def quote_in_every_draft(vault: Access) -> None:
    with vault.unlock(PASSPHRASE) as session:
        database, answer = session._database, session.profile.load().answers[_FIELD]
        with database.transaction(), indexes.rebuilding(database):
            database.query("UPDATE disclosure_texts SET draft = draft || ' ' || ?", (answer,))


def compare(case: str, vaults: Sequence[Access]) -> Figure:
    rivals = {str(vault.home): lambda _, v=vault: forget_in_a_copy(v) for vault in vaults}
    small, large = in_turn(rivals, _ROUNDS).values()
    result = f"{large / small:.1f}× ({large:.2f} and {small:.2f} CPU seconds)"
    return Figure(case, result, f"at most {MOST_RATIO}×", large / small <= MOST_RATIO)


def measure() -> list[Figure]:
    with ChatServer() as server:
        writers = (server.destination(), Destination("Clipboard", Kind.CLIPBOARD))
    with example_vault(*writers) as small, example_vault(*writers) as large:
        for vault, size in zip((small, large), SIZES, strict=True):
            with vault.unlock(PASSPHRASE) as session:
                long_log.fill(session, size)
        carried = compare("every request carried it", (small, large))
        for vault in (small, large):
            quote_in_every_draft(vault)
        return [carried, compare("and every draft quotes it", (small, large))]
