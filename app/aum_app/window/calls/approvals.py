"""The approval windows of one open vault."""

from PySide6.QtCore import QObject, Signal

from aum_app.bridge.protocol import Want
from aum_app.bridge.server import IncomingCall
from aum_app.window.background.downloads import Downloads
from aum_app.window.background.jobs import Jobs
from aum_app.window.calls.call_window import CallWindow
from aum_app.window.calls.draft_window import DraftWindow
from aum_app.window.calls.voice_window import VoiceWindow
from aum_app.window.desktop.clipboard import Clipboard
from aum_app.window.page import Links
from aum_core.services.session import Session

_WINDOWS = {Want.DRAFT: DraftWindow, Want.VOICE: VoiceWindow}


class Approvals(QObject):
    """Builds each kind of window when it is first needed, and keeps one call on show at a time."""

    freed = Signal()
    closed = Signal()

    def __init__(
        self, session: Session, jobs: Jobs, links: Links, downloads: Downloads, clipboard: Clipboard
    ) -> None:
        super().__init__(jobs)
        self._parts = (session, jobs, links, downloads, clipboard)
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
            self._windows[want] = window = _WINDOWS[want](*self._parts)
            window.freed.connect(self.freed)
            window.closed.connect(self.closed)
        return self._windows[want]

    def show(self, incoming: IncomingCall, *, at_once: bool) -> None:
        """Only a draft is asked for by the user's own key press, and then not one that waited."""
        want = incoming.call.want
        self.window_for(want).take(incoming, expected=at_once and want is Want.DRAFT)
