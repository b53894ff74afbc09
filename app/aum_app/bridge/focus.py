"""Passing the right to take the focus from a caller to AUM's window."""

import os
import sys

_TOKEN = "XDG_ACTIVATION_TOKEN"
_ANY_PROCESS = -1


def give_up() -> str:
    """In the caller. Returns Wayland's activation token, which works once, or ""."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)
    return os.environ.pop(_TOKEN, "")


def accept(token: str) -> None:
    """In the window's process. Qt looks for the token here when a window is next activated."""
    if token:
        os.environ[_TOKEN] = token
