"""The models that AUM can fetch."""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True)
class ModelFile:
    path: str
    size: int
    sha256: str


@dataclass(frozen=True)
class CatalogueModel:
    name: str
    label: str
    about: str
    licence: str
    repository: str
    revision: str
    files: tuple[ModelFile, ...]
    memory_gb: int = 0
    convert: bool = False
    offered: bool = False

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
    state: EngineState
    message: str
