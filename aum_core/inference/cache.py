"""The catalogue, and the folder where its models are kept, apart from any vault."""

import hashlib
import os
import shutil
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from importlib import resources
from pathlib import Path

import platformdirs

from aum_core import diagnostics
from aum_core.domain.catalogue import CatalogueModel, ModelFile
from aum_core.domain.errors import DownloadFailed, ModelMissing
from aum_core.domain.work import Cancellation, OnProgress, Progress

EMBEDDER = "embedder"
FINDER = "finder"


@cache
def catalogue() -> Mapping[str, CatalogueModel]:
    text = resources.files("aum_models").joinpath("catalogue.toml").read_text("utf-8")
    return {
        name: CatalogueModel(
            name=name, **entry | {"files": tuple(ModelFile(**file) for file in entry["files"])}
        )
        for name, entry in tomllib.loads(text).items()
    }


def is_pinned_file(path: Path, file: ModelFile) -> bool:
    return path.is_file() and path.stat().st_size == file.size and _sha256(path) == file.sha256


def _sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _checksum_path(converted: Path) -> Path:
    """Converted bytes depend on the libraries' versions, so the catalogue cannot pin them."""
    return converted.with_name(converted.name + ".sha256")


class ModelCache:
    """A file gets its final name only once it is whole and verified."""

    def __init__(self, root: Path | None = None) -> None:
        default = os.environ.get("AUM_MODELS") or platformdirs.user_cache_path("aum") / "models"
        self.root = Path(root or default).expanduser().absolute()

    def file_path(self, model: CatalogueModel, file: ModelFile) -> Path:
        return self.root / model.name / Path(file.path).name

    def main_path(self, model: CatalogueModel) -> Path:
        """The file that an engine loads."""
        if model.convert:
            ending = "int8.onnx" if model.name == FINDER else "Q8_0.gguf"
            return self.root / model.name / f"{model.repository.split('/')[1]}-{ending}"
        return self.file_path(model, model.files[0])

    def has(self, model: CatalogueModel) -> bool:
        if model.convert:
            return self.main_path(model).is_file()
        return all(self.file_path(model, file).is_file() for file in model.files)

    def size_on_disk(self, model: CatalogueModel) -> int:
        """Counts a download that was interrupted too."""
        with suppress(OSError):
            return sum(path.stat().st_size for path in (self.root / model.name).glob("*"))
        return 0

    def remove(self, model: CatalogueModel) -> None:
        with self._exclusive(model):
            for path in (self.root / model.name).iterdir():
                if path.suffix != ".lock":
                    path.unlink()

    def verified(self, model: CatalogueModel) -> list[Path]:
        """The model's files in catalogue order, or the one made from them, hashed again."""
        advice = "Download it in the window, or run `aum setup`."
        if not self.has(model):
            raise ModelMissing(f"The {model.name} is not on this device yet. {advice}")
        if not self._is_installed(model):
            raise ModelMissing(f"The {model.name}'s files are damaged. {advice}")
        if model.convert:
            return [self.main_path(model)]
        return [self.file_path(model, file) for file in model.files]

    def install(
        self,
        model: CatalogueModel,
        on_progress: OnProgress,
        cancellation: Cancellation,
        folder: Path | None = None,
    ) -> Path:
        """Fetch what is missing, from `folder` if given, and return the main file."""
        main = self.main_path(model)
        if self._is_installed(model):
            return main
        with diagnostics.download(model), self._exclusive(model):
            self._fetch(model, on_progress, cancellation, folder)
            if model.convert:
                self._convert(model, on_progress, cancellation)
        return main

    def _is_installed(self, model: CatalogueModel) -> bool:
        if not model.convert:
            return all(is_pinned_file(self.file_path(model, file), file) for file in model.files)
        main = self.main_path(model)
        try:
            return _checksum_path(main).read_bytes() == _sha256(main).encode()
        except FileNotFoundError:
            # A writer that an earlier release converted has no checksum.
            return model.name != FINDER and self.has(model)
        except OSError:
            return False

    @contextmanager
    def _exclusive(self, model: CatalogueModel) -> Iterator[None]:
        # Imported late, to keep it off the start-up path.
        from filelock import FileLock, Timeout

        folder = self.root / model.name
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder / "install.lock", blocking=False):
                yield
        except Timeout:
            raise DownloadFailed(f"{model.label} is being downloaded by another AUM.") from None
        except OSError as error:
            raise DownloadFailed(
                f"Could not change {model.label} in {self.root}: {error.strerror or error}."
            ) from error

    def _fetch(
        self,
        model: CatalogueModel,
        on_progress: OnProgress,
        cancellation: Cancellation,
        folder: Path | None,
    ) -> None:
        from aum_core.inference.download import download

        finished = 0

        def report(received: int) -> None:
            cancellation.check()
            on_progress(Progress("Downloading", finished + received, model.download_size))

        for file in model.files:
            target = self.file_path(model, file)
            if not is_pinned_file(target, file):
                partial = target.with_name(target.name + ".part")
                if folder:
                    shutil.copyfile(_find_in(folder, file), partial)
                else:
                    download(model, file, partial, report)
                if not is_pinned_file(partial, file):
                    partial.unlink()
                    raise DownloadFailed(
                        f"{target.name} is not the expected file (its SHA-256 differs), so it "
                        "was not kept."
                    )
                partial.replace(target)
            finished += file.size

    def _convert(
        self, model: CatalogueModel, on_progress: OnProgress, cancellation: Cancellation
    ) -> None:
        def report(done: int, total: int) -> None:
            cancellation.check()
            on_progress(Progress("Preparing", done, total))

        main = self.main_path(model)
        partial = main.with_name(main.name + ".part")
        if model.name == FINDER:
            from aum_core.inference.convert_tagger import convert_to_onnx

            convert_to_onnx(main.parent, partial, report)
        else:
            from aum_core.inference.convert import convert_to_gguf

            convert_to_gguf(main.parent, partial, model.repository, report)
        _checksum_path(main).write_bytes(_sha256(partial).encode())
        partial.replace(main)
        for file in model.files:
            self.file_path(model, file).unlink()


def _find_in(folder: Path, file: ModelFile) -> Path:
    """Accept both a copy of the repository and its files side by side."""
    for candidate in (folder / file.path, folder / Path(file.path).name):
        if candidate.is_file():
            return candidate
    raise DownloadFailed(f"{folder} does not hold {Path(file.path).name}.")
