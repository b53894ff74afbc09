"""The approval windows of one open vault."""

from PySide6.QtCore import QObject, Signal

from aum_app.bridge.protocol import Want
from aum_app.bridge.server import IncomingCall
from aum_app.window.calls.call_window import CallWindow
from aum_app.window.calls.draft_window import DraftWindow
from aum_app.window.calls.voice_window import VoiceWindow
from aum_app.window.write.surroundings import Surroundings

_WINDOWS = {Want.DRAFT: DraftWindow, Want.VOICE: VoiceWindow}


class Approvals(QObject):
    """Builds each kind of window when it is first needed, and keeps one call on show at a time."""

    freed = Signal()
    closed = Signal()
    abandoned = Signal(object)
    """A window that is about to close by itself, with whatever the user has typed in it."""

    def __init__(self, around: Surroundings) -> None:
        super().__init__(around.jobs)
        self._around = around
        self._windows: dict[Want, CallWindow] = {}

    @property
    def windows(self) -> list[CallWindow]:
        return list(self._windows.values())

    @property
    def occupied(self) -> CallWindow | None:
        return next((window for window in self.windows if not window.is_free), None)

    def window_for(self, want: Want) -> CallWindow:
        """It has no parent, so that it can be open while the main window is not."""
        if want not in self._windows:
            self._windows[want] = window = _WINDOWS[want](self._around)
            window.freed.connect(self.freed)
            window.closed.connect(self.closed)
            window.abandoned.connect(self.abandoned)
        return self._windows[want]

    def show(self, incoming: IncomingCall, *, at_once: bool) -> None:
        """Only a draft is asked for by the user's own key press, and then not one that waited."""
        want = incoming.call.want
        self.window_for(want).take(incoming, expected=at_once and want is Want.DRAFT)
