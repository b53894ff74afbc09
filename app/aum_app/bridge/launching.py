"""Starting this very AUM from another program."""

import os
import subprocess
import sys

_UNSEEN_PLATFORMS = ("offscreen", "minimal")


def command() -> list[str]:
    """-P keeps the caller's folder off Python's path."""
    if getattr(sys, "frozen", False):
        return [sys.executable]
    return [sys.executable, "-P", "-m", "aum_app"]


def has_screen() -> bool:
    if os.environ.get("QT_QPA_PLATFORM", "").startswith(_UNSEEN_PLATFORMS):
        return False
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def open_window() -> "subprocess.Popen[bytes]":
    """It outlives the caller, and has no share in the caller's input and output."""
    return subprocess.Popen(
        command(),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        # Without this, a bundle takes the new process for a worker of the old one.
        env=os.environ | {"PYINSTALLER_RESET_ENVIRONMENT": "1"},
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_BREAKAWAY_FROM_JOB", 0),
    )
