"""Train the router for other languages: `python -m aum_models.train_foreign`.

Run it after changing the sentences, the embedder, the features or `instruction_of`.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy import linalg, sparse

from aum_core.domain.tasks import TaskType
from aum_core.inference.cache import ModelCache
from aum_core.inference.classifier import pooled
from aum_core.inference.embedder import Embedder
from aum_core.inference.foreign_router import WEIGHTS_FILE, spelling
from aum_core.inference.instruction import instruction_of
from aum_models import sentences
from aum_models.figures import share

_TASKS = list(TaskType)
_PENALTY = 0.5
_POOLED_SCALE = 0.5
_LEAST_USES = 2
# A message without a voice is worse than a question with one, which the preview shows.
_PERSONAL_WITH_VOICE = 0.96


def main() -> None:
    embedder, rows = Embedder(ModelCache()), sentences.foreign()
    instructions = [instruction_of(text) for text, _ in rows]
    truths = np.array([[label == task for task in _TASKS] for _, label in rows], np.float32)
    meanings = _POOLED_SCALE * np.array([pooled(embedder.encode(each)) for each in instructions])
    keys, rarities, spellings = _spelling_features(list(map(spelling, instructions)))

    # Ridge regression in its dual form, which also gives each row's score had it been left out.
    likeness = (spellings @ spellings.T).toarray() + meanings @ meanings.T + 1
    inverse = linalg.inv(likeness + _PENALTY * np.eye(len(rows), dtype=np.float32))
    pulls = inverse @ truths
    column = _TASKS.index(TaskType.FACTUAL)
    asking, plain = (truths - pulls / inverse.diagonal()[:, None])[:, column], truths[:, column] > 0
    threshold = float(np.quantile(asking[~plain], _PERSONAL_WITH_VOICE))
    print(f"Each request left out in turn, a plain question from a score of {threshold:.2f}\n")
    print(f"{'personal, with a voice':<24}{share((asking[~plain] < threshold).tolist())}")
    print(f"{'plain, with nothing':<24}{share((asking[plain] >= threshold).tolist())}")

    np.savez_compressed(
        Path(__file__).with_name(WEIGHTS_FILE),
        tasks=[task.value for task in _TASKS],
        pooled_weights=(_POOLED_SCALE * meanings.T @ pulls).astype(np.float16),
        ngram_weights=(rarities[:, None] * (spellings.T @ pulls)).astype(np.float16),
        ngrams=np.array(keys, dtype=np.uint32),
        bias=pulls.sum(axis=0),
        threshold=threshold,
        embedder=embedder.identity,
        sentences=sentences.digest(rows),
    )


def _spelling_features(found: Sequence[set[int]]) -> tuple[list[int], Any, Any]:
    """The keys, the weight of each, and a row for each request as `LinearModel` scales it."""
    uses = Counter(key for each in found for key in each)
    keys = sorted(key for key, count in uses.items() if count >= _LEAST_USES)
    columns = {key: column for column, key in enumerate(keys)}
    rarities = np.log(len(found) / np.array([uses[key] for key in keys], np.float32))
    rarities /= rarities.mean()
    matrix = sparse.lil_array((len(found), len(keys)), dtype=np.float32)
    for row, each in enumerate(found):
        if present := [columns[key] for key in each if key in columns]:
            matrix[row, present] = rarities[present] / len(present) ** 0.5
    return keys, rarities, matrix.tocsr()


if __name__ == "__main__":
    main()
