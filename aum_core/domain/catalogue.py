"""The models that AUM can fetch."""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True)
class ModelFile:
    """One file of a download. It is used only if its size and hash match these."""

    path: str
    size: int
    sha256: str


@dataclass(frozen=True)
class CatalogueModel:
    """A model that AUM can download, pinned to one revision of its repository."""

    name: str
    label: str
    about: str
    licence: str
    repository: str
    revision: str
    files: tuple[ModelFile, ...]
    memory_gb: int = 0
    convert: bool = False
    """Whether its files are converted on this device after the download."""
    offered: bool = False
    """Whether the window lists it among the writers to download."""

    @property
    def download_size(self) -> int:
        return sum(file.size for file in self.files)


class EngineState(StrEnum):
    """Whether llama-cpp-python, which runs GGUF files, can be used."""

    READY = "ready"
    BUILDING = "building"
    FAILED = "failed"
    ABSENT = "absent"


@dataclass(frozen=True)
class EngineStatus:
    """Whether GGUF files can be run, with an explanation for the user."""

    state: EngineState
    message: str

    @property
    def will_run(self) -> bool:
        """Whether a writer that is downloaded now can be expected to run."""
        return self.state in (EngineState.READY, EngineState.BUILDING)
