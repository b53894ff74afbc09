"""Compile llama-cpp-python once for this machine, and install it. Run by launch.py, inside .venv.

The wheel is kept in the user's cache, so another checkout does not compile it again. The files
`building` and `failed` tell the app how things stand (see `aum_core.inference.engine`).
"""

import hashlib
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

LOCK = Path(__file__).resolve().parent / "requirements" / "engine.txt"


def build(state: Path, wheels: Path, *, retry: bool) -> bool:
    installed, failed, building = (state / name for name in ("installed", "failed", "building"))
    building.unlink(missing_ok=True)
    if installed.exists() and installed.read_text() == wheels.name:
        return True
    if failed.exists() and not retry:
        return False
    building.touch()
    try:
        # Another checkout may be compiling the same wheel.
        with FileLock(wheels / "lock"):
            succeeded = _install(wheels, state / "build.log")
        if succeeded:
            failed.unlink(missing_ok=True)
            installed.write_text(wheels.name)
        else:
            failed.touch()
    finally:
        building.unlink()
    return succeeded


def _install(wheels: Path, log: Path) -> bool:
    def pip(*arguments: str) -> bool:
        environment = {
            "CMAKE_ARGS": "-DLLAVA_BUILD=OFF",
            "CMAKE_BUILD_PARALLEL_LEVEL": str(min(os.cpu_count() or 1, 8)),
        } | dict(os.environ)
        command = [sys.executable, "-m", "pip", *arguments]
        with log.open("ab") as output:
            return subprocess.call(command, stdout=output, stderr=output, env=environment) == 0

    log.unlink(missing_ok=True)
    compiled = wheels / "compiled"
    if not compiled.exists():
        print("Compiling the local engine. This happens once, and takes about ten minutes.")
        if not pip("wheel", "--no-deps", "--require-hashes", "-r", str(LOCK), "-w", str(wheels)):
            return False
        compiled.touch()
    return pip("install", "--no-deps", "--no-index", *map(str, wheels.glob("*.whl")))


def main(options: list[str]) -> int:
    background = "--background" in options
    if background and sys.platform != "win32":
        os.nice(10)
    version = hashlib.sha256(LOCK.read_bytes()).hexdigest()[:12]
    platform = f"{sys.implementation.cache_tag}-{sysconfig.get_platform()}"
    wheels = platformdirs.user_cache_path("aum") / "engine" / f"{platform}-{version}"
    state = Path(sys.prefix) / "engine"
    for folder in (wheels, state):
        folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(state / "lock", blocking=not background):
            if build(state, wheels, retry="--retry" in options):
                return 0
    except Timeout:
        return 0
    print(f"The local engine could not be built; see {state / 'build.log'}.", file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
