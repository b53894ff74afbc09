"""Run every method on every instance."""

import math
import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from aum_core.domain.work import OnProgress, Progress, ignore
from aum_core.selection import selectors
from aum_core.selection.objective import Objective, Subset
from aum_core.selection.swarm import STUDY_BUDGET, scaled_budget, swarm
from aum_core.studies.scaling.instances import CELLS, Cell, generator, instance

METHODS: Mapping[str, Callable[[Objective, int, int], Subset]] = {
    "dense": lambda objective, k, _: selectors.dense(objective, k),
    "greedy": lambda objective, k, _: selectors.greedy(objective, k),
    "random": selectors.at_random,
    "afsa_study": lambda objective, k, seed: swarm(objective, k, STUDY_BUDGET, seed),
    "afsa_scaled": lambda objective, k, seed: swarm(
        objective, k, scaled_budget(objective.size, k), seed
    ),
    "afsa_warm": selectors.warm_swarm,
}

_THREAD_LIMITS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")


@dataclass(frozen=True)
class Solved:
    """One instance, and what each method made of it."""

    cell: Cell
    index: int
    scores: Mapping[str, float]
    evaluations: Mapping[str, int]
    optimum: float | None
    """From exhaustive search, where that is tractable."""

    def gap(self, method: str) -> float:
        """Percent below the best score known for this instance."""
        best = max(self.scores.values()) if self.optimum is None else self.optimum
        return 100 * max(0.0, best - self.scores[method]) / abs(best)


def solve(seed: int, cell: Cell, index: int) -> Solved:
    rng = generator(seed, cell, index)
    objective = instance(cell, rng)
    scores, evaluations = {}, {}
    for name, method in METHODS.items():
        objective.evaluations = 0
        subset = method(objective, cell.k, int(rng.integers(2**63)))
        # As in the paper, a method that never scores a subset counts as one evaluation.
        evaluations[name] = max(1, objective.evaluations)
        scores[name] = objective(subset)
    tractable = math.comb(cell.n, cell.k) <= selectors.EXHAUSTIVE_LIMIT
    optimum = objective(selectors.exhaustive(objective, cell.k)) if tractable else None
    return Solved(cell, index, scores, evaluations, optimum)


def sweep(
    seed: int,
    instances: int,
    workers: int | None = None,
    on_progress: OnProgress = ignore,
    cells: Sequence[Cell] = CELLS,
) -> list[Solved]:
    """The result depends on the seed, and not on the number of workers (default: one per core)."""
    # Each pass covers all the cells, so that progress is even although their costs are not.
    jobs = [(seed, cell, index) for index in range(instances) for cell in cells]
    solved: list[Solved] = []
    with _mapping(workers) as each:
        for result in each(solve, *zip(*jobs, strict=True)):
            solved.append(result)
            on_progress(Progress("Solving", len(solved), len(jobs)))
    return solved


@contextmanager
def _mapping(workers: int | None) -> Iterator[Callable[..., Iterator[Solved]]]:
    if workers == 1:
        yield map
        return
    # The matrices are small: BLAS threads would only spin on the other workers' cores.
    unset = [name for name in _THREAD_LIMITS if name not in os.environ]
    os.environ.update(dict.fromkeys(unset, "1"))
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _leave_interrupts)
    try:
        yield pool.map
    finally:
        pool.shutdown(cancel_futures=True)
        for name in unset:
            del os.environ[name]


def _leave_interrupts() -> None:
    """Ctrl+C reaches the whole process group. Only the parent should answer it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
