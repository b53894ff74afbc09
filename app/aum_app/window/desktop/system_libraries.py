"""Find the Linux libraries that Qt lacks before Qt does, since Qt would simply abort.

Run as a program, it installs them where it can, and otherwise prints the command that does.
"""

import ctypes
import os
import shlex
import shutil
import sys
import tomllib
from importlib import resources

_Missing = dict[str, dict[str, str]]


def missing() -> _Missing:
    if sys.platform != "linux":
        return {}
    text = resources.files("aum_resources").joinpath("system_libraries.toml").read_text("utf-8")
    table = tomllib.loads(text)
    default = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    x11 = (os.environ.get("QT_QPA_PLATFORM") or default).startswith("xcb")
    needed = table["always"] | (table["x11"] if x11 else {})
    return {name: packages for name, packages in needed.items() if not _loads(name)}


def install_commands(libraries: _Missing) -> list[list[str]]:
    def packages(system: str) -> list[str]:
        return sorted({names[system] for names in libraries.values()})

    by_name = [f"{library}()(64bit)" for library in libraries]
    recipes = {
        "apt-get": [["update"], ["install", "-y", *packages("apt")]],
        "dnf": [["install", "-y", *by_name]],
        "zypper": [["install", "-y", *by_name]],
        "pacman": [["-S", "--needed", "--noconfirm", *packages("pacman")]],
    }
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    for tool, steps in recipes.items():
        if shutil.which(tool):
            return [[*sudo, tool, *step] for step in steps]
    return []


def advice(libraries: _Missing) -> str:
    text = f"The window needs system libraries that are missing: {', '.join(libraries)}."
    commands = " && ".join(map(shlex.join, install_commands(libraries)))
    return f"{text}\nInstall them with:\n\n    {commands}\n" if commands else text


def _loads(name: str) -> bool:
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True


def _install() -> int:
    # Imported late, to keep it off the start-up path.
    import subprocess

    if not (libraries := missing()):
        return 0
    print(advice(libraries), file=sys.stderr)
    commands = install_commands(libraries)
    agreed = os.geteuid() == 0 or (
        sys.stdin.isatty() and bool(commands) and input("Run that now? [y/N] ").lower()[:1] == "y"
    )
    if not (commands and agreed):
        return 1
    # A stale package list is no reason to give up, so only the last step counts.
    return [subprocess.call(command) for command in commands][-1]


if __name__ == "__main__":
    sys.exit(_install())
