"""The window's end of the socket. All of it runs on the window's thread, and never waits."""

import time
from collections import deque

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from aum_app.bridge import protocol
from aum_app.bridge.protocol import Call, Reason, Refusal
from aum_core.domain import limits

_MOST_CONNECTIONS = 32
_SILENCE_MS = 5_000
_LAST_WRITE_MS = 200


class IncomingCall(QObject):
    """A call whose caller waits for one answer. Any later one is ignored."""

    ended = Signal()
    """It has been answered or refused, or the caller has gone."""
    _handed_over = Signal(str)

    def __init__(self, call: Call, connection: "_Connection") -> None:
        super().__init__()
        self.call = call
        self.waiting = True
        self._connection = connection
        self._handed_over.connect(self.answer)
        self._expiry = QTimer(self, singleShot=True, interval=int(limits.CALL_SECONDS * 1000))
        self._expiry.timeout.connect(self._expire)
        self._expiry.start()
        connection.closed.connect(self._end)

    def answer(self, answer: str | Reason) -> None:
        if self.waiting:
            self._connection.answer(answer)

    def hand_over(self, text: str) -> None:
        """Like `answer`, from any thread."""
        self._handed_over.emit(text)

    def renew(self) -> None:
        """Start its two minutes afresh, unless it is held."""
        if self._expiry.isActive():
            self._expiry.start()

    def hold(self, held: bool) -> None:
        """A call that is held does not expire."""
        self._expiry.stop()
        if self.waiting and not held:
            self._expiry.start()

    def _expire(self) -> None:
        self.answer(Reason.EXPIRED)

    def _end(self) -> None:
        self.waiting = False
        self._expiry.stop()
        self.ended.emit()


class Server(QObject):
    """Emits each well-formed call that is within the limits, and refuses every other."""

    called = Signal(object)
    """An `IncomingCall`."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._times: deque[float] = deque(maxlen=limits.CALLS_A_MINUTE)
        self._connections: set[_Connection] = set()
        self._waiting: set[IncomingCall] = set()
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._accept)

    def listen(self, socket: str) -> str:
        """Only whoever holds the address's lock may call this. Returns what went wrong, or ""."""
        QLocalServer.removeServer(socket)
        return "" if self._server.listen(socket) else self._server.errorString()

    def close(self) -> None:
        self._server.close()
        for connection in list(self._connections):
            connection.finish()

    def _accept(self) -> None:
        while socket := self._server.nextPendingConnection():
            if len(self._connections) >= _MOST_CONNECTIONS:
                socket.write(protocol.write_answer(Reason.TOO_MANY))
                socket.flush()
                socket.abort()
                socket.deleteLater()
                continue
            connection = _Connection(socket)
            self._connections.add(connection)
            connection.received.connect(self._take)
            connection.gone.connect(self._connections.discard)
            connection.read()

    def _take(self, connection: "_Connection", line: bytes) -> None:
        try:
            self._count()
            call = protocol.read_call(line)
            if call.want.needs_approval and len(self._waiting) >= limits.WAITING_CALLS:
                raise Refusal(Reason.BUSY)
        except Refusal as refusal:
            connection.answer(refusal.reason)
            return
        incoming = IncomingCall(call, connection)
        self._waiting.add(incoming)
        incoming.ended.connect(self._forget_ended)
        self.called.emit(incoming)

    def _forget_ended(self) -> None:
        self._waiting = {incoming for incoming in self._waiting if incoming.waiting}

    def _count(self) -> None:
        """Malformed calls count too, so that a flood of them is not even parsed."""
        now = time.monotonic()
        if len(self._times) == self._times.maxlen and now - self._times[0] < 60:
            raise Refusal(Reason.TOO_MANY)
        self._times.append(now)


class _Connection(QObject):
    """Reads one line and writes one. Whatever else the caller sends ends the call."""

    received = Signal(object, object)
    """This connection, and its line."""
    closed = Signal()
    """There is nobody to answer any more."""
    gone = Signal(object)
    """This connection, once its answer has left."""

    def __init__(self, socket: QLocalSocket) -> None:
        super().__init__(socket)
        self._socket = socket
        self._open, self._heard = True, False
        self._silence = QTimer(self, singleShot=True, interval=_SILENCE_MS)
        self._silence.timeout.connect(self._give_up)
        self._silence.start()
        socket.setReadBufferSize(limits.CALL_BYTES)
        socket.readyRead.connect(self.read)
        socket.disconnected.connect(self._disconnected)

    def read(self) -> None:
        socket = self._socket
        if not (self._open and socket.bytesAvailable()):
            return
        if self._heard:
            self.answer(Reason.MALFORMED)
        elif socket.canReadLine():
            line, _, more = bytes(socket.readAll().data()).partition(b"\n")
            self._heard = True
            self._silence.stop()
            if more:
                self.answer(Reason.MALFORMED)
            else:
                self.received.emit(self, line)
        elif socket.bytesAvailable() >= limits.CALL_BYTES:
            self.answer(Reason.TOO_LARGE)

    def answer(self, answer: str | Reason) -> None:
        if self._open:
            self._socket.write(protocol.write_answer(answer))
            self._socket.flush()
            self._close()
            self._silence.start()
            self._socket.disconnectFromServer()

    def finish(self) -> None:
        """AUM is ending, so there is no later moment at which to write."""
        self.answer(Reason.LOCKED)
        if self._socket.bytesToWrite():
            self._socket.waitForBytesWritten(_LAST_WRITE_MS)

    def _give_up(self) -> None:
        """On a caller that does not finish its line, or does not take its answer."""
        if self._open:
            self.answer(Reason.MALFORMED)
        else:
            self._socket.abort()

    def _close(self) -> None:
        if self._open:
            self._open = False
            self.closed.emit()

    def _disconnected(self) -> None:
        self._close()
        self.gone.emit(self)
        self._socket.deleteLater()
