"""The paper's equation 6: mean relevance minus λ times mean pairwise similarity."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

Subset = tuple[int, ...]
"""Indices into the pool, in ascending order."""


class Objective:
    """Scores subsets of one pool, and counts how many it has scored."""

    def __init__(self, relevance: ArrayLike, vectors: ArrayLike, redundancy: float) -> None:
        """`vectors` holds one unit-length row for each member of the pool."""
        rows = np.asarray(vectors, dtype=np.float64)
        self.relevance = np.asarray(relevance, dtype=np.float64)
        self.similarity = rows @ rows.T
        # With a zero diagonal, the sum of a square block is the sum over ordered pairs.
        np.fill_diagonal(self.similarity, 0.0)
        self.size = len(self.relevance)
        self.evaluations = 0
        self._redundancy = redundancy

    def __call__(self, subset: Sequence[int]) -> float:
        self.evaluations += 1
        index = np.array(subset)
        pairs = self.similarity.take(index, 0).take(index, 1).sum()
        k = len(subset)
        return float(self.relevance[index].sum() / k - self._pair_weight(k) * pairs)

    def of_each(self, subsets: NDArray[np.intp]) -> NDArray[np.float64]:
        """Score many subsets of one size, given as rows."""
        count, k = subsets.shape
        self.evaluations += count
        pairs = self.similarity[subsets[:, :, None], subsets[:, None, :]].sum(axis=(1, 2))
        return np.asarray(self.relevance[subsets].mean(axis=1) - self._pair_weight(k) * pairs)

    def gains(self, subset: list[int]) -> NDArray[np.float64]:
        """For each possible addition to `subset`, the score that results, minus a constant."""
        self.evaluations += self.size - len(subset)
        k = len(subset) + 1
        overlap = self.similarity[subset].sum(axis=0)
        gains: NDArray[np.float64] = self.relevance / k - 2 * self._pair_weight(k) * overlap
        gains[subset] = -np.inf
        return gains

    def _pair_weight(self, k: int) -> float:
        return self._redundancy / (k * (k - 1)) if k > 1 else 0.0
