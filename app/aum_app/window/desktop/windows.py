"""Hear from Windows that the user has gone."""

import ctypes
import sys
from collections.abc import Callable
from ctypes import wintypes
from typing import Any

from PySide6.QtGui import QWindow

_SESSION_CHANGE, _POWER_BROADCAST = 0x02B1, 0x0218
_CONSOLE_DISCONNECT, _REMOTE_DISCONNECT, _SESSION_LOCK, _SUSPEND = 2, 4, 7, 4
_LEAVING = {
    (_SESSION_CHANGE, _SESSION_LOCK),
    (_SESSION_CHANGE, _CONSOLE_DISCONNECT),
    (_SESSION_CHANGE, _REMOTE_DISCONNECT),
    (_POWER_BROADCAST, _SUSPEND),
}


class Watcher(QWindow):
    """A window that is never shown. Calls `gone` on screen lock, sleep and a switch of user."""

    def __init__(self, gone: Callable[[], object]) -> None:
        super().__init__()
        self._gone = gone
        if sys.platform == "win32":
            handle = wintypes.HWND(self.winId())
            ctypes.windll.wtsapi32.WTSRegisterSessionNotification(handle, 0)
            # A laptop with Modern Standby tells only those who ask.
            ctypes.windll.user32.RegisterSuspendResumeNotification(handle, 0)

    def nativeEvent(self, kind: Any, address: Any) -> tuple[bool, int]:
        message = wintypes.MSG.from_address(int(address))
        if (message.message, message.wParam) in _LEAVING:
            self._gone()
        return False, 0
