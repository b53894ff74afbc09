"""From starting `aum` until its unlock screen is painted, beside an empty PySide6 window."""

import subprocess
import sys
import time
from pathlib import Path

from tests.benchmarks.figures import Figure, in_turn, ms
from tests.benchmarks.screen import Screen, virtual_screen
from tests.benchmarks.vaults import example_vault

MOST_RATIO = 1.7
_ROUNDS = 41
_POLL_SECONDS = 0.002
_EMPTY_WINDOW = """
from PySide6.QtWidgets import QApplication, QMainWindow
application = QApplication([])
window = QMainWindow()
window.resize(1140, 760)
window.show()
application.exec()
"""


def until_painted(screen: Screen, command: list[str], colours: int) -> float:
    while screen.colours() > 1:
        time.sleep(_POLL_SECONDS)
    start = time.perf_counter()
    with subprocess.Popen(command, env=screen.environment) as process:
        try:
            while screen.colours() < colours:
                if process.poll() is not None or time.perf_counter() - start > 60:
                    raise SystemExit(f"{command[0]} painted no window.")
                time.sleep(_POLL_SECONDS)
            return time.perf_counter() - start
        finally:
            process.terminate()


def measure() -> list[Figure]:
    aum = [str(Path(sys.executable).with_name("aum"))]
    with example_vault() as access, virtual_screen() as screen:
        screen.environment["AUM_HOME"] = str(access.home)
        rivals = {
            # A third colour shows that there are controls on the window's background.
            "aum": lambda _: until_painted(screen, aum, 3),
            "empty": lambda _: until_painted(screen, [sys.executable, "-c", _EMPTY_WINDOW], 2),
        }
        ours, empty = in_turn(rivals, _ROUNDS).values()
    return [
        Figure(
            "launch to unlock screen, against an empty window",
            f"{ours / empty:.2f}× ({ms(ours)}, {ms(empty)})",
            f"at most {MOST_RATIO}×",
            ours / empty <= MOST_RATIO,
        )
    ]
