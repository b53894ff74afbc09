"""LUAR authorship embeddings (Rivera-Soto et al., 2021). Needs the `luar` extra.

Loading downloads the model and runs Python code from its repository, so nothing here may be
reached unless the user has asked for that.
"""

import os
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aum_core.domain.errors import ModelMissing

REPOSITORY = "rrivera1849/LUAR-MUD"
REVISION = "f1db50251805ed69b43cf4f72ea2f0e231f36a1c"
_MOST_TOKENS = 512


class Luar:
    """Scores how likely two texts are to share an author, as the cosine of their embeddings."""

    def __init__(self) -> None:
        # The hub's client reads these when it is first imported.
        os.environ["HF_HUB_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_IMPLICIT_TOKEN"] = "1"
        try:
            import torch
            from transformers import AutoModel, AutoTokenizer
        except ImportError as error:
            raise ModelMissing("LUAR needs the `luar` extra. Nothing was sent.") from error
        pinned = {"revision": REVISION, "token": False, "trust_remote_code": True}
        self._no_gradients = torch.inference_mode
        self._embedding = lru_cache(maxsize=32)(self._embed)
        try:
            self._tokenizer: Any = AutoTokenizer.from_pretrained(REPOSITORY, **pinned)
            self._model: Any = AutoModel.from_pretrained(
                REPOSITORY, code_revision=REVISION, **pinned
            ).eval()
            # Find out now if the model's code and the installed libraries disagree.
            self._embed("A first text.")
        except Exception as error:  # the repository's own code may raise anything
            raise ModelMissing(f"LUAR could not be loaded, so nothing was sent: {error}") from error

    def similarity(self, reference: str, draft: str) -> float:
        return float(self._embedding(reference) @ self._embedding(draft))

    def _embed(self, text: str) -> NDArray[np.float64]:
        tokens = self._tokenizer(
            [text], max_length=_MOST_TOKENS, truncation=True, return_tensors="pt"
        )
        # The model takes (authors, texts by each author, tokens).
        inputs = {name: tokens[name].reshape(1, 1, -1) for name in ("input_ids", "attention_mask")}
        with self._no_gradients():
            vector = np.asarray(self._model(**inputs)[0], dtype=np.float64)
        return np.asarray(vector / np.linalg.norm(vector))
