"""Prove that each supported system and Python can install the locks without a compiler.

It asks the package index which wheels there are, and installs nothing. Needs uv, which the `dev`
extra brings. The local engine is apart: see `build_engine.py`.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from supported import SYSTEMS, System

LOCKS = Path(__file__).resolve().parent / "requirements"


def missing(system: System, python: str) -> str:
    """What uv says against the install, or "" if there is a wheel of everything."""
    macos = {"MACOSX_DEPLOYMENT_TARGET": f"{system.oldest[0]}.0"} if system.name == "Darwin" else {}
    with tempfile.TemporaryDirectory() as empty:
        done = subprocess.run(
            [
                *(sys.executable, "-m", "uv", "pip", "install", "--dry-run", "--target", empty),
                *("--python-platform", system.target, "--python-version", python),
                *("--only-binary", ":all:", "--require-hashes", "--quiet", "--system-certs"),
                *(f"--requirements={LOCKS / name}.txt" for name in ("dev", "engine-needs")),
            ],
            env=os.environ | macos,
            capture_output=True,
            text=True,
        )
    return (done.stderr.strip() or "uv failed") if done.returncode else ""


def main() -> int:
    failed = False
    for system in SYSTEMS:
        for python in system.pythons:
            problem = missing(system, python)
            print(f"{system.label}, Python {python}: {problem or 'all wheels'}", flush=True)
            failed |= bool(problem)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
