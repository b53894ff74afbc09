"""Where a provider differs from the rest, as its own documents or source describe it."""

import itertools
import json

import pytest

from aum_core.domain.destinations import Kind
from aum_core.domain.errors import WriterError
from tests.support.people import send
from tests.support.servers import Reply, json_reply, sse, stream

EVENTS = {"Content-Type": "text/event-stream"}


def deltas(*each, finish="stop"):
    ending = {"choices": [{"delta": {}, "finish_reason": finish}]}
    return Reply(sse(*({"choices": [{"delta": delta}]} for delta in each), ending), headers=EVENTS)


def test_an_ollama_model_that_always_reasons_does_so_apart_from_the_draft(session, server):
    def answer(request):
        apart = json.loads(request.body).get("think", True)
        thought = {"thinking" if apart else "content": "Okay, the user wants"}
        server.reply = stream(Kind.OLLAMA, ["three more days?"])
        server.reply.parts.insert(0, json.dumps({"message": thought, "done": False}) + "\n")

    session.destinations.add(server.destination(Kind.OLLAMA))
    server.on_post = answer
    entry = send(session)
    assert entry.draft == "three more days?"
    assert entry.replies[0].whole == "Okay, the user wants\n\nthree more days?"
    # A model that cannot reason refuses `"think": true`.
    assert "think" not in json.loads(entry.body)


def test_lm_studio_reasoning_up_to_its_limit_is_explained(session, server):
    session.destinations.add(server.destination(preset="lmstudio"))
    server.reply = deltas({"reasoning_content": "Let me see"}, finish="length")
    entry = send(session)
    assert (entry.outcome, entry.draft, entry.replies[0].whole) == ("failed", "", "Let me see")
    assert "length limit while it was still reasoning" in entry.note


def test_an_anthropic_key_without_a_workspace_is_not_called_wrong(session, server):
    said = "This API key is not scoped to a workspace: include the anthropic-workspace-id header."
    session.destinations.add(server.destination(Kind.ANTHROPIC), "sk-key")
    server.reply = json_reply(400, {"type": "error", "error": {"message": said}})
    assert "Create a key inside a workspace" in send(session).note


def test_openrouter_is_given_a_limit_that_a_small_credit_covers(session, server):
    def answer(request):
        wanted = json.loads(request.body).get("max_tokens", 65_536)
        server.reply = json_reply(402, {"error": {"code": 402}}) if wanted > 5_000 else None

    session.destinations.add(server.destination(preset="openrouter"))
    server.on_post = answer
    assert send(session).outcome == "completed"


def test_geminis_filter_is_known_with_its_reason_added(session, server):
    session.destinations.add(server.destination(preset="gemini"))
    server.reply = deltas({"content": "half a"}, finish="content_filter: PROHIBITED_CONTENT")
    entry = send(session)
    assert (entry.outcome, entry.draft) == ("failed", "half a")
    assert "declined" in entry.note


def test_ollama_asks_for_a_sign_in_and_not_for_a_key(session, server):
    session.destinations.add(server.destination(Kind.OLLAMA, model="m:cloud"))
    server.reply = json_reply(401, {"error": "unauthorized", "signin_url": "https://example.com"})
    assert "ollama signin" in send(session).note


def test_mistrals_content_may_be_a_list_of_parts(session, server):
    thought = {"type": "thinking", "thinking": [{"type": "text", "text": "hm"}]}
    session.destinations.add(server.destination())
    server.reply = deltas(
        {"content": [thought, {"type": "text", "text": "three "}]}, {"content": "more days?"}
    )
    entry = send(session)
    assert (entry.draft, entry.replies[0].whole) == ("three more days?", "hm\n\nthree more days?")


@pytest.mark.parametrize(
    ("kind", "listed", "chats"),
    [
        (Kind.OLLAMA, {"name": "m", "capabilities": ["embedding"]}, False),
        (Kind.OLLAMA, {"name": "m", "capabilities": ["completion", "thinking"]}, True),
        (Kind.OPENAI, {"id": "m", "capabilities": {"completion_chat": False}}, False),
        *(
            (Kind.OPENAI, {"id": name}, False)
            for name in ("babbage-002", "text-embedding-3-small", "tts-1", "o1-pro", "gpt-5-codex")
        ),
        *((Kind.OPENAI, {"id": name}, True) for name in ("gpt-5-mini", "models/gemini-2.5-pro")),
    ],
)
def test_a_model_that_cannot_chat_fails_the_test(session, server, kind, listed, chats):
    server.listing = json_reply(200, {"data": [listed], "models": [listed]})
    to = server.destination(kind, model=listed.get("id", "m"))
    if chats:
        assert session.destinations.test(to).startswith("Connected")
    else:
        with pytest.raises(WriterError, match="cannot chat"):
            session.destinations.test(to)


def event(delta):
    return sse({"choices": [{"delta": delta}]})[0]


@pytest.mark.parametrize(
    ("kind", "part", "limit"),
    [
        (Kind.OPENAI, event({"refusal": "no " * 9000}), "limit of 2 MB"),
        (Kind.OPENAI, event({"reasoning": "hm " * 9000}), "limit of 2 MB"),
        (Kind.OPENAI, event({"unheard_of": "x" * 90_000}), "more than 20 MB"),
        (Kind.OPENAI, f": {'x' * 90_000}\n\n", "more than 20 MB"),
        (Kind.OLLAMA, json.dumps({"done": False, "x": "x" * 90_000}) + "\n", "more than 20 MB"),
    ],
    ids=["refusal", "reasoning", "unknown field", "comments", "ollama"],
)
def test_an_endless_stream_of_anything_is_cut_off(session, server, kind, part, limit):
    session.destinations.add(server.destination(kind))
    server.reply = Reply(itertools.repeat(part), headers=EVENTS)
    entry = send(session)
    assert (entry.outcome, entry.draft) == ("failed", "")
    assert limit in entry.note
