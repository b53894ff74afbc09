"""Every way a server can answer gives a clear note, keeps the partial draft, and sends once."""

import json
import socket
import ssl
import threading

import pytest
import trustme

from aum_core import bundled
from aum_core.domain import limits
from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.errors import WriterError
from aum_core.domain.work import Cancellation
from aum_core.transports import http
from tests.support.people import approve, prepare, send
from tests.support.servers import HANG, PROTOCOLS, ChatServer, Reply, json_reply, sse, stream

KEY = "sk-very-secret"
every_protocol = pytest.mark.parametrize("kind", PROTOCOLS)


def error(status, message, headers=None, **more):
    return json_reply(status, {"error": {"message": message, **more}}, **headers or {})


@every_protocol
@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (error(401, f"Incorrect key {KEY[:9]}"), "did not accept the API key"),
        (
            json_reply(400, [{"error": {"message": "API key not valid"}}]),
            "did not accept the API key",
        ),
        (error(429, "slow down", {"Retry_After": "20"}), "Try again in 20 seconds"),
        (error(429, "x", {"Retry_After": "Fri, 01 Jan 2100 00:00:00 GMT"}), "minutes"),
        (error(429, "x", type="insufficient_quota"), "out of credit"),
        (error(400, "x", type="exceed_context_size_error"), "too long for this model"),
        (error(200, "prompt is too long"), "too long for this model"),
        (error(529, f"overloaded for {KEY}"), "overloaded for [key]"),
        (json_reply(404, {"error": "no such model"}), "no such model"),
        (Reply(["<html>Bad gateway</html>"], 502), "failing (502)"),
        (Reply(["<html>Welcome</html>"], headers={"Content-Type": "text/html"}), "protocol"),
        (json_reply(200, {"hello": 1}), "protocol"),
        (Reply(sse([1], "{{"), headers={"Content-Type": "text/event-stream"}), "protocol"),
    ],
)
def test_a_refusal_is_explained(session, server, kind, reply, words):
    session.destinations.add(server.destination(kind), KEY)
    server.reply = reply
    entry = send(session)
    assert (entry.outcome, entry.draft, len(server.received)) == ("failed", "", 1)
    assert words in entry.note
    assert KEY[:9] not in entry.note


@every_protocol
@pytest.mark.parametrize(
    ("chunks", "finish", "outcome", "words"),
    [
        (["half a"], None, "failed", "broke off"),
        (["half a"], "length", "completed", "stops early"),
        (["half a"], "a_new_reason", "completed", ""),
        ([], "stop", "failed", "without writing anything"),
    ],
)
def test_how_a_stream_ends(session, server, kind, chunks, finish, outcome, words):
    session.destinations.add(server.destination(kind))
    server.reply = stream(kind, chunks, finish)
    entry = send(session)
    assert (entry.outcome, entry.draft, len(server.received)) == (outcome, "".join(chunks), 1)
    assert words in entry.note


@every_protocol
def test_an_error_in_mid_stream_keeps_the_partial_draft(session, server, kind):
    session.destinations.add(server.destination(kind))
    server.reply = stream(kind, ["half a"], None)
    failure = {"error": {"message": "out of memory"}}
    server.reply.parts += [json.dumps(failure) + "\n"] if kind is Kind.OLLAMA else sse(failure)
    entry = send(session)
    assert (entry.outcome, entry.draft) == ("failed", "half a")
    assert "out of memory" in entry.note


@every_protocol
def test_cancelling_cuts_a_stalled_stream(session, server, kind):
    session.destinations.add(server.destination(kind))
    server.reply = stream(kind, ["half a"], None)
    server.reply.parts.append(HANG)
    stop = Cancellation()
    approval = approve(session, prepare(session).outbound)
    entry = session.drafting.send(
        approval, lambda _: threading.Timer(0.05, stop.cancel).start(), stop
    )
    assert (entry.outcome, entry.draft) == ("stopped", "half a")


def test_silence_ends_at_the_time_limit_and_counts_as_maybe_sent(session, server, monkeypatch):
    assert limits.REPLY_SECONDS == 600
    monkeypatch.setattr(limits, "REPLY_SECONDS", 3)
    session.profile.set_field("greetings", "hi")
    session.destinations.add(server.destination())
    server.reply = Reply([HANG], status=None)
    entry = send(session)
    assert entry.outcome == "may_have_been_sent"
    assert "limit of 0.05 minutes" in entry.note
    assert session.disclosures.exposure("Server").fields == ["greetings"]


def test_a_refused_connection_is_not_sent_and_does_not_count(session):
    session.profile.set_field("greetings", "hi")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
    session.destinations.add(Destination("Server", Kind.OPENAI, f"http://127.0.0.1:{port}", "m"))
    entry = send(session)
    assert entry.outcome == "not_sent"
    assert "Could not reach" in entry.note
    assert session.disclosures.exposure("Server").fields == []


def test_no_redirect_and_no_proxy_from_the_environment(session, server, monkeypatch):
    with ChatServer() as other:
        for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(name, other.url)
        session.destinations.add(server.destination())
        server.reply = Reply([], 307, {"Location": f"{other.url}/v1/chat/completions"})
        assert "follows no redirect" in send(session).note
        assert other.received == []


def test_the_users_own_proxy_is_used(session, server):
    with ChatServer() as proxy:
        session.destinations.add(server.destination(proxy=proxy.url, allow_http=True))
        entry = send(session)
        assert (proxy.bodies, server.received) == ([entry.body.encode()], [])


def test_a_request_adds_only_credentials_and_framing(session, server):
    session.destinations.add(server.destination(Kind.ANTHROPIC), KEY)
    body = json.loads(send(session).body)
    (request,) = server.received
    assert request.path == "/v1/messages"
    assert set(request.headers) == {
        *("host", "accept", "accept-encoding", "connection", "content-length", "content-type"),
        *("user-agent", "authorization", "anthropic-version"),
    }
    assert set(body) == {"model", "stream", "max_tokens", "system", "messages"}


@pytest.mark.parametrize(
    ("preset", "extra"),
    [
        ("openai", {"store"}),
        ("openrouter", {"provider", "plugins", "max_tokens"}),
        ("gemini", set()),
        ("lmstudio", {"max_tokens"}),
        ("llama-server", {"max_tokens"}),
        ("ollama", {"truncate", "shift", "options"}),
    ],
)
def test_a_preset_adds_its_options_to_the_previewed_body(session, server, preset, extra):
    session.destinations.add(server.destination(bundled.presets()[preset].kind, preset=preset))
    assert send(session).outcome == "completed"
    assert set(json.loads(server.bodies[0])) == {"model", "stream", "messages"} | extra


@pytest.mark.parametrize(
    ("listed", "words"),
    [
        ([{"name": "m:latest", "remote_host": "https://example.com"}], "in its cloud"),
        ([], "no model called m"),
    ],
)
def test_ollama_must_confirm_that_a_local_model_is_local(session, server, listed, words):
    session.destinations.add(server.destination(Kind.OLLAMA, local=True))
    assert send(session).outcome == "completed"
    server.listing = json_reply(200, {"models": listed})
    entry = send(session)
    assert (entry.outcome, len(server.bodies)) == ("not_sent", 1)
    assert words in entry.note


@every_protocol
def test_listing_and_testing_send_nothing_and_log_nothing(session, server, kind):
    to = session.destinations.add(server.destination(kind), KEY)
    assert session.destinations.test(to) == "Connected. The server offers m."
    assert server.received[0].headers["authorization"] == f"Bearer {KEY}"
    server.listing = error(401, "no")
    with pytest.raises(WriterError, match="API key"):
        session.destinations.list_models(to)
    server.listing = json_reply(200, ["nonsense"])
    with pytest.raises(WriterError, match="protocol"):
        session.destinations.test(to)
    assert {request.body for request in server.received} == {b""}
    assert list(session.disclosures.entries()) == []


def test_anthropics_listing_is_paged(session, server):
    def page(request):
        later = "after_id=a" in request.path
        return json_reply(200, {"data": [{"id": "b" if later else "a"}], "has_more": not later})

    server.listing = page
    models = session.destinations.list_models(server.destination(Kind.ANTHROPIC))
    assert [model.name for model in models] == ["a", "b"]


def test_over_tls_an_untrusted_server_gets_nothing_and_a_trusted_one_can_be_stopped(
    session, monkeypatch
):
    authority = trustme.CA()
    theirs, ours = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.create_default_context()
    authority.issue_cert("127.0.0.1").configure_cert(theirs)
    authority.configure_trust(ours)
    with ChatServer(theirs) as server:
        session.destinations.add(server.destination())
        assert (send(session).outcome, server.received) == ("not_sent", [])
        monkeypatch.setattr(http, "_certificates", lambda: ours)
        server.reply = stream(Kind.OPENAI, ["half a"], None)
        server.reply.parts.append(HANG)
        stop = Cancellation()
        approval = approve(session, prepare(session).outbound)
        entry = session.drafting.send(
            approval, lambda _: threading.Timer(0.05, stop.cancel).start(), stop
        )
        assert (entry.outcome, server.bodies) == ("stopped", [entry.body.encode()])
