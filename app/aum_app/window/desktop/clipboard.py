"""Putting text on the clipboard, and taking secrets off it again."""

import hashlib
import sys

from PySide6.QtCore import QMimeData, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

SECRET_SECONDS = 90

# What clipboard managers on KDE, Wayland and Windows look for before they keep a copy.
_SECRET_MARKS = {
    "x-kde-passwordManagerHint": b"secret",
    "ExcludeClipboardContentFromMonitorProcessing": b"1",
    "CanIncludeInClipboardHistory": bytes(4),
    "CanUploadToCloudClipboard": bytes(4),
}


class Clipboard(QObject):
    """Copies text. A secret is marked for clipboard managers to skip, and is cleared later."""

    _secret = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._copied = b""
        self._clear_on_return = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.clear_secret)
        self._secret.connect(self._put_secret)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.applicationStateChanged.connect(self._state_changed)

    def copy(self, text: str) -> None:
        self._copied = b""
        QGuiApplication.clipboard().setText(text)

    def copy_secret(self, text: str) -> None:
        """Any thread may call this."""
        self._secret.emit(text)

    def clear_secret(self) -> None:
        """Clear the clipboard, unless the user has copied something else since."""
        if self._copied and _fingerprint(QGuiApplication.clipboard().text()) == self._copied:
            QGuiApplication.clipboard().clear()
        # GNOME on Wayland ignores an app without the focus, and does not say so.
        self._clear_on_return = True

    def _state_changed(self, state: Qt.ApplicationState) -> None:
        if state is Qt.ApplicationState.ApplicationActive and self._clear_on_return:
            self.clear_secret()
            self._copied, self._clear_on_return = b"", False

    def _put_secret(self, text: str) -> None:
        self._copied, self._clear_on_return = _fingerprint(text), False
        if sys.platform == "darwin":
            from aum_app.window.desktop import macos

            macos.copy_concealed(text)
        else:
            content = QMimeData()
            content.setText(text)
            for kind, value in _SECRET_MARKS.items():
                content.setData(kind, value)
            QGuiApplication.clipboard().setMimeData(content)
        self._timer.start(int(SECRET_SECONDS * 1000))


def _fingerprint(text: str) -> bytes:
    """Known by its words, since a desktop that keeps a copy drops marks and changes line ends."""
    return hashlib.sha256(" ".join(text.split()).encode()).digest()
