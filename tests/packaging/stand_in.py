"""Plays Python's `-m` for the launcher: it notes each call, and pretends to be pip and the app.

Files in the folder named by STAND_IN direct it: `fail-STEP` and `hold-STEP`.
"""

import os
import sys
import time
from pathlib import Path

folder = Path(os.environ["STAND_IN"])
module, *arguments = sys.argv[2:]
step = module
if module == "pip":
    step = "compile" if arguments[0] == "wheel" else "packages"
    step = "add-engine" if "--no-index" in arguments else step
elif module == "aum_app":
    step = arguments[0] if arguments else "window"
if step == "compile":
    (folder / "flags").write_text(os.environ["CMAKE_ARGS"])
    (folder / "processes").write_text(f"{os.getppid()} {os.getpid()}")
with (folder / "steps").open("a") as steps:
    print(step, file=steps)
while (folder / f"hold-{step}").exists():
    time.sleep(0.01)
if (folder / f"fail-{step}").exists():
    sys.exit(f"{step} went wrong")
if step == "compile":
    Path(arguments[arguments.index("-w") + 1], "engine.whl").touch()
