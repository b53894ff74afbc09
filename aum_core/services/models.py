"""The models on this device: fetching them, and routing a request. Needs no vault."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from aum_core.domain import limits
from aum_core.domain.catalogue import CatalogueModel, EngineStatus
from aum_core.domain.errors import ModelMissing, NotFound
from aum_core.domain.text import checked_text
from aum_core.domain.work import Cancellation, OnProgress, ignore
from aum_core.inference.cache import EMBEDDER, FINDER, ModelCache, catalogue

if TYPE_CHECKING:
    from aum_core.compose.candidates import Vector
    from aum_core.details.finder import Finder
    from aum_core.details.subjects import SubjectDetector
    from aum_core.domain.tasks import Route
    from aum_core.inference.reader import Reader

__all__ = ["EMBEDDER", "FINDER", "Models"]
# A computer that is sold with 8 GB reports less, since its graphics take a share.
_MEMORY_ALLOWANCE = 1.1


class Models:
    """The embedder, the finder and the writers. Safe to call from any thread."""

    def __init__(self, folder: Path | None = None) -> None:
        """By default the folder is `AUM_MODELS`, or else the platform's cache."""
        self._cache = ModelCache(folder)
        self._lock = threading.Lock()
        self._loaded: Reader | None = None
        self._detector: SubjectDetector | None = None
        self._finder_lock = threading.Lock()
        self._loaded_finder: Finder | None = None
        self._finder_stamp: int | None = None

    def writers(self) -> list[CatalogueModel]:
        return [model for name, model in catalogue().items() if name not in (EMBEDDER, FINDER)]

    def writers_that_fit(self) -> list[CatalogueModel]:
        """The offered writers that this computer has the memory for, best first."""
        # Imported late, to keep it off the start-up path.
        import psutil

        memory_gb = psutil.virtual_memory().total / 1e9 * _MEMORY_ALLOWANCE
        return [m for m in self.writers() if m.offered and m.memory_gb <= memory_gb]

    def describe(self, name: str) -> CatalogueModel:
        if name not in catalogue():
            known = ", ".join(model.name for model in self.writers())
            raise NotFound(f"There is no model called {name!r}. Choose from: {known}.")
        return catalogue()[name]

    def has(self, name: str) -> bool:
        return self._cache.has(self.describe(name))

    def path(self, name: str) -> Path:
        return self._cache.main_path(self.describe(name))

    def install(
        self,
        name: str,
        on_progress: OnProgress = ignore,
        cancellation: Cancellation | None = None,
        folder: Path | None = None,
    ) -> Path:
        """Download a model, or copy it from `folder`, verify it, and return its main file."""
        model = self.describe(name)
        return self._cache.install(model, on_progress, cancellation or Cancellation(), folder)

    def size_on_disk(self, name: str) -> int:
        return self._cache.size_on_disk(self.describe(name))

    def remove(self, name: str) -> None:
        """Delete its files. A writer that uses it works again once it is fetched again."""
        self._cache.remove(self.describe(name))

    def engine(self) -> EngineStatus:
        from aum_core.inference.engine import engine_status

        return engine_status()

    def route(self, request: str) -> "Route":
        request = checked_text(request, "The request", limits.REQUEST_CHARS)
        return self._reader().read(request).route

    def embed(self, text: str) -> "Vector":
        """The text's meaning as a unit vector. Only its first 256 tokens count."""
        return self._reader().embedder.encode(text).vector

    def _reader(self) -> "Reader":
        """For the other services. Loads the embedder, and numpy with it, on first use."""
        with self._lock:
            if self._loaded is None:
                from aum_core.inference.reader import Reader

                self._loaded = Reader(self._cache)
            return self._loaded

    def _subjects(self) -> "SubjectDetector":
        """For the other services. Ask each time: it is reduced only until the embedder comes."""
        from aum_core.details.subjects import SubjectDetector

        if self._detector is None:
            try:
                embedder = self._reader().embedder
            except ModelMissing:
                return SubjectDetector()
            from aum_core.inference.subject_scorer import SubjectScorer

            self._detector = SubjectDetector(SubjectScorer(embedder))
        return self._detector

    def _finder(self) -> "Finder":
        """For the other services. Ask each time: a reduced finder is replaced once it can be."""
        from aum_core.details.finder import Finder
        from aum_core.inference.tagger import Tagger

        with self._finder_lock:
            finder, stamp = self._loaded_finder, None
            with suppress(OSError):
                stamp = self.path(FINDER).stat().st_mtime_ns
            if finder is None or (finder.reduced and stamp != self._finder_stamp):
                try:
                    finder = Finder(Tagger(self._cache))
                except ModelMissing:
                    finder = Finder()
                self._loaded_finder, self._finder_stamp = finder, stamp
            return finder
