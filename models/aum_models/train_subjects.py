"""Train the subject scorer and print cross-validated figures.

    python -m aum_models.train_subjects

Run it after changing any training sentences, the embedder or the features.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.preprocessing import MultiLabelBinarizer, normalize

from aum_core.details.subjects import subject_given
from aum_core.domain.subjects import Subject
from aum_core.inference.cache import ModelCache
from aum_core.inference.classifier import ngrams
from aum_core.inference.embedder import Embedder
from aum_core.inference.subject_scorer import WEIGHTS_FILE, pooled
from aum_models.figures import share
from aum_models.sentences import subjects

_FOLDS = 10
_INVERSE_PENALTY = 8.0
_NGRAM_SCALE = 0.8
_MIN_NGRAM_COUNT = 2


def main() -> None:
    embedder = Embedder(ModelCache())
    texts, names = zip(*subjects.labelled(), strict=True)
    labels = np.array([[subjects.ORDINARY, *Subject].index(name) for name in names])
    encodings = [embedder.encode(text) for text in texts]
    counts = Counter(key for encoding in encodings for key in ngrams(encoding))
    keys = {key for key, count in counts.items() if count >= _MIN_NGRAM_COUNT}
    binarizer = MultiLabelBinarizer(sparse_output=True)
    present = binarizer.fit_transform([ngrams(encoding) & keys for encoding in encodings])
    dense = np.array([pooled(encoding) for encoding in encodings])
    features = sparse.hstack([dense, _NGRAM_SCALE * normalize(present)]).tocsr()

    model = LogisticRegression(C=_INVERSE_PENALTY, max_iter=1000)
    folds = StratifiedKFold(_FOLDS, shuffle=True, random_state=0)
    held_out = cross_val_predict(model, features, labels, cv=folds, method="predict_proba")
    _report(texts, names, held_out[:, 1:])

    weights = model.fit(features, labels).coef_.T
    np.savez_compressed(
        Path(__file__).with_name(WEIGHTS_FILE),
        subjects=[subject.value for subject in Subject],
        pooled_weights=weights[: -len(keys)].astype(np.float16),
        ngram_weights=(weights[-len(keys) :] * _NGRAM_SCALE).astype(np.float16),
        ngrams=binarizer.classes_.astype(np.int64),
        bias=model.intercept_.astype(np.float32),
        embedder=embedder.identity,
        sentences=subjects.digest(),
    )


def _report(texts: Sequence[str], names: Sequence[str], chances: NDArray[np.float64]) -> None:
    flagged = defaultdict(list)
    for text, name, row in zip(texts, names, chances.tolist(), strict=True):
        flagged[name].append(bool(subject_given(text, dict(zip(Subject, row, strict=True)))))
    print(f"Share flagged, in {_FOLDS}-fold cross-validation\n")
    for name, verdicts in flagged.items():
        print(f"{name:<24}{share(verdicts)}")


if __name__ == "__main__":
    main()
