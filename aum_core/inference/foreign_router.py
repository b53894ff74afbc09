"""Route a request that is not in English, by its spelling and by what the embedder makes of it.

`python -m aum_models.train_foreign` writes the weights, from the features that are defined here.
"""

import re
import unicodedata
import zlib
from itertools import pairwise

from aum_core.domain.tasks import Route, TaskType
from aum_core.inference.classifier import pooled
from aum_core.inference.embedder import Encoding
from aum_core.inference.linear import LinearModel, bundled_arrays

WEIGHTS_FILE = "foreign_router.npz"

_READ_CHARS = 300
_OPENING_WORDS = 3
_ACCENT = re.compile("[\u0300-\u036f\u3099\u309a]")
# In Chinese and Japanese each character is taken for a word.
_WORD = re.compile(r"[\u2e80-\u9fff]|[^\W\d_\u2e80-\u9fff]+|\d+|[?¿:,\"]")
_LIKELY, _SURE = 0.5, 0.6
# The names in a sure question go unhidden.
_SURELY_A_QUESTION = 0.85


def spelling(instruction: str) -> set[int]:
    """Words, pairs and pieces of words. Those at the ends count again: the verb stands there."""
    plain = _ACCENT.sub("", unicodedata.normalize("NFKD", instruction[:_READ_CHARS].casefold()))
    words = _WORD.findall(re.sub(r"\d+", "0", plain))
    ends = [("^", word) for word in words[:_OPENING_WORDS]] + [("$", word) for word in words[-2:]]
    found = {*words, *(f"{left} {right}" for left, right in pairwise(["^", *words, "$"]))}
    found |= {f"{end}{word[:size]}" for end, word in ends for size in (4, None)}
    for word in (f"<{word}>" for word in words):
        found |= {word[at : at + size] for size in (4, 5) for at in range(len(word) - size + 1)}
    return {zlib.crc32(feature.encode(errors="replace")) for feature in found}


class ForeignRouter:
    """Takes a request for a message unless it is likely something else. Safe on any thread."""

    def __init__(self) -> None:
        stored = bundled_arrays(WEIGHTS_FILE)
        self._tasks = [TaskType(name) for name in stored["tasks"]]
        self._model = LinearModel(stored)
        self._least = dict.fromkeys(self._tasks, _LIKELY) | {TaskType.FACTUAL: stored["threshold"]}

    def route(self, instruction: str, encoding: Encoding) -> Route:
        scores = self._model.scores(pooled(encoding), spelling(instruction)).clip(0.01, 1)
        chances = dict(zip(self._tasks, scores.tolist(), strict=True))
        likely = (task for task in self._tasks if chances[task] >= self._least[task])
        task = max(likely, key=chances.__getitem__, default=TaskType.COMMUNICATION)
        question = chances[TaskType.FACTUAL] >= _SURELY_A_QUESTION
        sure = question or (task is TaskType.COMMUNICATION and chances[task] >= _SURE)
        return Route(task, chances[task], sure, question)
