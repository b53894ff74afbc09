"""The artificial fish swarm over k-subsets: the paper's Algorithm 1."""

import math
import random
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from aum_core.selection.objective import Objective, Subset


@dataclass(frozen=True)
class Budget:
    """The swarm's size, its number of rounds, and how far each fish looks."""

    population: int
    iterations: int
    visual: int = 6
    """Fish are neighbours if they differ in at most this many members."""
    tries: int = 4
    crowd: float = 0.75


STUDY_BUDGET = Budget(population=12, iterations=8)


def scaled_budget(n: int, k: int) -> Budget:
    """A budget that grows with the logarithm of the search space (the paper's section 8.3)."""
    log_subsets = math.log(math.comb(n, k))
    return Budget(
        population=min(max(math.ceil(2 * log_subsets), 12), 60),
        iterations=min(max(math.ceil(1.2 * log_subsets), 8), 40),
    )


def swarm(
    objective: Objective, k: int, budget: Budget, seed: int, start: Subset | None = None
) -> Subset:
    """Search from random subsets, one of them replaced by `start` if that is given."""
    if k == objective.size:
        return tuple(range(k))
    school = _School(objective, k, budget, random.Random(seed))
    if start is not None:
        school.place(0, school.scored(start))
    for _ in range(budget.iterations):
        for index in range(budget.population):
            school.step(index)
    # No fish ever moves to a worse subset, so the best one now is the best one ever seen.
    return max(school.fish, key=_score).members


class _Fish(NamedTuple):
    members: Subset
    score: float


def _score(fish: _Fish) -> float:
    return fish.score


class _School:
    def __init__(self, objective: Objective, k: int, budget: Budget, rng: random.Random) -> None:
        self._objective = objective
        self._relevance: list[float] = objective.relevance.tolist()
        self._k = k
        self._budget = budget
        self._rng = rng
        pool = range(objective.size)
        self.fish = [self.scored(rng.sample(pool, k)) for _ in range(budget.population)]
        self._membership = np.zeros((budget.population, objective.size), dtype=np.float32)
        for index, fish in enumerate(self.fish):
            self.place(index, fish)

    def scored(self, members: Subset | list[int]) -> _Fish:
        subset = tuple(sorted(members))
        return _Fish(subset, self._objective(subset))

    def place(self, index: int, fish: _Fish) -> None:
        self.fish[index] = fish
        self._membership[index] = 0
        self._membership[index, list(fish.members)] = 1

    def step(self, index: int) -> None:
        fish = self.fish[index]
        options = [fish, self._prey(fish)]
        shared = self._membership @ self._membership[index]
        near = np.flatnonzero((shared < self._k) & (shared >= self._k - self._budget.visual))
        if 0 < len(near) <= self._budget.crowd * self._budget.population:
            counts = self._membership[near].sum(axis=0)
            centre = self.scored(np.argsort(-counts, kind="stable")[: self._k].tolist())
            leader = max((self.fish[other] for other in near.tolist()), key=_score)
            options += [
                self._toward(fish, target)
                for target in (centre, leader)
                if target.score > fish.score
            ]
        if (best := max(options, key=_score)) is not fish:
            self.place(index, best)

    def _prey(self, fish: _Fish) -> _Fish:
        """The paper's preying step: try a few random swaps, looking for a better subset."""
        most = min(2, self._k, self._objective.size - self._k)
        for _ in range(self._budget.tries):
            tried = self._swapped(fish, self._rng.randint(1, most))
            if tried.score > fish.score:
                return tried
        return self._swapped(fish, 1)

    def _swapped(self, fish: _Fish, count: int) -> _Fish:
        members = list(fish.members)
        for position in self._rng.sample(range(self._k), count):
            newcomer = members[position]
            while newcomer in members or newcomer in fish.members:
                newcomer = self._rng.randrange(self._objective.size)
            members[position] = newcomer
        return self.scored(members)

    def _toward(self, fish: _Fish, target: _Fish) -> _Fish:
        members = list(fish.members)
        members.remove(min(members, key=self._relevance.__getitem__))
        members.append(self._rng.choice([m for m in target.members if m not in fish.members]))
        return self.scored(members)
