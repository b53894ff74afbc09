"""Read a request: one embedder call gives both its route and its place among the fields."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aum_core.domain.tasks import Route
from aum_core.inference.cache import ModelCache
from aum_core.inference.classifier import Classifier
from aum_core.inference.embedder import Embedder
from aum_core.inference.instruction import instruction_of


@dataclass(frozen=True)
class Reading:
    """A request's kind, and the embedding that fields are compared with."""

    route: Route
    vector: NDArray[np.float32]


class Reader:
    """The embedder and the classifier, loaded once. Safe to call from any thread."""

    def __init__(self, cache: ModelCache) -> None:
        self.embedder = Embedder(cache)
        self._classifier = Classifier()

    def read(self, request: str) -> Reading:
        """Text pasted along with the instruction has no say in either."""
        instruction = instruction_of(request)
        encoding = self.embedder.encode(instruction)
        return Reading(self._classifier.route(instruction, encoding), encoding.vector)
