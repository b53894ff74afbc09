"""Train the classifier and print cross-validated figures: `python -m aum_models.train`.

Run it after changing the sentences, the embedder, the features or `instruction_of`.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import Ridge
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold

from aum_core.domain.tasks import Route, TaskType
from aum_core.inference.cache import ModelCache
from aum_core.inference.classifier import WEIGHTS_FILE, ngrams, pooled
from aum_core.inference.embedder import Embedder, Encoding
from aum_core.inference.instruction import instruction_of
from aum_models import sentences
from aum_models.figures import report, share

Matrix = NDArray[np.float64]

_TASKS = list(TaskType)
_UNREADABLE = len(_TASKS)
_FOLDS = 10
_PENALTY = 2.0
_NGRAM_SCALE = 1.4
_MIN_NGRAM_COUNT = 2
# The confidence threshold is set so that this share of held-out "sure" routes is correct.
_SURE_ACCURACY = 0.97
# Low, so that doubtful text counts as not English: a needless "unsure" costs only a glance.
_UNREADABLE_CUT = 0.3


def main() -> None:
    embedder = Embedder(ModelCache())
    rows = sentences.labelled()
    names = [*_TASKS, sentences.UNREADABLE]
    labels = np.array([names.index(label) for _, label in rows])
    encodings = [embedder.encode(instruction_of(text)) for text, _ in rows]
    keys = _common_ngrams(encodings)
    features = np.hstack([[pooled(e) for e in encodings], _ngram_features(encodings, keys)])

    held_out = _held_out_scores(features, labels)
    english = labels != _UNREADABLE
    scores, truths = held_out[english, :-1], labels[english]
    sharpness = _sharpness(scores, truths)
    confidences = _softmax(scores * sharpness).max(axis=1)
    threshold = _threshold(confidences, scores.argmax(axis=1) == truths)

    flagged = held_out[:, -1] > 0
    sure = (confidences >= threshold) & ~flagged[english]
    routes = [
        Route(_TASKS[best], float(confidence), bool(is_sure))
        for best, confidence, is_sure in zip(scores.argmax(axis=1), confidences, sure, strict=True)
    ]
    print(f"{_FOLDS}-fold cross-validation, sure from a confidence of {threshold:.2f}\n")
    print(report([_TASKS[truth] for truth in truths], routes))
    print(f"\n{'mean confidence':<24}{confidences.mean():6.1%}")
    print(f"{'unreadable, caught':<24}{share(flagged[~english].tolist())}")
    print(f"{'English, taken for it':<24}{share(flagged[english].tolist())}")

    weights, bias = _fit(features, labels)
    weights *= sharpness
    np.savez_compressed(
        Path(__file__).with_name(WEIGHTS_FILE),
        tasks=[task.value for task in _TASKS],
        pooled_weights=weights[: -len(keys)].astype(np.float16),
        ngram_weights=(weights[-len(keys) :] * _NGRAM_SCALE).astype(np.float16),
        ngrams=np.array(keys, dtype=np.int64),
        bias=(bias * sharpness).astype(np.float32),
        threshold=threshold,
        embedder=embedder.identity,
        sentences=sentences.digest(),
    )


def _common_ngrams(encodings: Sequence[Encoding]) -> list[int]:
    counts = Counter(key for encoding in encodings for key in ngrams(encoding))
    return sorted(key for key, count in counts.items() if count >= _MIN_NGRAM_COUNT)


def _ngram_features(encodings: Sequence[Encoding], keys: Sequence[int]) -> Matrix:
    present = np.array([np.isin(keys, list(ngrams(encoding))) for encoding in encodings])
    lengths: Matrix = np.sqrt(present.sum(axis=1, keepdims=True).clip(min=1))
    return _NGRAM_SCALE / lengths * present.astype(np.float64)


def _fit(features: Matrix, labels: NDArray[np.int_]) -> tuple[Matrix, Matrix]:
    """Return weights and biases: a column for each task, then one for unreadable text.

    Ridge regression has a closed form, so every run gives the same weights.
    """
    english = labels != _UNREADABLE
    tasks = Ridge(_PENALTY).fit(features[english], np.eye(len(_TASKS))[labels[english]])
    unreadable = Ridge(_PENALTY).fit(features, ~english - _UNREADABLE_CUT)
    weights = np.vstack([tasks.coef_, unreadable.coef_]).T
    return weights, np.append(tasks.intercept_, unreadable.intercept_)


def _held_out_scores(features: Matrix, labels: NDArray[np.int_]) -> Matrix:
    scores = np.zeros((len(labels), len(_TASKS) + 1))
    for train, test in StratifiedKFold(_FOLDS, shuffle=True, random_state=0).split(labels, labels):
        weights, bias = _fit(features[train], labels[train])
        scores[test] = features[test] @ weights + bias
    return scores


def _sharpness(scores: Matrix, truths: NDArray[np.int_]) -> float:
    """Find the factor that best turns held-out scores into probabilities."""
    factors = [step / 4 for step in range(4, 80)]
    losses = [log_loss(truths, _softmax(scores * factor)) for factor in factors]
    return factors[int(np.argmin(losses))]


def _threshold(confidences: Matrix, right: NDArray[np.bool_]) -> float:
    steps = (step / 100 for step in range(50, 100))
    return next(step for step in steps if right[confidences >= step].mean() >= _SURE_ACCURACY)


def _softmax(logits: Matrix) -> Matrix:
    odds: Matrix = np.exp(logits - logits.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


if __name__ == "__main__":
    main()
