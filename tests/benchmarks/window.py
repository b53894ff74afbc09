"""The real window's longest freezes, and its memory."""

import json
import subprocess
import sys
from statistics import median

from aum_core import bundled
from tests.benchmarks.figures import Figure, ms
from tests.benchmarks.mailbox import write_mailbox
from tests.benchmarks.screen import Screen, virtual_screen
from tests.benchmarks.vaults import example_vault
from tests.support.people import PASSPHRASE
from tests.support.servers import ChatServer

MOST_FREEZE_SECONDS = 0.05
MOST_MEGABYTES = 450
_RUNS = 3
_REPLY_TOKENS = 1_000
_MAILBOX_BYTES = 10_000_000


def one_run(screen: Screen) -> dict[str, float]:
    with ChatServer() as server, example_vault(server.destination()) as access:
        server.chunks = [f"word{'. ' if n % 12 == 0 else ' '}" for n in range(_REPLY_TOKENS)]
        model, mailbox = access.home.with_name("model.json"), access.home.with_name("mail.mbox")
        answers: dict[str, dict[str, str]] = {key: {} for key in bundled.tiers()}
        for name, spec in bundled.fields().items():
            answers[spec.tier.key][name] = spec.example
        model.write_text(json.dumps(answers))
        write_mailbox(mailbox, _MAILBOX_BYTES)
        output = subprocess.check_output(
            [sys.executable, "-m", "tests.benchmarks.window_user", model, mailbox],
            input=PASSPHRASE.encode(),
            env=screen.environment | {"AUM_HOME": str(access.home)},
            timeout=600,
        )
    found: dict[str, float] = json.loads(output)
    return found


def measure() -> list[Figure]:
    with virtual_screen() as screen:
        _warm_up, *runs = (one_run(screen) for _ in range(1 + _RUNS))
    megabytes = max(run.pop("megabytes") for run in runs)
    freezes = {step: [run[step] for run in runs] for step in runs[0]}
    return [
        *(
            Figure(
                f"longest freeze, {step}",
                f"{ms(median(times))} (worst of {_RUNS} runs {ms(max(times))})",
                f"at most {ms(MOST_FREEZE_SECONDS)}",
                median(times) <= MOST_FREEZE_SECONDS,
            )
            for step, times in freezes.items()
        ),
        Figure(
            "peak memory, unlocked, after all that and every page",
            f"{megabytes:.0f} MB",
            f"at most {MOST_MEGABYTES} MB",
            megabytes <= MOST_MEGABYTES,
        ),
    ]
