"""Route a request to a task type with a linear model over the embedder's output."""

from importlib import resources

import numpy as np
from numpy.typing import NDArray

from aum_core.domain.tasks import Route, TaskType
from aum_core.inference.embedder import Encoding

WEIGHTS_FILE = "classifier.npz"


def features(encoding: Encoding) -> NDArray[np.float32]:
    opening = encoding.tokens[1:4].sum(axis=0)
    return np.concatenate([encoding.vector, opening / np.linalg.norm(opening)])


class Classifier:
    def __init__(self) -> None:
        path = resources.files("aum_models").joinpath(WEIGHTS_FILE)
        with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
            self._tasks = [TaskType(name) for name in stored["tasks"]]
            self._weights = stored["weights"]
            self._bias = stored["bias"]

    def route(self, instruction: str, encoding: Encoding) -> Route:
        scores = self._weights @ features(encoding) + self._bias
        odds = np.exp(scores - scores.max())
        confidence = float(1 / odds.sum())
        return Route(self._tasks[int(scores.argmax())], confidence, confidence >= 0.6)
