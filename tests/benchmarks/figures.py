"""What a benchmark reports, and how rivals are timed against each other."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Figure:
    work: str
    result: str
    target: str = ""
    met: bool = True

    def __str__(self) -> str:
        verdict = f"  [{'met' if self.met else 'MISSED'}: {self.target}]" if self.target else ""
        return f"{self.work}: {self.result}{verdict}"


def timed(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def in_turn(rivals: Mapping[str, Callable[[int], float]], rounds: int) -> dict[str, float]:
    """Each rival's median. They take turns, so that a busy spell costs them all the same.

    A rival is given the round's number and returns its own measurement. Round 0 only warms up.
    """
    results: dict[str, list[float]] = {name: [] for name in rivals}
    for number in range(rounds + 1):
        for name, rival in rivals.items():
            results[name].append(rival(number))
    return {name: median(values[1:]) for name, values in results.items()}


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 0}f} ms"
