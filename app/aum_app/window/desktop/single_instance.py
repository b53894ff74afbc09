"""One window for each vault. A second start passes its command to the first, and ends."""

import hashlib
import time
from contextlib import suppress
from pathlib import Path

import platformdirs
from PySide6.QtCore import QLockFile, QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

_PATIENCE_SECONDS = 3.0


class SingleInstance(QObject):
    """Holds a vault's window lock, and emits `launched` with the command of each later start."""

    launched = Signal(str)

    def __init__(self, home: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._name = f"aum-{hashlib.sha256(bytes(home.resolve())).hexdigest()[:16]}"
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._accept)
        folder = platformdirs.user_cache_path("aum")
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        self._lock = QLockFile(str(folder / f"{self._name}.lock"))
        self._lock.setStaleLockTime(0)

    def claim(self, command: str) -> bool:
        """False if another window has this vault, and has been given `command`."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        # The other window may hold the lock and not be listening yet, or be about to end.
        while not self._lock.tryLock(0):
            if self._lock.error() is not QLockFile.LockError.LockFailedError:
                return True
            if self._tell(command):
                return False
            if time.monotonic() > deadline:
                return True
            time.sleep(0.05)
        QLocalServer.removeServer(self._name)
        self._server.listen(self._name)
        return True

    def release(self) -> None:
        self._server.close()
        self._lock.unlock()

    def _tell(self, command: str) -> bool:
        socket = QLocalSocket()
        socket.connectToServer(self._name)
        if not socket.waitForConnected(200):
            return False
        socket.write(f"{command}\n".encode())
        return socket.waitForBytesWritten(1000)

    def _accept(self) -> None:
        socket = self._server.nextPendingConnection()
        if socket.canReadLine() or socket.waitForReadyRead(40):
            self.launched.emit(bytes(socket.readLine(32).data()).decode(errors="replace").strip())
        else:
            self.launched.emit("")
        socket.deleteLater()
