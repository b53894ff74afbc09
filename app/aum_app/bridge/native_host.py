"""What a browser or Thunderbird starts for the extension: native messaging in, calls out.

The extension sends `{"id": N, "call": {...}}`, or `{"id": N}` to withdraw that call. It gets
`{"id": N, "text": DRAFT}` or `{"id": N, "refused": REASON, "message": WORDS}`. The host runs for as
long as the extension does, so that a draft does not wait for Python to start.
"""

import asyncio
import json
import struct
from pathlib import Path
from typing import BinaryIO

from aum_app.bridge import protocol
from aum_app.bridge.client import Client
from aum_app.bridge.protocol import Reason, Refusal, Want
from aum_core.domain import limits
from aum_core.domain.errors import AumError

_LENGTH = struct.Struct("=I")
_TOO_LONG = "The draft is too long to pass on. It is in AUM, under Recent."


def run(program: str, home: Path, source: BinaryIO, sink: BinaryIO) -> None:
    """Until `source` ends. `program` is the name that the user will see as asking."""
    asyncio.run(_Host(program, Client(home), sink).serve(source))


class _Host:
    def __init__(self, program: str, client: Client, sink: BinaryIO) -> None:
        self._program = program
        self._client = client
        self._sink = sink
        self._calls: dict[int, asyncio.Task[None]] = {}

    async def serve(self, source: BinaryIO) -> None:
        while True:
            try:
                message = await asyncio.to_thread(_read, source)
            except EOFError:
                return
            except Refusal as refusal:
                self._refuse(None, refusal)
                continue
            number = message.get("id")
            if type(number) is not int:
                self._refuse(None, Refusal(Reason.MALFORMED))
                continue
            if earlier := self._calls.pop(number, None):
                earlier.cancel()
            if "call" in message:
                self._calls[number] = asyncio.create_task(self._ask(number, message["call"]))

    async def _ask(self, number: int, values: object) -> None:
        try:
            if not isinstance(values, dict) or values.get("want") != Want.DRAFT:
                raise Refusal(Reason.MALFORMED)
            text = await self._client.ask(protocol.call_from(values | {"caller": self._program}))
            self._write({"id": number, "text": text})
        except AumError as error:
            self._refuse(number, error)
        self._calls.pop(number, None)

    def _refuse(self, number: int | None, error: AumError) -> None:
        reason = error.reason if isinstance(error, Refusal) else Reason.UNAVAILABLE
        self._write({"id": number, "refused": reason, "message": str(error)})

    def _write(self, message: dict[str, object]) -> None:
        content = json.dumps(message, ensure_ascii=False).encode()
        # A browser ends a host that sends it more.
        if len(content) > limits.CALL_BYTES:
            raise AumError(_TOO_LONG)
        self._sink.write(_LENGTH.pack(len(content)) + content)
        self._sink.flush()


def _read(source: BinaryIO) -> dict[str, object]:
    (size,) = _LENGTH.unpack(_exactly(source, _LENGTH.size))
    if size > limits.CALL_BYTES:
        for done in range(0, size, limits.CALL_BYTES):
            _exactly(source, min(limits.CALL_BYTES, size - done))
        raise Refusal(Reason.TOO_LARGE)
    return protocol.json_object(_exactly(source, size))


def _exactly(source: BinaryIO, size: int) -> bytes:
    if len(content := source.read(size)) < size:
        raise EOFError
    return content
