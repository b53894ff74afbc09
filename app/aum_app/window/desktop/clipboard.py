"""Putting text on the clipboard, and taking secrets off it again."""

import secrets

from PySide6.QtCore import QMimeData, QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication

SECRET_SECONDS = 90

_OWNER = "application/x-aum-copy"
# What clipboard managers on KDE and Wayland, macOS and Windows look for before they keep a copy.
_SECRET_MARKS = {
    "x-kde-passwordManagerHint": b"secret",
    "application/x-nspasteboard-concealed-type": b"",
    "ExcludeClipboardContentFromMonitorProcessing": b"1",
    "CanIncludeInClipboardHistory": bytes(4),
    "CanUploadToCloudClipboard": bytes(4),
}


class Clipboard(QObject):
    """Copies text. A secret is marked for clipboard managers to skip, and is cleared later."""

    _secret = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._token = b""
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.clear_secret)
        self._secret.connect(self._put_secret)

    def copy(self, text: str) -> None:
        QGuiApplication.clipboard().setText(text)

    def copy_secret(self, text: str) -> None:
        """Any thread may call this."""
        self._secret.emit(text)

    def clear_secret(self) -> None:
        """Clear the clipboard, unless the user has copied something else since."""
        token, self._token = self._token, b""
        content = QGuiApplication.clipboard().mimeData() if token else None
        if content and content.data(_OWNER).data() == token:
            QGuiApplication.clipboard().clear()

    def _put_secret(self, text: str) -> None:
        self._token = secrets.token_hex(8).encode()
        content = QMimeData()
        content.setText(text)
        for kind, value in (_SECRET_MARKS | {_OWNER: self._token}).items():
            content.setData(kind, value)
        QGuiApplication.clipboard().setMimeData(content)
        self._timer.start(int(SECRET_SECONDS * 1000))
