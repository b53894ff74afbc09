"""Compile llama-cpp-python once, and install it into the environment that runs this script.

The wheel is kept in the user's cache, so another checkout does not compile it again. The files
`building` and `failed` tell the app how things stand (see `aum_core.inference.engine`).
"""

import argparse
import hashlib
import os
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

LOCK = Path(__file__).resolve().parent / "requirements" / "engine.txt"
# As GCC 12 compiles them, the engine's kernels for Intel's AMX die of an illegal instruction.
# Every compiler takes this flag, unlike `-mno-amx-int8`.
WITHOUT_AMX = "-U__AMX_INT8__"


class Interrupted(Exception):
    """pip was killed, for example at log-out, so the build should be tried again."""


def build(state: Path, wheels: Path, *, retry: bool, portable: bool) -> bool:
    installed, failed, building = (state / name for name in ("installed", "failed", "building"))
    building.unlink(missing_ok=True)
    if installed.exists() and installed.read_text() == wheels.name:
        return True
    if failed.exists() and not retry:
        return False
    building.touch()
    try:
        with _turn(wheels):
            succeeded = _install(wheels, state / "build.log", portable)
        if succeeded:
            failed.unlink(missing_ok=True)
            installed.write_text(wheels.name)
        else:
            failed.touch()
    finally:
        building.unlink()
    return succeeded


def _install(wheels: Path, log: Path, portable: bool) -> bool:
    flags = ["-DLLAVA_BUILD=OFF", os.environ.get("CMAKE_ARGS", "")]
    if portable:
        flags.append("-DGGML_NATIVE=OFF")
    jobs = {"CMAKE_BUILD_PARALLEL_LEVEL": str(min(os.cpu_count() or 1, 8))}
    environment = jobs | dict(os.environ) | {"CMAKE_ARGS": " ".join(flags)}
    for name in ("CFLAGS", "CXXFLAGS"):
        environment[name] = f"{environment.get(name, '')} {WITHOUT_AMX}"

    def pip(*arguments: object) -> bool:
        # pip's own cache ignores the flags, and would hand back a wheel built with others.
        command = [sys.executable, "-m", "pip", *map(str, arguments), "--no-deps", "--no-cache-dir"]
        with log.open("ab") as output:
            code = subprocess.call(command, stdout=output, stderr=output, env=environment)
        if code < 0:
            raise Interrupted
        return code == 0

    log.unlink(missing_ok=True)
    compiled = wheels / "compiled"
    if not compiled.exists():
        print("Compiling the local engine. This happens once, and takes ten to fifteen minutes.")
        for leftover in wheels.glob("*.whl"):
            leftover.unlink()
        if not pip("wheel", "--require-hashes", "-r", LOCK, "-w", wheels):
            return False
        compiled.touch()
    if pip("install", "--no-index", "--force-reinstall", *wheels.glob("*.whl")):
        return True
    # The kept wheels may be damaged, and would then fail every later try as well.
    compiled.unlink()
    return False


@contextmanager
def _turn(folder: Path, *, wait: bool = True) -> Iterator[None]:
    lock = FileLock(folder / "lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        if not wait:
            raise
        print("Waiting for the local engine, which is already being compiled.", flush=True)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--background", action="store_true", help="yield to other work")
    parser.add_argument("--retry", action="store_true", help="build even if it failed before")
    parser.add_argument("--portable", action="store_true", help="for other processors too")
    options = parser.parse_args()
    if options.background and sys.platform != "win32":
        os.nice(10)
    # Turn SIGTERM into an exception, so that the `building` file is removed on the way out.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    version = hashlib.sha256(LOCK.read_bytes() + WITHOUT_AMX.encode()).hexdigest()[:12]
    name = f"{sys.implementation.cache_tag}-{sysconfig.get_platform()}-{version}"
    name += "-portable" if options.portable else ""
    wheels = platformdirs.user_cache_path("aum") / "engine" / name
    state = Path(sys.prefix) / "engine"
    for folder in (wheels, state):
        folder.mkdir(parents=True, exist_ok=True)
    try:
        with _turn(state, wait=not options.background):
            if build(state, wheels, retry=options.retry, portable=options.portable):
                return 0
    except Timeout:
        return 0
    except (Interrupted, KeyboardInterrupt):
        print("The build of the local engine was stopped. It restarts next time.", file=sys.stderr)
        return 130
    print(f"The local engine could not be built; see {state / 'build.log'}.", file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main())
