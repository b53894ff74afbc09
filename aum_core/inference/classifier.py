"""Route a request to a task type with a linear model over the embedder's output.

`python -m aum_models.train` writes the weights, from the same features as are defined here.
"""

import re
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from aum_core.domain.tasks import Route, TaskType
from aum_core.inference.embedder import Encoding
from aum_core.inference.linear import LinearModel, bundled_arrays

WEIGHTS_FILE = "classifier.npz"

_OPENING_TOKENS = 16
_OPENING_WEIGHTS = (0.5 ** (np.arange(_OPENING_TOKENS) / 2)).astype(np.float32)
# Past the vocabulary's last id, so that a pair's key is never a single token's.
_PAIR_BASE = 1 << 15
_LATIN = re.compile(r"[0-9A-Za-z]")
_OTHER_SCRIPT = re.compile(r"[^\W\x00-\u024f\u1e00-\u1eff]")


def pooled(encoding: Encoding) -> NDArray[np.float32]:
    """Three views of a request: its mean row, its opening rows and its [SEP] row.

    The mean says mostly what a request is about, and the opening what is to be done with it.
    """
    rows = encoding.tokens[1 : 1 + _OPENING_TOKENS]
    opening = _OPENING_WEIGHTS[: len(rows)] @ rows
    end = encoding.tokens[-1]
    return np.concatenate(
        [encoding.vector, opening / np.linalg.norm(opening), end / np.linalg.norm(end)]
    )


def ngrams(encoding: Encoding) -> set[int]:
    """A key for each token and adjacent pair, as pooling blurs small words like "should I"."""
    ids = encoding.ids
    return {*ids[1:-1], *(left * _PAIR_BASE + right for left, right in pairwise(ids))}


class Classifier:
    """Safe to call from any thread."""

    def __init__(self) -> None:
        stored = bundled_arrays(WEIGHTS_FILE)
        self._tasks = [TaskType(name) for name in stored["tasks"]]
        # One column per task, then one that is positive for what is not English.
        self._model = LinearModel(stored)
        self._threshold = float(stored["threshold"])

    def route(self, instruction: str, encoding: Encoding) -> Route:
        """Route `instruction_of(request)`, given the embedder's encoding of that instruction."""
        return self.read(instruction, encoding)[0]

    def read(self, instruction: str, encoding: Encoding) -> tuple[Route, bool]:
        """Also whether it looks like English. If not, the route says little."""
        scores = self._model.scores(pooled(encoding), ngrams(encoding))
        logits, unreadable = scores[:-1], scores[-1] > 0
        shares = np.exp(logits - logits.max())
        confidence = float(1 / shares.sum())
        asking = confidence * float(shares[[task.is_question for task in self._tasks]].sum())
        readable = not unreadable and _mostly_latin(instruction)
        route = Route(
            self._tasks[int(logits.argmax())],
            confidence,
            sure=readable and confidence >= self._threshold,
            question=readable and asking >= self._threshold,
        )
        return route, readable


def _mostly_latin(text: str) -> bool:
    """Catch the scripts that the trained check has no examples of, and text with no letters."""
    return len(_LATIN.findall(text)) > len(_OTHER_SCRIPT.findall(text))
