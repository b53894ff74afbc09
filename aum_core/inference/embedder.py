"""Sentence embeddings from the quantised all-MiniLM-L6-v2, on this device."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from aum_core.inference import onnx_sessions
from aum_core.inference.cache import EMBEDDER, ModelCache, catalogue

_MAX_TOKENS = 256
# Tokenising a whole 100,000-character request only to keep its start would be wasted work.
_MAX_CHARS = _MAX_TOKENS * 16


@dataclass(frozen=True)
class Encoding:
    """What the embedder makes of one text."""

    tokens: NDArray[np.float32]
    """One row per token, from [CLS] to [SEP]."""
    ids: tuple[int, ...]
    """The vocabulary id of each row."""
    vector: NDArray[np.float32]
    """The mean of the rows, at unit length."""


class Embedder:
    """Safe to call from any thread."""

    def __init__(self, cache: ModelCache) -> None:
        model = catalogue()[EMBEDDER]
        weights, vocabulary = cache.verified(model)
        self.identity = model.files[0].sha256
        tokenizer = Tokenizer.from_file(str(vocabulary))
        tokenizer.padding = None
        tokenizer.truncation = Truncation(_MAX_TOKENS)
        self._tokenizer = tokenizer.compile()
        self._session = onnx_sessions.load(weights, threads=1)

    def encode(self, text: str) -> Encoding:
        """Embed one text. Never batch: the quantised model's output depends on its batch mates."""
        ids = self._tokenizer.encode(text[:_MAX_CHARS]).ids
        row = np.array([ids], dtype=np.int64)
        inputs = {
            "input_ids": row,
            "attention_mask": np.ones_like(row),
            "token_type_ids": np.zeros_like(row),
        }
        tokens = self._session.run(None, inputs)[0][0]
        mean = tokens.mean(axis=0)
        return Encoding(tokens, tuple(ids), mean / np.linalg.norm(mean))
