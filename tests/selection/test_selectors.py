import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aum_core.domain.errors import LimitExceeded
from aum_core.domain.settings import Selector
from aum_core.selection import selectors
from aum_core.selection.objective import Objective
from aum_core.selection.pool import pool_of
from aum_core.selection.swarm import STUDY_BUDGET, scaled_budget, swarm


def instance(seed, n, redundancy):
    """An objective, and equation 6 written out the slow way."""
    rows = np.random.default_rng(seed).normal(size=(n + 1, 6))
    query, *vectors = rows / np.linalg.norm(rows, axis=1, keepdims=True)

    def by_hand(subset):
        pairs = [vectors[i] @ vectors[j] for i, j in itertools.permutations(subset, 2)]
        relevance = np.mean([vectors[i] @ query for i in subset])
        return relevance - redundancy * (np.mean(pairs) if pairs else 0)

    return Objective([v @ query for v in vectors], vectors, redundancy), by_hand


cases = st.tuples(
    st.integers(0, 10**6), st.integers(1, 8), st.integers(1, 8), st.sampled_from([0, 0.15, 0.6])
).map(lambda case: (case[0], max(case[1:3]), min(case[1:3]), case[3]))


@given(cases)
def test_every_selector_against_brute_force(case):
    seed, n, k, redundancy = case
    objective, by_hand = instance(seed, n, redundancy)
    best = max(map(by_hand, itertools.combinations(range(n), k)))
    assert by_hand(selectors.exhaustive(objective, k)) == pytest.approx(best)
    chosen = {selector: selectors.select(selector, objective, k, seed) for selector in Selector}
    for subset in (*chosen.values(), swarm(objective, k, STUDY_BUDGET, seed)):
        assert len(set(subset)) == k
        assert objective(subset) == pytest.approx(by_hand(subset))
    assert by_hand(chosen[Selector.AFSA]) >= by_hand(chosen[Selector.GREEDY]) - 1e-12
    if redundancy == 0:
        assert by_hand(chosen[Selector.DENSE]) == pytest.approx(best)
        assert by_hand(chosen[Selector.GREEDY]) == pytest.approx(best)


@given(cases)
def test_greedy_takes_the_best_step_each_time(case):
    seed, n, k, redundancy = case
    objective, by_hand = instance(seed, n, redundancy)
    taken = []
    for _ in range(k):
        taken.append(max(set(range(n)) - set(taken), key=lambda i: by_hand([*taken, i])))
    assert selectors.greedy(objective, k) == tuple(sorted(taken))


def test_the_swarm_finds_optima_that_greedy_misses():
    found = {Selector.GREEDY: 0, Selector.AFSA: 0}
    for seed in range(40):
        objective, _ = instance(seed, 12, 1.0)
        for selector in found:
            chosen = selectors.select(selector, objective, 4, seed)
            found[selector] += chosen == selectors.exhaustive(objective, 4)
    assert found[Selector.AFSA] > found[Selector.GREEDY]


@pytest.mark.parametrize("selector", [Selector.AFSA, Selector.RANDOM])
def test_a_seed_fixes_the_answer(selector):
    objective, _ = instance(1, 30, 0.6)
    assert selectors.select(selector, objective, 8, 7) == selectors.select(
        selector, objective, 8, 7
    )


def test_k_is_a_ceiling():
    objective, _ = instance(1, 3, 0.15)
    assert selectors.select(Selector.GREEDY, objective, 8, 0) == (0, 1, 2)
    assert selectors.select(Selector.AFSA, objective, 0, 0) == ()


def test_exhaustive_search_has_a_limit():
    with pytest.raises(LimitExceeded, match="60,000"):
        selectors.exhaustive(instance(1, 32, 0.15)[0], 8)


@pytest.mark.parametrize(
    ("n", "k", "budget"), [(8, 2, (12, 8)), (32, 8, (33, 20)), (256, 32, (60, 40))]
)
def test_the_scaled_budget(n, k, budget):
    assert (scaled_budget(n, k).population, scaled_budget(n, k).iterations) == budget


def test_a_small_pool_is_topped_up_with_the_most_relevant():
    relevance = {name: rank for rank, name in enumerate("abcdefgh")}
    assert pool_of(relevance, {"a", "b"}, k=1) == ["a", "b", "h", "g", "f"]
    assert pool_of(relevance, set("abcdef"), k=1) == list("abcdef")
