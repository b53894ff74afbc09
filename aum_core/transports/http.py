"""One HTTP exchange: no retry, no redirect, and no proxy but the one set for the writer."""

import json
import socket
import ssl
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from typing import Any

import httpx2

from aum_core.domain import limits
from aum_core.domain.destinations import Destination, host_of
from aum_core.domain.errors import WriterError
from aum_core.domain.work import Cancellation, ignore
from aum_core.transports.base import BROKE_OFF, Delivery, Stage
from aum_core.transports.refusals import explain

_CONNECT_SECONDS = 10.0
_LISTING_SECONDS = 30.0
_ERROR_BYTES = 100_000
_LISTING_BYTES = 20_000_000
_LINE_BYTES = 4_000_000


class Server:
    """The HTTP that the protocols share. It turns each failure into a `WriterError`."""

    def __init__(self, destination: Destination, key: str, headers: Mapping[str, str]) -> None:
        self.destination = destination
        self._key = key
        self._headers = {"User-Agent": "aum", "Accept-Encoding": "identity", **headers}
        if key:
            self._headers["Authorization"] = f"Bearer {key}"

    @contextmanager
    def get(self, path: str, cancellation: Cancellation) -> Iterator[Any]:
        delivery = Delivery(b"", ignore, cancellation)
        with self._exchange("GET", path, delivery, _LISTING_SECONDS) as response:
            yield json.loads(_read(response, _LISTING_BYTES))

    @contextmanager
    def post(self, path: str, delivery: Delivery) -> Iterator[httpx2.Response]:
        """Send the body. This has no time limit, because the gate enforces one."""
        with self._exchange("POST", path, delivery, None) as response:
            yield response

    def events(self, response: httpx2.Response) -> Iterator[Any]:
        """The JSON of each server-sent event, up to the end of the stream or `[DONE]`."""
        if "json" in response.headers.get("content-type", ""):
            # Some servers report an error under status 200.
            self._unless_error(json.loads(_read(response, _ERROR_BYTES)))
            raise ValueError
        # The parser skips comments without a word, so the bytes are counted on their way to it.
        kind = {"Content-Type": response.headers.get("content-type", "")}
        counted = httpx2.Response(200, headers=kind, content=_counted(response))
        counted.request = response.request
        for event in httpx2.EventSource(counted):
            if event.data.strip() == "[DONE]":
                return
            if event.data.strip():
                yield self._unless_error(json.loads(event.data))

    def lines(self, response: httpx2.Response) -> Iterator[Any]:
        """The JSON of each line. `iter_lines` would also split at U+2028, inside strings."""
        pending = b""
        for chunk in _counted(response):
            *whole, pending = (pending + chunk).split(b"\n")
            yield from (self._unless_error(json.loads(line)) for line in whole if line.strip())
            if len(pending) > _LINE_BYTES:
                raise ValueError
        if pending.strip():
            yield self._unless_error(json.loads(pending))

    def _unless_error(self, message: Any) -> Any:
        if message.get("error"):
            raise WriterError(explain(200, message, "", self._key))
        return message

    @contextmanager
    def _exchange(
        self, method: str, path: str, delivery: Delivery, patience: float | None
    ) -> Iterator[httpx2.Response]:
        """Make one request. If the caller's block cannot parse the reply, that is explained too."""
        headers = self._headers | ({"Content-Type": "application/json"} if delivery.body else {})
        try:
            with ExitStack() as stack:
                client = httpx2.Client(
                    verify=_certificates(),
                    trust_env=False,
                    follow_redirects=False,
                    proxy=self.destination.proxy or None,
                    timeout=httpx2.Timeout(patience, connect=_CONNECT_SECONDS),
                )
                exchange = stack.enter_context(client).stream(
                    method,
                    self.destination.url + path,
                    content=delivery.body or None,
                    headers=headers,
                    extensions={"trace": _SendTracker(delivery, stack)},
                )
                response = stack.enter_context(exchange)
                delivery.stage = Stage.RECEIVED
                if response.status_code != 200:
                    raise WriterError(self._refusal(response))
                yield response
        except (
            httpx2.SSEError,
            ValueError,
            LookupError,
            TypeError,
            AttributeError,
            RecursionError,
        ):
            delivery.cancellation.check()
            raise WriterError(
                f"{self.destination.url} answered, but not in the {self.destination.kind} "
                "protocol. Check the address and the kind of writer."
            ) from None
        except httpx2.HTTPError as error:
            delivery.cancellation.check()
            raise WriterError(self._failure(error, delivery.stage)) from None

    def _refusal(self, response: httpx2.Response) -> str:
        try:
            detail = json.loads(_read(response, _ERROR_BYTES))
        except (ValueError, RecursionError, httpx2.HTTPError):
            detail = None
        wait = response.headers.get("retry-after", "")
        return explain(response.status_code, detail, wait, self._key)

    def _failure(self, error: httpx2.HTTPError, stage: Stage) -> str:
        host = host_of(self.destination.url)
        if stage is Stage.HELD:
            return (
                f"Could not reach {host} ({error or 'no answer'}). Check the address, your "
                "connection, and that the server is running."
            )
        return BROKE_OFF if stage is Stage.RECEIVED else f"The connection to {host} gave no answer."


class _SendTracker:
    """Follows httpcore's progress, to learn when the body leaves and to cut a blocked read."""

    def __init__(self, delivery: Delivery, stack: ExitStack) -> None:
        self._delivery = delivery
        self._stack = stack

    def __call__(self, event: str, info: Mapping[str, Any]) -> None:
        cancellation = self._delivery.cancellation
        if event.endswith(".connect_tcp.complete"):
            # Keep a duplicate to shut down, because TLS takes over the original socket object.
            duplicate = self._stack.enter_context(
                info["return_value"].get_extra_info("socket").dup()
            )
            self._stack.enter_context(cancellation.interrupting(lambda: _shut_down(duplicate)))
        elif event.endswith(".send_request_headers.started"):
            cancellation.check()
            if info["request"].method != b"CONNECT":
                self._delivery.stage = Stage.LEAVING


@cache
def _certificates() -> ssl.SSLContext:
    """Loaded once, since loading takes longer than a request to a local server."""
    return httpx2.create_ssl_context(trust_env=False)


def _shut_down(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


def _counted(response: httpx2.Response) -> Iterator[bytes]:
    size, limit = 0, limits.REPLY_BYTES_WITH_FRAMING
    for chunk in response.iter_bytes():
        if (size := size + len(chunk)) > limit:
            raise WriterError(
                f"The server sent more than {limit // 1_000_000} MB, so AUM stopped reading."
            )
        yield chunk


def _read(response: httpx2.Response, limit: int) -> bytes:
    content = bytearray()
    for chunk in response.iter_bytes():
        content += chunk
        if len(content) > limit:
            raise ValueError
    return bytes(content)
