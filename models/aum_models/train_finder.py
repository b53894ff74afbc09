"""Train the finder's own layer: `python -m aum_models.train_finder`.

The downloaded model learned from news, and knows nothing of health or of chat. This layer reads
its inner states. Run this after changing `sentences/details.toml`, the model or `Tagger.read`.
"""

import hashlib
import random
import re
import tomllib
import warnings
from collections.abc import Iterator
from importlib import resources
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from aum_core.details.finder import RULES_ONLY
from aum_core.details.words import keys_of, words_of
from aum_core.inference.cache import ModelCache
from aum_core.inference.labels import MOST_WORDS, OWN_LABELS
from aum_core.inference.tagger import WEIGHTS_FILE, Tagger
from aum_models import sentences

Example = list[tuple[str, str | None]]
"""Words with their labels. A word whose label is not known has None."""

_SOURCE = resources.files(sentences).joinpath("details.toml")
_LABELS = {
    "name": "person",
    "organisation": "organisation",
    "place": "place",
    "address": "place",
    "condition": "condition",
    "medicine": "medicine",
    "procedure": "medicine",
}
_ARTICLES = ("a", "an", "the")
_ROUNDS = 22
_HIDDEN_UNITS = 96
_DETAIL_WEIGHT = 3
_INVENTED_SHARE = 0.2


def digest() -> str:
    """Hash the templates, so that weights trained on others can be told."""
    return hashlib.sha256(_SOURCE.read_text("utf-8").encode()).hexdigest()


def main() -> None:
    tagger = Tagger(ModelCache())
    chance = random.Random(0)
    examples = [*_filled_templates(chance), *_plain_requests()]
    chance.shuffle(examples)
    states, labels = _states(tagger, _passages(examples, chance))
    mean, spread = states.mean(axis=0), states.std(axis=0)
    network = MLPClassifier((_HIDDEN_UNITS,), alpha=0.3, max_iter=10, random_state=0)
    # A missed detail costs more than a word that is hidden for nothing.
    weights = np.where(labels == OWN_LABELS.index("none"), 1, _DETAIL_WEIGHT)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network.fit((states - mean) / spread, labels, sample_weight=weights)
    first = network.coefs_[0] / spread[:, None]
    np.savez_compressed(
        Path(__file__).with_name(WEIGHTS_FILE),
        first=first.astype(np.float16),
        first_bias=network.intercepts_[0] - mean @ first,
        second=network.coefs_[1],
        second_bias=network.intercepts_[1],
        sentences=digest(),
    )
    print(f"Trained on {len(labels):,} words. To measure it: python -m tests.benchmarks.details")


def _filled_templates(chance: random.Random) -> Iterator[Example]:
    source = tomllib.loads(_SOURCE.read_text("utf-8"))
    fillings = {slot: text.split("|") for slot, text in source["fillings"].items()}
    for template in source["templates"].splitlines():
        first, *rest = re.split(r"\{(\w+)\}", template)
        for _ in range(_ROUNDS if rest else 2):
            example: Example = [(key, "none") for key in keys_of(first)]
            for slot, after in zip(rest[::2], rest[1::2], strict=True):
                keys = keys_of(chance.choice(fillings[slot]))
                if slot in ("medicine", "organisation") and chance.random() < _INVENTED_SHARE:
                    keys = (_brand(chance, fillings["medicine"]),)
                if keys[0] in _ARTICLES:
                    determined = example and example[-1][0] in (
                        *_ARTICLES,
                        "my",
                        "his",
                        "her",
                        "'s",
                    )
                    example += [] if determined else [(keys[0], "none")]
                    keys = keys[1:]
                example += [(key, _LABELS.get(slot, "none")) for key in keys]
                example += [(key, "none") for key in keys_of(after)]
            yield example


def _brand(chance: random.Random, medicines: list[str]) -> str:
    """A name that no model has seen, so that only its context says what it is."""
    one, other = (keys_of(chance.choice(medicines))[0] for _ in range(2))
    return one[:4] + other[-4:]


def _plain_requests() -> Iterator[Example]:
    """The classifier's requests show ordinary words. Whatever may be a detail goes unlabelled."""
    for text, _ in sentences.labelled():
        spans = RULES_ONLY.find(text)
        yield [
            (word.key, None if doubtful or (word.is_capitalised and word.start) else "none")
            for word in words_of(text)[:MOST_WORDS]
            for doubtful in [any(span.start <= word.start < span.end for span in spans)]
        ]


def _passages(examples: list[Example], chance: random.Random) -> Iterator[Example]:
    """Some alone and some run together, as the finder meets them."""
    passage: Example = []
    for example in examples:
        if passage and (chance.random() < 0.4 or len(passage + example) > MOST_WORDS):
            yield passage
            passage = []
        passage += example
    yield passage


def _states(
    tagger: Tagger, passages: Iterator[Example]
) -> tuple[NDArray[np.float32], NDArray[np.int_]]:
    rows, labels = [], []
    for passage in passages:
        _, states = tagger.read([key for key, _ in passage])
        for state, (key, label) in zip(states, passage, strict=True):
            if label and key[:1].isalnum():
                rows.append(state)
                labels.append(OWN_LABELS.index(label))
    return np.array(rows), np.array(labels)


if __name__ == "__main__":
    main()
