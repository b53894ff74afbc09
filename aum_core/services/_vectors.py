"""The embeddings of fields and samples: from memory, else from the vault, else made and stored."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

import numpy as np

from aum_core.compose.candidates import Vector
from aum_core.domain.errors import VaultError
from aum_core.domain.profile import Field, Sample
from aum_core.inference.embedder import Embedder
from aum_core.vault.profile_store import ProfileStore


class Vectors:
    """A field is embedded with its label. A sample goes by the request that it answers."""

    def __init__(self, store: ProfileStore, embedder: Embedder) -> None:
        self._store = store
        self._embedder = embedder
        self._known: Mapping[tuple[str, str], Vector] = {}

    def of(self, entries: Sequence[Field | Sample]) -> dict[str, Vector]:
        known, names = self._known, [_name(entry) for entry in entries]
        if any(name not in known for name in names):
            known = self._known = self._load(entries)
        return {name[0]: known[name] for name in names}

    def _load(self, entries: Sequence[Field | Sample]) -> dict[tuple[str, str], Vector]:
        stored = self._store.embeddings(self._embedder.identity)
        made = {_name(entry): self._embed(entry) for entry in entries if _name(entry) not in stored}
        # Storing only saves time, so a vault that cannot be written still gives a preview.
        with suppress(VaultError):
            if made:
                self._store.store_embeddings(self._embedder.identity, made)
        return {key: np.frombuffer(raw, "<f4") for key, raw in (stored | made).items()}

    def _embed(self, entry: Field | Sample) -> bytes:
        text = f"{entry.spec.label}: {entry.value}" if isinstance(entry, Field) else entry.request
        return self._embedder.encode(text).vector.astype("<f4").tobytes()


def _name(entry: Field | Sample) -> tuple[str, str]:
    return entry.key, entry.value if isinstance(entry, Field) else entry.request
