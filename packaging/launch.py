"""Install AUM into .venv and start it. Needs nothing but Python 3.11 to 3.14.

    python3 packaging/launch.py              install, then open the window
    python3 packaging/launch.py test [ARGS]  install, then run pytest with ARGS
    python3 packaging/launch.py engine       get the local engine now, even if it failed before

Each step is skipped when it has already been done.
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
from pathlib import Path

import supported

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
BUILD_ENGINE = ROOT / "packaging" / "build_engine.py"
# On Windows. DETACHED_PROCESS would give each program that the builder starts a blank console.
UNSEEN = ("CREATE_NO_WINDOW", "CREATE_NEW_PROCESS_GROUP", "BELOW_NORMAL_PRIORITY_CLASS")


def run(*arguments: object) -> int:
    return subprocess.call([str(PYTHON), *map(str, arguments)], cwd=ROOT)


def make_venv() -> None:
    ready = VENV / "made-for"
    # A virtual environment holds absolute paths, so one that was moved must be made again.
    if PYTHON.exists() and ready.exists() and ready.read_text("utf-8") == str(ROOT):
        return
    print("Making a private Python environment in .venv", flush=True)
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("Python could not make it. On Debian or Ubuntu: sudo apt-get install python3-venv")
    ready.write_text(str(ROOT), "utf-8")


def install(group: str) -> None:
    lock = ROOT / "packaging" / "requirements" / f"{group}.txt"
    wanted = hashlib.sha256(lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    done = VENV / f"installed-{group}"
    if done.exists() and done.read_text() == wanted:
        return
    print(f"Installing the locked packages ({group}). This happens once.", flush=True)
    pip = ("-m", "pip", "install", "--disable-pip-version-check", "--no-deps")
    if run(*pip, "--require-hashes", "-r", lock) or run(*pip, "--quiet", "--editable", ROOT):
        sys.exit("The installation failed; pip's message above says why. Run this again to resume.")
    done.write_text(wanted)


def open_window() -> int:
    install("app")
    if run("-m", "aum_app.window.desktop.system_libraries"):
        return 1
    # Detached, so that the build outlives both the window and this terminal.
    subprocess.Popen(
        [str(PYTHON), str(BUILD_ENGINE), "--background"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=sum(getattr(subprocess, flag, 0) for flag in UNSEEN),
    )
    if run("-m", "aum_app", "setup"):
        print("Going on without the embedder. The window can fetch it later.", flush=True)
    return run("-m", "aum_app")


def test(arguments: list[str]) -> int:
    install("dev")
    if run("-m", "aum_app.window.desktop.system_libraries") or run("-m", "aum_app", "setup"):
        return 1
    if run(BUILD_ENGINE):
        print("The tests that need the local engine will be skipped. To try again, run:")
        print("    python3 packaging/launch.py engine", flush=True)
    return run("-m", "pytest", "--numprocesses=logical", "--maxprocesses=4", *arguments)


def main(arguments: list[str]) -> int:
    reason = supported.refusal(supported.this_computer())
    if reason:
        sys.exit(f"{reason} Nothing was downloaded.")
    if arguments[:1] not in ([], ["test"], ["engine"]):
        print(__doc__, file=sys.stderr)
        return 2
    make_venv()
    if not arguments:
        return open_window()
    if arguments[0] == "test":
        return test(arguments[1:])
    install("app")
    return run(BUILD_ENGINE, "--retry")


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
