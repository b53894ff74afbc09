"""Whether the local engine is there. The launcher builds it in the background, and says how far."""

import importlib
import importlib.util
import sys
from pathlib import Path

from filelock import FileLock, Timeout

from aum_core.domain.catalogue import EngineState, EngineStatus

_OTHERS = "Every other kind of writer works without it."


def engine_status() -> EngineStatus:
    folder = Path(sys.prefix) / "engine"
    if _is_building(folder):
        return EngineStatus(
            EngineState.BUILDING,
            "The local engine is being built in the background. That happens once, and takes "
            f"ten to fifteen minutes. {_OTHERS}",
        )
    # It may have been installed since this program started.
    importlib.invalidate_caches()
    if importlib.util.find_spec("llama_cpp"):
        return EngineStatus(EngineState.READY, "The local engine is ready.")
    if (folder / "failed").exists():
        return EngineStatus(
            EngineState.FAILED,
            f"The local engine could not be built; {folder / 'build.log'} says why. It needs a "
            f"C++ compiler. To try again, run `python3 packaging/launch.py engine`. {_OTHERS}",
        )
    return EngineStatus(
        EngineState.ABSENT,
        'The local engine is not installed. Add it with `pip install ".[local]"` in AUM\'s '
        f"folder. {_OTHERS}",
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
