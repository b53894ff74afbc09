"""Score each word as part of a name, a place or a health detail, with BERT on this device."""

import os
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from aum_core.inference.cache import FINDER, ModelCache, catalogue
from aum_core.inference.labels import LABELS, PIECES_PER_WORD

# onnxruntime reports usage to its makers unless this is set before it is first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime


class Tagger:
    """Takes no notice of capitals. Safe to call from any thread, and keeps no text."""

    def __init__(self, cache: ModelCache) -> None:
        (path,) = cache.verified(catalogue()[FINDER])
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(4, max(1, (os.cpu_count() or 1) // 2))
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            str(path), options, providers=["CPUExecutionProvider"]
        )
        notes = self._session.get_modelmeta().custom_metadata_map
        ids = {piece: number for number, piece in enumerate(notes["vocabulary"].split("\n"))}
        self._start, self._end, self._unknown = ids["[CLS]"], ids["[SEP]"], ids["[UNK]"]
        tokenizer = Tokenizer(models.WordPiece(ids))
        tokenizer.normalizer = normalizers.BertNormalizer()
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        self._tokenizer = tokenizer.compile()
        # The model tells the first word of a name ("B-PER") from the rest ("I-PER"). Add them up.
        self._sums = np.array(
            [[label[2:] == kind for kind in LABELS] for label in notes["labels"].split()],
            dtype=np.float32,
        )

    def scores(self, words: Sequence[str]) -> NDArray[np.float32]:
        """A row for each of up to `MOST_WORDS` words, with the chance of each of `LABELS`."""
        ids, firsts = [self._start], []
        for word in words:
            firsts.append(len(ids))
            ids += self._tokenizer.encode(word[:40]).ids[:PIECES_PER_WORD] or [self._unknown]
        ids.append(self._end)
        inputs = {
            "ids": np.array([ids], dtype=np.int64),
            "positions": np.arange(len(ids), dtype=np.int64)[None],
        }
        (labels,) = self._session.run(["labels"], inputs)
        scores: NDArray[np.float32] = labels[0, firsts] @ self._sums
        return scores
