"""Plays Python's `-m` for the launcher: it notes each call, and pretends to be pip and the app.

Files in the folder named by STAND_IN direct it: `fail-STEP`, `fail-once-STEP` and `hold-STEP`.
"""

import os
import sys
import time
from pathlib import Path

folder = Path(os.environ["STAND_IN"])
module, *arguments = sys.argv[2:]
step = "load" if sys.argv[1] == "-c" else module
if module == "pip":
    steps = {"wheel": "compile", "download": "ready-made", "index": "find-source"}
    step = steps.get(arguments[0], "remove" if arguments[0] == "uninstall" else "packages")
    step = "add-engine" if "--no-index" in arguments else step
    step = "needs" if arguments[-1].endswith("engine-needs.txt") else step
elif module == "aum_app":
    step = arguments[0] if arguments else "window"
if step == "compile":
    (folder / "flags").write_text(os.environ["CMAKE_ARGS"])
    (folder / "processes").write_text(f"{os.getppid()} {os.getpid()}")
    files = (path for path in Path(arguments[1]).rglob("*") if path.is_file())
    (folder / "unpacked").write_text("\n".join(str(f.relative_to(arguments[1])) for f in files))
with (folder / "steps").open("a") as steps:
    print(step, file=steps)
while (folder / f"hold-{step}").exists():
    time.sleep(0.01)
if (folder / f"fail-{step}").exists():
    sys.exit(f"{step} went wrong")
if (once := folder / f"fail-once-{step}").exists():
    once.unlink()
    sys.exit(f"{step} went wrong")
if step == "find-source":
    print("  Found link", next(folder.glob("*.tar.gz")).as_uri(), "(from an index)")
if step in ("compile", "ready-made"):
    option = "--wheel-dir" if step == "compile" else "--dest"
    Path(arguments[arguments.index(option) + 1], "engine.whl").touch()
