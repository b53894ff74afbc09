"""Read a request: one embedder call gives both its route and its place among the fields."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from aum_core.domain.languages import ENGLISH, OFFERED
from aum_core.domain.tasks import Route, TaskType
from aum_core.inference.cache import ModelCache
from aum_core.inference.classifier import Classifier
from aum_core.inference.embedder import Embedder
from aum_core.inference.foreign_router import ForeignRouter
from aum_core.inference.instruction import instruction_of
from aum_core.language.detection import has_much_english, language_of, likeliest_language


@dataclass(frozen=True)
class Reading:
    """A request's kind, and the embedding that fields are compared with."""

    route: Route
    vector: NDArray[np.float32]
    language: str = ""
    """That of the instruction, or "" if it is too short to tell."""


class Reader:
    """The embedder and the classifier, loaded once. Safe to call from any thread."""

    def __init__(self, cache: ModelCache) -> None:
        self.embedder = Embedder(cache)
        self._classifier = Classifier()

    def read(self, request: str) -> Reading:
        """Text pasted along with the instruction has no say in either."""
        instruction = instruction_of(request)
        encoding = self.embedder.encode(instruction)
        route, is_english = self._classifier.read(instruction, encoding)
        if is_english or has_much_english(instruction):
            return Reading(route, encoding.vector, ENGLISH)
        route, guess = self._foreign.route(instruction, encoding), likeliest_language(instruction)
        if guess not in OFFERED:
            # The router knows nothing of this language, or it is none.
            task = route.task if any(map(str.isalpha, instruction)) else TaskType.COMMUNICATION
            route = Route(task, route.confidence, sure=False)
        # On a few words, a guess at a rare language is mostly wrong.
        language = guess if guess in OFFERED else language_of(instruction)
        return Reading(route, encoding.vector, "" if language == ENGLISH else language)

    @cached_property
    def _foreign(self) -> ForeignRouter:
        """Someone who writes only English never waits for it."""
        return ForeignRouter()
