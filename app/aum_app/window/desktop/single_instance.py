"""One window for each vault. It takes the calls, and a second start hands over to it and ends."""

import time
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject
from PySide6.QtNetwork import QLocalSocket

from aum_app.bridge import focus, protocol
from aum_app.bridge.address import NoPrivateFolder, address_of
from aum_app.bridge.protocol import Call, Want
from aum_app.bridge.server import Server

_PATIENCE_SECONDS = 3.0
_ANSWER_MS = 2000


class SingleInstance(QObject):
    """Holds a vault's window lock and its socket."""

    def __init__(self, home: Path, parent: QObject) -> None:
        super().__init__(parent)
        self.server = Server(self)
        self.problem = ""
        """Why no call can arrive, if none can."""
        self._home = home
        self._lock: QLockFile | None = None

    def claim(self, want: Want) -> bool:
        """False if another window has this vault, and has been told what is wanted."""
        try:
            address = address_of(self._home)
        except NoPrivateFolder as error:
            self.problem = str(error)
            return True
        self._lock = lock = QLockFile(str(address.lock))
        lock.setStaleLockTime(0)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        unreachable = self.tr("Other programs cannot reach this window: {cause}.")
        # The other window may hold the lock and not be listening yet, or be about to end.
        while not lock.tryLock(0):
            if _tell(address.socket, want):
                return False
            is_held = lock.error() is QLockFile.LockError.LockFailedError
            if not is_held or time.monotonic() > deadline:
                cause = self.tr("{file} could not be locked").format(file=address.lock)
                self.problem = unreachable.format(cause=cause)
                return True
            time.sleep(0.05)
        if cause := self.server.listen(address.socket):
            self.problem = unreachable.format(cause=cause)
        return True

    def release(self) -> None:
        self.server.close()
        if self._lock:
            self._lock.unlock()


def _tell(address: str, want: Want) -> bool:
    socket = QLocalSocket()
    socket.connectToServer(address)
    if not socket.waitForConnected(200):
        return False
    socket.write(protocol.write_call(Call(want, activation_token=focus.give_up())))
    written = socket.waitForBytesWritten(_ANSWER_MS)
    socket.waitForReadyRead(_ANSWER_MS)
    return written
