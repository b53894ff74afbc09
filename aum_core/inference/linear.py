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
        self._bias = stored["bias"]
        # In order, to be searched. A dictionary of them would take 7 MB more.
        order = np.argsort(stored["ngrams"])
        self._ngrams = stored["ngrams"][order].astype(np.int64)
        self._ngram_weights = stored["ngram_weights"][order].astype(np.float32)

    def scores(self, pooled: NDArray[np.float32], ngrams: set[int]) -> NDArray[np.float32]:
        """One for each column of the weights."""
        scores: NDArray[np.float32] = pooled @ self._pooled_weights + self._bias
        keys = np.fromiter(ngrams, np.int64, len(ngrams))
        places = self._ngrams.searchsorted(keys)
        rows = places[self._ngrams.take(places, mode="clip") == keys]
        if len(rows):
            scores += self._ngram_weights[rows].sum(axis=0) / len(rows) ** 0.5
        return scores
