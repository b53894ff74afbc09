"""A GGUF file, run in a child process so that a fault in native code cannot take AUM with it."""

import json
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from aum_core.domain.catalogue import EngineState
from aum_core.domain.destinations import Destination, ListedModel
from aum_core.domain.errors import WriterError
from aum_core.domain.work import Cancellation
from aum_core.inference.engine import engine_status
from aum_core.transports.base import CUT_SHORT, TOO_LONG, Delivery, Stage


def _program() -> list[str]:
    """A bundle has no interpreter to run a module with, so it ships the child as a program."""
    if getattr(sys, "frozen", False):
        ours = Path(sys.executable)
        return [str(ours.with_name(f"aum-writer{ours.suffix}"))]
    return [sys.executable, "-P", "-m", "aum_core.transports.gguf_child"]


class _Child:
    """Speaks the protocol of `gguf_child`. The prompt travels by pipe, never as an argument."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.process = subprocess.Popen(
            [*_program(), path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def write(self, body: bytes) -> None:
        assert self.process.stdin
        # If the child has died, the next read says so.
        with suppress(OSError):
            self.process.stdin.write(b"%d\n%s" % (len(body), body))
            self.process.stdin.flush()

    def read(self) -> dict[str, Any]:
        assert self.process.stdout
        line = self.process.stdout.readline()
        if not line.endswith(b"\n"):
            raise WriterError(
                "The local writer crashed. It may have run out of memory. It starts afresh the "
                "next time you send."
            )
        message: dict[str, Any] = json.loads(line)
        if "error" in message:
            raise WriterError(message["error"])
        return message

    def end(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()


class Engine:
    """Keeps one model loaded between drafts, and gives it one request at a time."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._child: _Child | None = None

    @contextmanager
    def loaded(self, path: str, cancellation: Cancellation) -> Iterator[_Child]:
        """Yield the child, with the model loaded. Cancelling or any failure kills it."""
        with self._lock:
            cancellation.check()
            child = self._child
            fresh = child is None or child.path != path or child.process.poll() is not None
            try:
                if child is None or fresh:
                    self._end()
                    child = self._child = _start(path)
                with cancellation.interrupting(child.process.kill):
                    if fresh:
                        child.read()
                    yield child
            except BaseException:
                self._end()
                raise

    def close(self) -> None:
        """End the child, and with it the prompts in its memory."""
        with self._lock:
            self._end()

    def _end(self) -> None:
        if self._child:
            self._child.end()
            self._child = None


def _start(path: str) -> _Child:
    if not Path(path).is_file():
        raise WriterError(f"The GGUF file {path} is no longer there. Download or choose it again.")
    if (status := engine_status()).state is not EngineState.READY:
        raise WriterError(status.message)
    try:
        return _Child(path)
    except OSError as error:
        raise WriterError(f"The local writer could not be started: {error.strerror}.") from error


class Gguf:
    """Drafts with a GGUF file on this device, through the session's `Engine`."""

    def __init__(self, destination: Destination, engine: Engine) -> None:
        self._path = destination.model
        self._engine = engine

    def send(self, delivery: Delivery) -> str:
        with self._engine.loaded(self._path, delivery.cancellation) as child:
            delivery.stage = Stage.RECEIVED
            child.write(delivery.body)
            while "finish" not in (message := child.read()):
                delivery.on_text(message["text"])
        if message["finish"] == "overflow":
            raise WriterError(TOO_LONG)
        return CUT_SHORT if message["finish"] == "length" else ""

    def models(self, cancellation: Cancellation) -> list[ListedModel]:
        with self._engine.loaded(self._path, cancellation):
            return [ListedModel(self._path)]
