import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aum_core.domain.errors import LimitExceeded
from aum_core.sources import json_stream, limits
from tests.sources.samples import claude, export


def node(parent, role, *parts, time=0, kind="text", **metadata):
    content = {"content_type": kind, "parts": parts}
    message = {"author": {"role": role}, "content": content, "create_time": time}
    return {"parent": parent, "message": message | {"metadata": metadata}}


@pytest.mark.parametrize("current", ["end", None, "missing"])
def test_chatgpt_gives_my_side_of_the_kept_branch(read, current):
    spoken = {"content_type": "audio_transcription", "text": "spoken"}
    mapping = {
        "root": {"parent": "root", "message": None},
        "rules": node("root", "user", "instructions", kind="user_editable_context"),
        "hidden": node("rules", "user", "hidden", is_visually_hidden_from_conversation=True),
        "kept": node("hidden", "user", {"asset_pointer": "x"}, "typed"),
        "reply": node("kept", "assistant", "answer"),
        "end": node("reply", "user", spoken, time=9),
        "replaced": node("hidden", "user", "first try", time=1),
    }
    texts, _ = read(export({"mapping": mapping, "current_node": current}), me=["anyone"])
    assert texts == ["typed", "spoken"]


def test_claude_gives_only_my_text_blocks_on_the_kept_branch(read):
    conversation = claude("flat", "answer", "first try", "answer", "second try")
    messages = conversation["chat_messages"]
    for message, parent in zip(messages, ["root", "m0", "m1", "m2", "m1"], strict=True):
        message["parent_message_uuid"] = parent
    messages[0]["attachments"] = [{"extracted_content": "theirs"}]
    messages[0]["content"] = [
        {"type": "injected_prompt_block", "text": "injected"},
        {"type": "text", "text": "mine \ud83d"},
    ]
    assert read(export(conversation))[0] == ["mine \ufffd", "second try"]


def test_bad_conversations_cost_only_themselves(read):
    content = f'[{{"a": oops}}, {{"mapping": 3}}, {json.dumps(claude("mine"))}, {{"uuid": "cut'
    texts, tally = read(content)
    assert (texts, tally.skipped) == (["mine"], {"damaged": 2})
    assert "breaks off" in tally.problems[0]


def test_overlapping_exports_count_each_message_once(read):
    later = export(claude("ok", "a", "ok"), claude("ok", uuid="c2"))
    assert read(export(claude("ok")), later)[0] == ["ok"] * 3


def test_an_export_in_a_code_fence_is_not_taken_for_prose(read):
    assert read(f"```json\n{export(claude('mine', 'answer'))}\n```")[0] == ["mine"]


@pytest.mark.parametrize("limit", ["CONVERSATION_CHARS", "CONVERSATION_CONTAINERS"])
def test_an_oversized_conversation_is_skipped(read, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 200)
    texts, tally = read(export(claude(*"a" * 300), claude("mine")))
    assert (texts, tally.skipped) == (["mine"], {"too long": 1})


def test_deep_json_is_refused(read):
    with pytest.raises(LimitExceeded, match="limit of 100 levels"):
        read("[" * 100_000)


_TEXT = st.text('\\"[]{}é ', max_size=8)
_VALUES = st.recursive(_TEXT, lambda inner: st.lists(inner, max_size=3), max_leaves=5)


@given(st.lists(st.dictionaries(_TEXT, _VALUES, max_size=3), max_size=3), st.integers(1, 9))
def test_objects_do_not_depend_on_where_chunks_end(objects, size):
    text = json.dumps(objects)
    chunks = [text[start : start + size] for start in range(0, len(text), size)]
    assert list(json_stream.objects(chunks, "x")) == objects
