"""The embedding of each filled field: from memory, else from the vault, else made and stored."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

import numpy as np

from aum_core.compose.candidates import Vector
from aum_core.domain.errors import VaultError
from aum_core.domain.profile import Field
from aum_core.inference.embedder import Embedder
from aum_core.vault.profile_store import ProfileStore


class FieldVectors:
    def __init__(self, store: ProfileStore, embedder: Embedder) -> None:
        self._store = store
        self._embedder = embedder
        self._known: Mapping[tuple[str, str], Vector] = {}

    def of(self, fields: Sequence[Field]) -> dict[str, Vector]:
        known = self._known
        if any((field.key, field.value) not in known for field in fields):
            known = self._known = self._load(fields)
        return {field.key: known[field.key, field.value] for field in fields}

    def _load(self, fields: Sequence[Field]) -> dict[tuple[str, str], Vector]:
        stored = self._store.embeddings(self._embedder.identity)
        made = {
            (field.key, field.value): self._embed(field)
            for field in fields
            if (field.key, field.value) not in stored
        }
        # Storing only saves time, so a vault that cannot be written still gives a preview.
        with suppress(VaultError):
            if made:
                self._store.store_embeddings(self._embedder.identity, made)
        return {key: np.frombuffer(raw, "<f4") for key, raw in (stored | made).items()}

    def _embed(self, field: Field) -> bytes:
        vector = self._embedder.encode(f"{field.spec.label}: {field.value}").vector
        return vector.astype("<f4").tobytes()
