"""Whether the local engine is there. The launcher builds it in the background, and says how far."""

import importlib
import importlib.util
import sys
from pathlib import Path

from filelock import FileLock, Timeout

from aum_core.domain.catalogue import EngineState, EngineStatus

_INSTEAD = (
    "To write on this computer without it, install Ollama from ollama.com, fetch a model there, "
    "and add it as a writer."
)


def engine_status() -> EngineStatus:
    folder = Path(sys.prefix) / "engine"
    if _is_building(folder):
        return EngineStatus(
            EngineState.BUILDING,
            "The local engine is being installed in the background. That happens once, and takes "
            "a few minutes at most. Every other kind of writer works without it.",
        )
    # It may have been installed since this program started.
    importlib.invalidate_caches()
    if importlib.util.find_spec("llama_cpp"):
        return EngineStatus(EngineState.READY, "The local engine is ready.")
    failures = {
        "no-compiler": "No ready-made local engine could be had for this computer, and it has no "
        "C++ compiler to build one.",
        "not-fetched": "The local engine could not be downloaded. AUM tries again when it is next "
        "started.",
        "failed": f"The local engine could not be built; {folder / 'build.log'} says why, and the "
        "manual's page “Installing” says how to try again.",
    }
    for mark, cause in failures.items():
        if (folder / mark).exists():
            return EngineStatus(EngineState.FAILED, f"{cause} {_INSTEAD}")
    return EngineStatus(
        EngineState.ABSENT,
        "The local engine is not installed. The manual's page “Installing” says how to add it. "
        f"{_INSTEAD}",
    )


def _is_building(folder: Path) -> bool:
    """A build that was killed leaves its mark behind, but not its lock."""
    if not (folder / "building").exists():
        return False
    try:
        with FileLock(folder / "lock", blocking=False):
            return False
    except Timeout:
        return True
