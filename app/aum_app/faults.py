"""Faults, reported without ever repeating the user's data."""

import sys
import traceback
from contextlib import suppress
from pathlib import Path

from aum_core.domain.errors import AumError

_REPORT_IT = "Please report it, with the diagnostic log (in the Help menu, or `aum diagnostics`)."


def describe(error: BaseException) -> str:
    """What to tell the user. An unexpected error's text may quote a key, so it is left out."""
    if isinstance(error, AumError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}{f': {error.filename}' if error.filename else ''}."
    frames = traceback.extract_tb(error.__traceback__)
    place = f" at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else ""
    return f"AUM met a fault of its own ({type(error).__name__}{place}). {_REPORT_IT}"


def forbid_core_dumps() -> None:
    """A dump would put the open vault and its key on disk. Child processes inherit this."""
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":
        # The limit does not apply when Linux pipes dumps to a crash reporter. This filter does.
        with suppress(OSError):
            Path("/proc/self/coredump_filter").write_text("0")
