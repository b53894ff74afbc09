"""The caller's end of the socket. It needs no Qt, and never opens the vault."""

import asyncio
import sys
import threading
from dataclasses import replace
from pathlib import Path

from aum_app.bridge import focus, launching, protocol
from aum_app.bridge.address import address_of
from aum_app.bridge.protocol import Call, Reason, Refusal
from aum_core.domain import limits

_Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]
_START_SECONDS = 30.0
_RETRY_SECONDS = 0.05
# JSON spells a control character with six bytes.
_ANSWER_BYTES = 8 * limits.REPLY_BYTES


class Client:
    """Asks the window of one vault, and opens that window if it is closed."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._starting = asyncio.Lock()

    async def ask(self, call: Call) -> str:
        """Wait for the user. Raises Refusal, or NoPrivateFolder. Cancelling withdraws the call."""
        line = protocol.write_call(replace(call, activation_token=focus.give_up()))
        try:
            reader, writer = await self._reach(address_of(self._home).socket)
            try:
                writer.write(line)
                answer = await reader.readuntil(b"\n")
            finally:
                writer.close()
        except (OSError, EOFError, asyncio.LimitOverrunError):
            raise Refusal(Reason.UNAVAILABLE) from None
        return protocol.read_answer(answer)

    async def _reach(self, socket: str) -> _Streams:
        async with self._starting, asyncio.timeout(_START_SECONDS):
            if streams := await _connect(socket):
                return streams
            if not launching.has_screen():
                raise Refusal(Reason.UNAVAILABLE)
            window = launching.open_window()
            threading.Thread(target=window.wait, daemon=True).start()
            # It ends with 0 if it has handed over to another that was starting too.
            while not window.returncode:
                await asyncio.sleep(_RETRY_SECONDS)
                if streams := await _connect(socket):
                    return streams
            raise Refusal(Reason.UNAVAILABLE)


async def _connect(socket: str) -> _Streams | None:
    """`None` if nothing listens there."""
    try:
        if sys.platform == "win32":
            loop, reader = asyncio.get_running_loop(), asyncio.StreamReader(_ANSWER_BYTES)
            assert isinstance(loop, asyncio.ProactorEventLoop)
            pipe, stream = await loop.create_pipe_connection(
                lambda: asyncio.StreamReaderProtocol(reader), socket
            )
            return reader, asyncio.StreamWriter(pipe, stream, reader, loop)
        return await asyncio.open_unix_connection(socket, limit=_ANSWER_BYTES)
    except (FileNotFoundError, ConnectionRefusedError):
        return None
