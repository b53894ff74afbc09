"""The linear model that the classifier and the subject scorer each have one of."""

from importlib import resources
from typing import Any

import numpy as np
from numpy.typing import NDArray


def bundled_arrays(file_name: str) -> dict[str, NDArray[Any]]:
    """The arrays in one of the weight files that come with AUM."""
    path = resources.files("aum_models").joinpath(file_name)
    with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
        return dict(stored)


class LinearModel:
    """Scores a text by its pooled rows and its n-grams. Safe to call from any thread."""

    def __init__(self, stored: dict[str, NDArray[Any]]) -> None:
        self._pooled_weights = stored["pooled_weights"].astype(np.float32)
        self._ngram_weights = stored["ngram_weights"].astype(np.float32)
        self._bias = stored["bias"]
        self._ngram_rows = {key: row for row, key in enumerate(stored["ngrams"].tolist())}

    def scores(self, pooled: NDArray[np.float32], ngrams: set[int]) -> NDArray[np.float32]:
        """One for each column of the weights."""
        scores: NDArray[np.float32] = pooled @ self._pooled_weights + self._bias
        rows = [self._ngram_rows[key] for key in ngrams if key in self._ngram_rows]
        if rows:
            scores += self._ngram_weights[rows].sum(axis=0) / len(rows) ** 0.5
        return scores
