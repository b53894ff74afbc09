"""Keep a window that comes up by itself from taking keys that were meant for another.

Ctrl+Enter approves here, and also sends the message in most mail programs.
"""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

QUIET_MS = 500
"""Longer than it takes to notice a new window, and shorter than it takes to read one."""
_Key = Qt.Key
_MODIFIERS = (_Key.Key_Shift, _Key.Key_Control, _Key.Key_Alt, _Key.Key_AltGr, _Key.Key_Meta)
_TABS = (_Key.Key_Tab, _Key.Key_Backtab)


class KeyGuard(QObject):
    """Drops every key until the window has had the focus, and the keyboard has rested, a moment.

    Typing that arrives before then, or while `resting_place` has the focus, shows that the user has
    not noticed the window. All keys are then dropped until a click or Ctrl+Enter, and that
    Ctrl+Enter approves nothing.
    """

    doubted = Signal(bool)
    """Whether keys are being dropped because of such typing."""
    dropped_approval = Signal()
    used = Signal()
    """The user pressed a key or clicked."""

    def __init__(self, window: QWidget, resting_place: QWidget) -> None:
        super().__init__(window)
        self._resting_place = resting_place
        self._expected, self._typing, self._dropping = True, False, False
        self._quiet = QTimer(self, singleShot=True, interval=QUIET_MS)
        # Keys pass through the QWindow before any shortcut sees them.
        window.winId()
        window.windowHandle().installEventFilter(self)

    def start(self, *, expected: bool) -> None:
        """If the user did not ask for the window just now, their first Ctrl+Enter is dropped."""
        self._expected = expected
        self._doubt(False)
        self._quiet.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind is QEvent.Type.FocusIn:
            self._quiet.start()
        elif kind is QEvent.Type.MouseButtonPress:
            self._quiet.stop()
            self._noticed()
            self.used.emit()
        elif kind is QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            # Every key is offered as this first. Accepting it keeps the key from the shortcuts.
            self._dropping = event.key() not in _MODIFIERS and self._drops(event)
            event.setAccepted(self._dropping)
            return self._dropping
        elif kind is QEvent.Type.KeyPress:
            return self._dropping
        return False

    def _drops(self, key: QKeyEvent) -> bool:
        control = bool(key.modifiers() & Qt.KeyboardModifier.ControlModifier)
        approves = control and key.key() in (_Key.Key_Return, _Key.Key_Enter)
        if self._quiet.isActive():
            self._quiet.start()
            self._doubt(self._typing or not (approves or key.isAutoRepeat()))
            return True
        if approves and (self._typing or not self._expected):
            self._quiet.start()
            self._noticed()
            self.dropped_approval.emit()
            return True
        if key.key() == _Key.Key_Escape:
            return False
        if self._resting_place.hasFocus() and not (approves or key.key() in _TABS):
            self._doubt(True)
        if not self._typing:
            self.used.emit()
        return self._typing

    def _noticed(self) -> None:
        self._expected = True
        self._doubt(False)

    def _doubt(self, typing: bool) -> None:
        if typing != self._typing:
            self._typing = typing
            self.doubted.emit(typing)
