"""Writing a file that another program may read at any moment."""

import os
import shutil
import tempfile
from pathlib import Path


def write_whole(path: Path, content: bytes, mode: int = 0o600) -> Path:
    """A link stays a link, and a file keeps its permissions. `mode` is for a new one."""
    target = path.resolve()
    if target.exists():
        # Replacing needs only the folder's permission, and would override a read-only file.
        target.open("ab").close()
    target.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=".aum-")
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(handle)
        if target.exists():
            shutil.copymode(target, draft)
        else:
            draft.chmod(mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    return path
