"""Notice that the user has gone: the window sat unused, the screen locked, or the machine slept."""

import sys
import time
from typing import Any

from PySide6.QtCore import QEvent, QObject, QTimer, Signal, Slot
from PySide6.QtGui import QGuiApplication, QWindow

_TICK_MS = 2000
# A gap this long between two ticks means that the machine was asleep.
_SLEPT_SECONDS = 30.0
_INPUT = frozenset(
    {
        QEvent.Type.KeyPress,
        QEvent.Type.MouseButtonPress,
        QEvent.Type.MouseMove,
        QEvent.Type.Wheel,
        QEvent.Type.TouchBegin,
    }
)
_SCREEN_SAVERS = ("freedesktop", "gnome", "cinnamon", "mate", "xfce")


class AutoLock(QObject):
    """Emits `due` when the vault should lock. With `idle_minutes` at 0, idling never does."""

    due = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.idle_minutes = 0
        self._last_input = self._last_tick = time.time()
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self.tick)
        self._timer.start()
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        # Input passes through its QWindow first. A filter on the application would see far more.
        application.focusWindowChanged.connect(self._watch)
        for window in application.topLevelWindows():
            self._watch(window)
        self._watcher: object = None
        listeners = {"darwin": self._listen_to_macos, "win32": self._listen_to_windows}
        listeners.get(sys.platform, self._listen_to_linux)()

    def tick(self) -> None:
        """Uses the wall clock, which unlike the monotonic one runs on during sleep."""
        now = time.time()
        slept = now - self._last_tick > _SLEPT_SECONDS
        self._last_tick = now
        if slept or 0 < self.idle_minutes * 60 <= now - self._last_input:
            self.due.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _INPUT:
            self._last_input = time.time()
        return False

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def _listen_to_macos(self) -> None:
        from aum_app.window.desktop import macos

        stop = macos.watch(self.due.emit)
        self.destroyed.connect(lambda: stop())

    def _listen_to_windows(self) -> None:
        from aum_app.window.desktop import windows

        self._watcher = watcher = windows.Watcher(self.due.emit)
        self.destroyed.connect(watcher.deleteLater)

    def _listen_to_linux(self) -> None:
        from PySide6.QtCore import SLOT
        from PySide6.QtDBus import QDBusConnection

        # The type stubs ask for bytes here, but only a string works.
        slot: Any = SLOT("_going(bool)")
        session, system = QDBusConnection.sessionBus(), QDBusConnection.systemBus()
        for desktop in _SCREEN_SAVERS:
            session.connect("", "", f"org.{desktop}.ScreenSaver", "ActiveChanged", self, slot)
        system.connect("", "", "org.freedesktop.login1.Manager", "PrepareForSleep", self, slot)

    @Slot(bool)
    def _going(self, away: bool) -> None:
        if away:
            self.due.emit()
