"""What to tell the user about an exception, without ever repeating their data."""

import traceback
from pathlib import Path

from aum_core.domain.errors import AumError


def describe(error: BaseException) -> str:
    """The text of an unexpected exception may quote a field or a key, so only its place shows."""
    if isinstance(error, AumError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}{f': {error.filename}' if error.filename else ''}."
    frames = traceback.extract_tb(error.__traceback__)
    place = f" at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else ""
    return f"AUM met a fault of its own ({type(error).__name__}{place}). Please report it."
