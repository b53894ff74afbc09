"""Get llama-cpp-python once, and install it into the environment that runs this script.

It takes its makers' wheel where one fits, and compiles it otherwise. The wheel is kept in the
user's cache for other checkouts. Files such as `building` and `failed` tell the app how things
stand (see `aum_core.inference.engine`).
"""

import argparse
import hashlib
import os
import re
import signal
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout
from local_engine import prebuilt, source
from local_engine.commands import Commands, Interrupted

LOCKS = Path(__file__).resolve().parent / "requirements"
ENGINE_LOCK, NEEDS_LOCK = LOCKS / "engine.txt", LOCKS / "engine-needs.txt"
_NO_COMPILER = (
    "No ready-made local engine could be had for this computer, and it has no C++ compiler to "
    "build one. To write on this computer, install Ollama from ollama.com; AUM can use it."
)


class Outcome(Enum):
    """How a try ended. Each is also the name of the file that it leaves for the app."""

    INSTALLED = "installed"
    FAILED = "failed"
    NO_COMPILER = "no-compiler"
    NOT_FETCHED = "not-fetched"


def build(state: Path, wheels: Path, *, retry: bool, portable: bool) -> Outcome:
    """Only a failed compile is not tried again unasked: the other failures cost seconds."""
    installed, building = state / Outcome.INSTALLED.value, state / "building"
    building.unlink(missing_ok=True)
    if installed.exists() and installed.read_text() == wheels.name:
        return Outcome.INSTALLED
    if (state / Outcome.FAILED.value).exists() and not retry:
        return Outcome.FAILED
    building.touch()
    try:
        for earlier in Outcome:
            (state / earlier.value).unlink(missing_ok=True)
        with _turn(wheels):
            outcome = _get(Commands(state / "build.log"), wheels, portable)
        (state / outcome.value).write_text(wheels.name)
    finally:
        building.unlink()
    return outcome


def _get(commands: Commands, wheels: Path, portable: bool) -> Outcome:
    [(version, sha256)] = re.findall(r"==(\S+).*?sha256:(\w+)", ENGINE_LOCK.read_text(), re.DOTALL)
    try:
        if (wheels / "whole").exists() and _install(commands, wheels):
            return Outcome.INSTALLED
        _discard(wheels)
        # A bundle holds only what the locks' hashes vouch for.
        if (
            not portable
            and prebuilt.fetch(commands, version, wheels)
            and _install(commands, wheels)
        ):
            return Outcome.INSTALLED
        _discard(wheels)
        if not source.has_compiler():
            return Outcome.NO_COMPILER
        print("Compiling the local engine. This happens once, and takes a few minutes.", flush=True)
        made = source.make_wheel(commands, version, sha256, wheels, portable)
        return Outcome.INSTALLED if made and _install(commands, wheels) else Outcome.FAILED
    except source.NotFetched as error:
        commands.note(str(error))
        return Outcome.NOT_FETCHED


def _install(commands: Commands, wheels: Path) -> bool:
    """Leaves no engine behind that does not load, as the app would take it to be ready."""
    (wheels / "whole").touch()
    if not commands.pip("install", "--no-deps", "--require-hashes", "-r", NEEDS_LOCK):
        raise source.NotFetched("The packages that the engine needs could not be installed.")
    alone = ("--no-deps", "--no-index", "--force-reinstall")
    if commands.pip("install", *alone, *wheels.glob("*.whl")) and commands.engine_loads():
        return True
    commands.pip("uninstall", "--yes", "llama-cpp-python")
    _discard(wheels)
    return False


def _discard(wheels: Path) -> None:
    for leftover in (wheels / "whole", *wheels.glob("*.whl")):
        leftover.unlink(missing_ok=True)


@contextmanager
def _turn(folder: Path, *, wait: bool = True) -> Iterator[None]:
    lock = FileLock(folder / "lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        if not wait:
            raise
        print("Waiting for the local engine, which is already being installed.", flush=True)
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
    recipe = ENGINE_LOCK.read_bytes() + source.SETTINGS.read_bytes() + source.WITHOUT_AMX.encode()
    version = hashlib.sha256(recipe).hexdigest()[:12]
    name = f"{sys.implementation.cache_tag}-{sysconfig.get_platform()}-{version}"
    name += "-portable" if options.portable else ""
    wheels = platformdirs.user_cache_path("aum") / "engine" / name
    state = Path(sys.prefix) / "engine"
    for folder in (wheels, state):
        folder.mkdir(parents=True, exist_ok=True)
    try:
        with _turn(state, wait=not options.background):
            outcome = build(state, wheels, retry=options.retry, portable=options.portable)
    except Timeout:
        return 0
    except (Interrupted, KeyboardInterrupt):
        print("The build of the local engine was stopped. It restarts next time.", file=sys.stderr)
        return 130
    if outcome is Outcome.NO_COMPILER:
        print(_NO_COMPILER, file=sys.stderr)
    elif outcome is not Outcome.INSTALLED:
        print(f"The local engine could not be built; see {state / 'build.log'}.", file=sys.stderr)
    return int(outcome is not Outcome.INSTALLED)


if __name__ == "__main__":
    sys.exit(main())
