"""From signing in to Dovecot in the window to accepted voices, for 5,000 messages and 50,000."""

import multiprocessing
import os
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from aum_core.services.access import Access
from tests.benchmarks.figures import Figure
from tests.benchmarks.vaults import example_vault
from tests.support import voices
from tests.support.dovecot import PASSWORD, dovecot
from tests.support.people import PASSPHRASE

SIZES = (5_000, 50_000)
_PATIENCE_MS = 1_200_000


def _in_the_window(home: Path, server: str, authority: Path) -> tuple[float, float]:
    """Seconds and peak megabytes. It runs in a process of its own, whose memory is AUM's alone."""
    os.environ.update(QT_QPA_PLATFORM="offscreen", SSL_CERT_FILE=str(authority))
    os.environ["XDG_CONFIG_HOME"] = str(home.parent / "settings")
    from PySide6.QtWidgets import QApplication
    from pytestqt.qt_compat import qt_api
    from pytestqt.qtbot import QtBot

    from tests.support import driver

    _application = QApplication([])
    qt_api.set_qt_api("pyside6")
    driver.PATIENCE_MS = _PATIENCE_MS
    ui = driver.Driver(QtBot(None), Access(home))
    ui.unlock()
    ui.voices()
    ui.click("Learn from my writing…")
    ui.click("Connect a mailbox…")
    ui.type("Email address", voices.ME)
    ui.type("IMAP server", server)
    ui.type("App password", PASSWORD)
    start = time.perf_counter()
    ui.click("Sign in")
    ui.click("Accept all")
    seconds = time.perf_counter() - start
    ui.close()
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


def measure() -> list[Figure]:
    figures, costs = [], []
    for size in SIZES:
        with dovecot() as server, example_vault() as access:
            server.add(voices.write_large(server.root / "sent.mbox", size))
            flags = server.flags()
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                arguments = (access.home, server.mailbox.server, server.authority)
                costs.append(pool.submit(_in_the_window, *arguments).result())
            with access.unlock(PASSPHRASE) as session:
                kept, people = session.library.count(), len(session.people.all())
                cards = sum(bool(card.reviewed_at) for card in session.cards.all())
            result = "{:.0f} s, {:.0f} MB".format(*costs[-1]) + f", {people} people, {cards} cards"
            whole = kept == size and cards > 0 and server.flags() == flags
            figures.append(Figure(f"{size:,} messages", result, "all kept, no flag changed", whole))
    for work, small, large in zip(("time", "memory"), *costs, strict=True):
        ratio, most = large / small, SIZES[1] // SIZES[0]
        figures.append(Figure(work, f"{ratio:.1f}×", f"at most {most}×", ratio <= most))
    return figures
