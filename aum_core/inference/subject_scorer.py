"""Score a sentence for each sensitive subject, with a linear model over the embedder's output.

`python -m aum_models.train_subjects` writes the weights, from the features that are defined here.
"""

import numpy as np
from numpy.typing import NDArray

from aum_core.domain.subjects import Subject
from aum_core.inference.classifier import ngrams
from aum_core.inference.embedder import Embedder, Encoding
from aum_core.inference.linear import LinearModel, bundled_arrays

WEIGHTS_FILE = "subjects.npz"

_END_WEIGHT = 0.6


def pooled(encoding: Encoding) -> NDArray[np.float32]:
    """A sentence's mean row, and its [SEP] row."""
    end = encoding.tokens[-1]
    return np.concatenate([encoding.vector, _END_WEIGHT * end / np.linalg.norm(end)])


class SubjectScorer:
    """Gives the chance that a sentence is on each subject. Safe to call from any thread."""

    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        stored = bundled_arrays(WEIGHTS_FILE)
        self._subjects = [Subject(name) for name in stored["subjects"]]
        # One column for ordinary talk, then one per subject.
        self._model = LinearModel(stored)

    def chances(self, sentence: str) -> dict[Subject, float]:
        """What they leave of 1 is the chance that the sentence is ordinary."""
        encoding = self._embedder.encode(sentence)
        scores = self._model.scores(pooled(encoding), ngrams(encoding))
        odds = np.exp(scores - scores.max())
        return dict(zip(self._subjects, (odds[1:] / odds.sum()).tolist(), strict=True))
