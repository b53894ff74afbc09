"""Score each word as part of a name, a place or a health detail, with BERT on this device."""

import os
from collections.abc import Sequence
from functools import cache
from importlib import resources
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from aum_core.inference import onnx_sessions
from aum_core.inference.cache import FINDER, ModelCache, catalogue
from aum_core.inference.labels import PIECES_PER_WORD, Scores

WEIGHTS_FILE = "finder.npz"
_NAMES = ("PER", "ORG", "LOC")
_LAYERS = ("layer_3", "layer_7", "layer_12")


@cache
def _own_layer() -> dict[str, NDArray[np.float32]]:
    with resources.files("aum_models").joinpath(WEIGHTS_FILE).open("rb") as file:
        saved = np.load(file)
        parts = ("first", "first_bias", "second", "second_bias")
        return {part: saved[part].astype(np.float32) for part in parts}


class Tagger:
    """Takes no notice of capitals. Safe to call from any thread, and keeps no text."""

    def __init__(self, cache: ModelCache) -> None:
        (path,) = cache.verified(catalogue()[FINDER])
        threads = min(4, max(1, (os.cpu_count() or 1) // 2))
        self._session = onnx_sessions.load(path, threads)
        notes = self._session.get_modelmeta().custom_metadata_map
        ids = {piece: number for number, piece in enumerate(notes["vocabulary"].split("\n"))}
        self._start, self._end, self._unknown = ids["[CLS]"], ids["[SEP]"], ids["[UNK]"]
        tokenizer = Tokenizer(models.WordPiece(ids))
        tokenizer.normalizer = normalizers.BertNormalizer()
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        self._tokenizer = tokenizer.compile()
        # The model tells the first word of a name ("B-PER") from the rest ("I-PER"). Add them up.
        self._sums = np.array(
            [[label[2:] == kind for kind in _NAMES] for label in notes["labels"].split()],
            dtype=np.float32,
        )

    def scores(self, words: Sequence[str]) -> list[Scores]:
        """For each of up to `MOST_WORDS` words."""
        names, states = self.read(words)
        layer = _own_layer()
        hidden = np.maximum(states @ layer["first"] + layer["first_bias"], 0)
        logits = hidden @ layer["second"] + layer["second_bias"]
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        chances = (odds / odds.sum(axis=1, keepdims=True))[:, 1:]
        # On names both have a say: the model knows more of them, and the layer knows chat.
        chances[:, :3] = (chances[:, :3] + names) / 2
        return [Scores(*row) for row in chances.tolist()]

    def read(self, words: Sequence[str]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """A row for each word: the model's own chances of `_NAMES`, and its inner states."""
        ids, edges = [self._start], [1]
        for word in words:
            ids += self._tokenizer.encode(word[:40]).ids[:PIECES_PER_WORD] or [self._unknown]
            edges.append(len(ids))
        ids.append(self._end)
        inputs = {
            "ids": np.array([ids], dtype=np.int64),
            "positions": np.arange(len(ids), dtype=np.int64)[None],
        }
        labels, *layers = self._session.run(["labels", *_LAYERS], inputs)
        pieces = np.concatenate(layers, axis=2)[0]
        states = np.array([pieces[start:end].mean(axis=0) for start, end in pairwise(edges)])
        return labels[0, edges[:-1]] @ self._sums, states
