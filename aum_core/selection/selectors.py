"""Ways to choose k members of a pool. Each takes 1 <= k <= the pool's size."""

import itertools
import math
import random

import numpy as np

from aum_core.domain.errors import LimitExceeded
from aum_core.domain.settings import Selector
from aum_core.selection.objective import Objective, Subset
from aum_core.selection.swarm import scaled_budget, swarm

EXHAUSTIVE_LIMIT = 60_000


def select(selector: Selector, objective: Objective, k: int, seed: int) -> Subset:
    """Run one of the product's selectors. Here k is a ceiling, and may be 0."""
    if k <= 0:
        return ()
    if k >= objective.size:
        return tuple(range(objective.size))
    match selector:
        case Selector.GREEDY:
            return greedy(objective, k)
        case Selector.AFSA:
            return warm_swarm(objective, k, seed)
        case Selector.DENSE:
            return dense(objective, k)
        case Selector.RANDOM:
            return at_random(objective, k, seed)


def dense(objective: Objective, k: int) -> Subset:
    """The k most relevant, however alike they are."""
    return tuple(sorted(np.argsort(-objective.relevance, kind="stable")[:k].tolist()))


def greedy(objective: Objective, k: int) -> Subset:
    chosen: list[int] = []
    for _ in range(k):
        chosen.append(int(objective.gains(chosen).argmax()))
    return tuple(sorted(chosen))


def at_random(objective: Objective, k: int, seed: int) -> Subset:
    return tuple(sorted(random.Random(seed).sample(range(objective.size), k)))


def warm_swarm(objective: Objective, k: int, seed: int) -> Subset:
    """The swarm with greedy's answer as one of its fish, so it never does worse than greedy."""
    return swarm(objective, k, scaled_budget(objective.size, k), seed, greedy(objective, k))


def exhaustive(objective: Objective, k: int) -> Subset:
    if (count := math.comb(objective.size, k)) > EXHAUSTIVE_LIMIT:
        raise LimitExceeded(f"There are {count:,} subsets; the limit is {EXHAUSTIVE_LIMIT:,}.")
    subsets = np.array(list(itertools.combinations(range(objective.size), k)), dtype=np.intp)
    # Scoring builds a k-by-k block for each subset, so bound how many exist at once.
    batches = np.array_split(subsets, 1 + count * k * k // 1_000_000)
    scores = np.concatenate([objective.of_each(batch) for batch in batches])
    return tuple(subsets[scores.argmax()].tolist())
