"""A library of 20,000 messages: what importing it costs, and a preview beside one with 20."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import fmean
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

from aum_core.services.access import Access
from aum_core.services.session import Session
from tests.benchmarks.figures import Figure, in_turn, ms, timed
from tests.benchmarks.vaults import example_vault
from tests.support import voices
from tests.support.people import PASSPHRASE, prepare
from tests.support.servers import ChatServer

SIZES = (20, 2_000, 20_000)
MOST_RATIO = 1.2
MOST_MEGABYTES = 500
_ROUNDS = 21
_NAMES = [name.split()[0] for name in voices.EVERYONE if not name.startswith("Tom")]


def imported(access: Access, mailbox: Path) -> tuple[float, float]:
    """The seconds and the peak megabytes of the real command."""
    secret = mailbox.with_suffix(".secret")
    secret.write_text(PASSPHRASE)
    environment = os.environ | {"AUM_HOME": str(access.home), "AUM_PASSPHRASE_FILE": str(secret)}
    command = [sys.executable, "-m", "aum_app", "learn", str(mailbox), "--accept", "--keep"]
    start = time.perf_counter()
    process = subprocess.Popen(command, env=environment, stdout=DEVNULL, stderr=DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"The import of {mailbox.name} failed.")
    unit = 1 if sys.platform == "darwin" else 1024
    return time.perf_counter() - start, usage.ru_maxrss * unit / 1e6


def previews(session: Session, writer: str, number: int) -> float:
    """No request comes twice, so that nothing about it is remembered."""
    requests = (f"tell {name} that the {number + 2} bowls will be ready soon" for name in _NAMES)
    return fmean(timed(prepare, session, request, writer) for request in requests)


def measure() -> list[Figure]:
    with ExitStack() as stack:
        server, folder = map(stack.enter_context, (ChatServer(), TemporaryDirectory()))
        writers = (server.destination(), server.destination(name="Here", local=True))
        sessions, costs = {}, {}
        for size in SIZES:
            access = stack.enter_context(example_vault(*writers))
            costs[size] = imported(access, voices.write_large(Path(folder, f"{size}.mbox"), size))
            sessions[size] = stack.enter_context(access.unlock(PASSPHRASE))
            if sessions[size].library.count() != size:
                raise SystemExit(f"Only {sessions[size].library.count()} of {size} were kept.")
        (tenth, _), (seconds, megabytes) = costs[SIZES[1]], costs[SIZES[2]]
        figures = [
            Figure(
                f"importing {SIZES[2]:,} messages",
                f"{seconds:.0f} s ({seconds / tenth:.1f}× a tenth as many), {megabytes:.0f} MB",
                f"under {MOST_MEGABYTES} MB",
                megabytes < MOST_MEGABYTES,
            )
        ]
        for writer, kind in (("Server", "remote"), ("Here", "local")):
            rivals = {str(n): partial(previews, sessions[n], writer) for n in (SIZES[0], SIZES[2])}
            small, large = in_turn(rivals, _ROUNDS).values()
            figures.append(
                Figure(
                    f"a {kind} writer's preview with {SIZES[2]:,} messages, against {SIZES[0]}",
                    f"{large / small:.2f}× ({ms(large)}, {ms(small)})",
                    f"at most {MOST_RATIO}×",
                    large / small <= MOST_RATIO,
                )
            )
        return figures
