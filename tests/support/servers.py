"""A chat server on loopback that speaks all three protocols and records what it receives."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from aum_core.domain.destinations import Destination, Kind

PROTOCOLS = [Kind.OPENAI, Kind.ANTHROPIC, Kind.OLLAMA]
HANG = object()


@dataclass
class Received:
    method: str
    path: str
    headers: dict
    body: bytes


@dataclass
class Reply:
    """Parts are written in turn; HANG waits until the server stops. No status sends no head."""

    parts: list
    status: int | None = 200
    headers: dict | None = None


def sse(*events):
    return [
        f"data: {event if isinstance(event, str) else json.dumps(event, ensure_ascii=False)}\n\n"
        for event in events
    ]


def json_reply(status, value, **headers):
    return Reply([json.dumps(value)], status, {"Content-Type": "application/json", **headers})


def stream(kind, chunks, finish="stop"):
    """A reply in `kind`'s protocol. With no `finish` it just breaks off."""
    if kind is Kind.OLLAMA:
        lines = [{"message": {"content": chunk}, "done": False} for chunk in chunks]
        lines += [{"message": {"content": ""}, "done": True, "done_reason": finish}] * bool(finish)
        parts = [json.dumps(line, ensure_ascii=False) + "\n" for line in lines]
        return Reply(parts, headers={"Content-Type": "application/x-ndjson"})
    if kind is Kind.ANTHROPIC:
        thought = {"type": "content_block_delta", "delta": {"type": "thinking_delta"}}
        events = [{"type": "message_start"}, {"type": "ping"}, thought]
        events += [
            {"type": "content_block_delta", "delta": {"type": "text_delta", "text": chunk}}
            for chunk in chunks
        ]
        reason = {"stop": "end_turn", "length": "max_tokens"}.get(finish, finish)
        ending = [
            {"type": "message_delta", "delta": {"stop_reason": reason}},
            {"type": "message_stop"},
        ]
    else:
        events = [{"choices": []}] + [{"choices": [{"delta": {"content": c}}]} for c in chunks]
        ending = [{"choices": [{"delta": {}, "finish_reason": finish}]}, "[DONE]"]
    parts = [": comment\n\n", *sse(*events, *(ending if finish else []))]
    return Reply(parts, headers={"Content-Type": "text/event-stream"})


class ChatServer:
    def __init__(self, tls=None):
        self.received = []
        self.chunks = ["priya. three ", "more days? ta"]
        self.reply = None
        self.listing = None
        self.on_post = lambda received: None
        self.posted = threading.Event()
        self._stopping = threading.Event()
        owner = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                with suppress(OSError):
                    owner._serve(self)

            do_GET = do_POST

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def bodies(self):
        return [request.body for request in self.received if request.method == "POST"]

    def destination(self, kind=Kind.OPENAI, name="Server", **terms):
        url = self.url + ("/v1" if kind is Kind.OPENAI else "")
        return Destination(name, kind, url, **{"model": "m"} | terms)

    def stop(self):
        self._stopping.set()
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def _serve(self, handler):
        body = handler.rfile.read(int(handler.headers.get("Content-Length", 0)))
        headers = {name.lower(): value for name, value in handler.headers.items()}
        request = Received(handler.command, handler.path, headers, body)
        self.received.append(request)
        if request.method == "POST":
            self.on_post(request)
            self.posted.set()
            kinds = {"messages": Kind.ANTHROPIC, "chat": Kind.OLLAMA, "completions": Kind.OPENAI}
            reply = self.reply or stream(kinds[request.path.rpartition("/")[2]], self.chunks)
        else:
            reply = self.listing(request) if callable(self.listing) else self.listing
            reply = reply or json_reply(
                200, {"data": [{"id": "m"}], "models": [{"name": "m:latest"}]}
            )
        if reply.status:
            handler.send_response(reply.status)
            for name, value in (reply.headers or {}).items():
                handler.send_header(name.replace("_", "-"), value)
            handler.end_headers()
        for part in reply.parts:
            if part is HANG:
                self._stopping.wait(60)
            else:
                handler.wfile.write(part.encode() if isinstance(part, str) else part)
