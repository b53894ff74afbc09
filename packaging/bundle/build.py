"""Build AUM as one folder, dist/aum, for the system that this runs on. Needs Python 3.11+."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
LOCKS = ROOT / "packaging" / "requirements"
WORK = ROOT / "build" / "bundle"
VENV = WORK / "venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*command: object) -> None:
    if subprocess.call(list(map(str, command)), cwd=ROOT):
        sys.exit("The bundle was not built; the message above says why.")


def install(*what: object) -> None:
    run(PYTHON, "-m", "pip", "install", "--quiet", "--no-deps", *what)


def install_engine(wheel: Path | None) -> None:
    if wheel is None:
        run(PYTHON, HERE.parent / "build_engine.py", "--portable")
        return
    install("--require-hashes", "-r", LOCKS / "engine-needs.txt")
    install(wheel.resolve())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--engine-wheel",
        type=Path,
        metavar="FILE",
        help="use this llama-cpp-python wheel instead of compiling one; "
        "for other people's computers it must have been built with GGML_NATIVE=OFF",
    )
    wheel = parser.parse_args().engine_wheel
    if wheel and not wheel.is_file():
        parser.error(f"there is no file {wheel}")
    # A new environment each time, so that nothing but the locked packages can get in.
    print("Installing the locked packages.", flush=True)
    run(sys.executable, "-m", "venv", "--clear", VENV)
    install("--require-hashes", "-r", LOCKS / "app.txt", "-r", LOCKS / "bundle.txt")
    install(ROOT)
    install_engine(wheel)
    print("Freezing.", flush=True)
    folders = ("--workpath", WORK, "--distpath", ROOT / "dist")
    quietly = ("--clean", "--noconfirm", "--log-level", "WARN")
    # -P keeps the checkout off the path: what is frozen is what the wheel installed.
    run(PYTHON, "-P", "-m", "PyInstaller", *quietly, *folders, HERE / "aum.spec")
    print(f"The bundle is in {ROOT / 'dist'}.")


if __name__ == "__main__":
    main()
