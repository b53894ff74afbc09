"""Install AUM in each of the ways offered, and draft with each from another folder.

Each install is into a new environment, and drafts with the smallest real model. The git install
takes the last commit; the others take the working tree.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EXAMPLE = ROOT / "resources" / "aum_resources" / "example_person.json"
REQUEST = "ask Priya for three more days on the survey"
KINDS = ("wheel", "git", "folder")


def run(*command: object, folder: Path, **variables: str) -> str:
    done = subprocess.run(
        list(map(str, command)),
        cwd=folder,
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        sys.exit(f"Failed: {' '.join(done.args)}\n{done.stdout}{done.stderr}")
    return done.stdout


def install(kind: str, folder: Path, engine: Path | None) -> Path:
    run(sys.executable, "-m", "venv", "venv", folder=folder)
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pip = programs / "pip"
    if kind == "wheel":
        run(pip, "wheel", "--no-deps", ROOT, folder=folder)
        wanted = f"{next(folder.glob('aum-*.whl'))}[local]"
    elif kind == "git":
        # The pip that comes with Python 3.11 refuses a URL that names no host.
        wanted = f"aum[local] @ git+{ROOT.as_uri().replace(':///', '://localhost/')}"
    else:
        wanted = ".[local]"
    ready = ("--find-links", engine, "--only-binary", "llama-cpp-python") if engine else ()
    run(pip, "install", wanted, *ready, folder=ROOT if kind == "folder" else folder)
    return programs / "aum"


def draft(program: Path, folder: Path) -> str:
    passphrase = folder / "passphrase"
    passphrase.write_text("a vault that is thrown away\n")
    private = {
        "AUM_HOME": str(folder / "vault"),
        "AUM_LOGS": str(folder / "logs"),
        "AUM_PASSPHRASE_FILE": str(passphrase),
    }

    def aum(*arguments: object) -> str:
        return run(program, *arguments, folder=folder, **private)

    aum("init")
    aum("import", EXAMPLE)
    aum("setup", "--model", "tiny")
    preview = json.loads(aum("preview", REQUEST, "--to", "tiny", "--json"))
    text = aum("draft", REQUEST, "--to", "tiny", "--approve", preview["digest"]).strip()
    if not text or [entry["body"] for entry in json.loads(aum("log", "--json"))] != [
        preview["body"]
    ]:
        sys.exit(f"{program} gave no draft, or did not log what it previewed.")
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "targets",
        nargs="*",
        default=KINDS,
        help=f"{', '.join(KINDS)}, or the path of an `aum` program such as the bundle's",
    )
    parser.add_argument(
        "--engine",
        type=lambda text: Path(text).resolve(),
        metavar="FOLDER",
        help="take the llama-cpp-python wheel from this folder instead of compiling it",
    )
    options = parser.parse_args()
    for target in options.targets:
        if target not in KINDS and not Path(target).is_file():
            parser.error(f"{target} is neither a kind of install nor a program")
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            if target in KINDS:
                program = install(target, folder, options.engine)
            else:
                program = Path(target).resolve()
            print(f"{target}: {draft(program, folder)[:200]!r}", flush=True)


if __name__ == "__main__":
    main()
