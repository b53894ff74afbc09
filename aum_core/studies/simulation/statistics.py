"""The tests of the paper's section 6.9. What the data cannot support is `None`. Needs scipy."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import stats

RESAMPLES = 10_000

Interval = tuple[float, float]


@dataclass(frozen=True)
class Mean:
    """The mean of `n` values, or `None` if there are none."""

    n: int
    value: float | None
    interval: Interval | None
    """95%, by the percentile bootstrap."""


@dataclass(frozen=True)
class Paired:
    """The mean difference between two conditions, with its tests and effect sizes."""

    difference: Mean
    t: float | None = None
    t_p: float | None = None
    wilcoxon: float | None = None
    wilcoxon_p: float | None = None
    d_z: float | None = None
    cliffs_delta: float | None = None
    """Within pairs: the share that favour the first side less the share that favour the second."""


@dataclass(frozen=True)
class Share:
    """How many of `n` cases went one way."""

    count: int
    n: int
    interval: Interval | None
    """95%, by Wilson's method."""
    p: float | None
    """Exact and one-sided, where there is a chance level to beat."""


@dataclass(frozen=True)
class Test:
    """The result of a statistical test: its statistic and its p value."""

    statistic: float
    p: float


def mean(values: Sequence[float], seed: int) -> Mean:
    if len(values) < 2:
        return Mean(len(values), values[0] if values else None, None)
    resampled = np.random.default_rng(seed).choice(values, (RESAMPLES, len(values))).mean(axis=1)
    low, high = np.percentile(resampled, [2.5, 97.5])
    return Mean(len(values), float(np.mean(values)), (float(low), float(high)))


def paired(differences: Sequence[float], seed: int) -> Paired:
    # Equal means can differ by a rounding error, which would hide ties from the rank test.
    values = np.round(differences, 10)
    difference = mean(values.tolist(), seed)
    if len(values) < 2:
        return Paired(difference)
    t = stats.ttest_1samp(values, 0) if np.ptp(values) else None
    ranks = stats.wilcoxon(values[values != 0]) if values.any() else None
    return Paired(
        difference,
        t=float(t.statistic) if t else None,
        t_p=float(t.pvalue) if t else None,
        wilcoxon=float(ranks.statistic) if ranks else None,
        wilcoxon_p=float(ranks.pvalue) if ranks else None,
        d_z=float(values.mean() / values.std(ddof=1)) if t else None,
        cliffs_delta=float(np.sign(values).mean()),
    )


def holm(ps: Sequence[float | None]) -> list[float | None]:
    """Holm's correction. A planned test that could not be made still counts as one of the tests."""
    adjusted: list[float | None] = [None] * len(ps)
    floor = 0.0
    for rank, (p, index) in enumerate(sorted((p, i) for i, p in enumerate(ps) if p is not None)):
        adjusted[index] = floor = max(floor, min(1.0, (len(ps) - rank) * p))
    return adjusted


def share(count: int, n: int, chance: float | None = None) -> Share:
    if n == 0:
        return Share(0, 0, None, None)
    low, high = stats.binomtest(count, n).proportion_ci(method="wilson")
    p = float(stats.binomtest(count, n, chance, "greater").pvalue) if chance else None
    return Share(count, n, (float(low), float(high)), p)


def spearman(xs: Sequence[float], ys: Sequence[float]) -> Test | None:
    if len(xs) < 3 or len(set(xs)) == 1 or len(set(ys)) == 1:
        return None
    return Test(*map(float, stats.spearmanr(xs, ys)))


def evenness(counts: Sequence[int]) -> Test | None:
    """Chi-square against equal counts, which needs about five expected in each."""
    return Test(*map(float, stats.chisquare(counts))) if sum(counts) >= 5 * len(counts) else None


def icc(ratings: Sequence[Sequence[float]]) -> float | None:
    """Shrout and Fleiss's ICC(2,1), from a row for each target and a column for each repeat."""
    if len(ratings) < 2 or len(ratings[0]) < 2:
        return None
    table = np.array(ratings, dtype=np.float64)
    n, k = table.shape
    rows, columns = k * table.mean(axis=1).var(ddof=1), n * table.mean(axis=0).var(ddof=1)
    error = (table.var() * n * k - rows * (n - 1) - columns * (k - 1)) / ((n - 1) * (k - 1))
    total = rows + (k - 1) * error + k * (columns - error) / n
    return float((rows - error) / total) if total > 1e-12 else None
