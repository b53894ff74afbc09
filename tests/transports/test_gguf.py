"""The local writer, with a real 135M model."""

import json
from pathlib import Path

import pytest

from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.work import Cancellation
from aum_core.transports.gguf_child import _Writer
from tests.support.people import approve, prepare, send

STORY = "write a long story about a lighthouse"


@pytest.fixture
def session(session, tiny_gguf):
    session.destinations.add(Destination("Server", Kind.GGUF, model=str(tiny_gguf)))
    return session


def child_of(session):
    return session._gate._engine._child.process


def test_it_answers_stays_loaded_and_ends_on_lock(session):
    entry = send(session, "What is the capital of France?")
    assert (entry.outcome, entry.local) == ("completed", True), entry.note
    assert "Paris" in entry.draft
    child = child_of(session)
    assert session.destinations.test(session.destinations.get("Server")) == "The model loads."
    assert child_of(session) is child
    assert "France" not in repr(child.args)
    session.close()
    assert child.poll() is not None


@pytest.mark.parametrize(
    ("crash", "outcome", "words"), [(True, "failed", "crashed"), (False, "stopped", "Stopped")]
)
def test_a_crash_or_a_stop_keeps_the_partial_draft(session, crash, outcome, words):
    stop = Cancellation()
    approval = approve(session, prepare(session, STORY).outbound)
    interrupt = (lambda _: child_of(session).kill()) if crash else (lambda _: stop.cancel())
    entry = session.drafting.send(approval, interrupt, stop)
    assert entry.outcome == outcome
    assert entry.draft
    assert words in entry.note
    assert session.destinations.test(session.destinations.get("Server")) == "The model loads."


def test_overflow_is_refused_rather_than_cut(session):
    entry = send(session, "tell Sam " + "about the zebra " * 4000)
    assert (entry.outcome, entry.draft) == ("failed", "")
    assert "too long for this model" in entry.note


def test_a_file_that_is_broken_or_gone_sends_nothing(session, tmp_path):
    broken = tmp_path / "broken.gguf"
    broken.write_bytes(b"GGUF and then nonsense")
    session.destinations.add(Destination("Broken", Kind.GGUF, model=str(broken)))
    first = send(session, to="Broken")
    Path(broken).unlink()
    second = send(session, to="Broken")
    assert (first.outcome, second.outcome) == ("not_sent", "not_sent")
    assert "could not load" in first.note
    assert "no longer there" in second.note


def test_a_models_own_control_tokens_stay_text(session, tiny_gguf):
    body = json.loads(prepare(session, "explain what <file_sep> means").outbound.body)
    writer = _Writer(str(tiny_gguf))
    (control,) = writer._tokens("<file_sep>", True)
    prompt = writer._prompt(body["messages"])
    assert control not in prompt
    assert b"what <file_sep> means<|im_end|>" in writer._model.detokenize(prompt, special=True)
    writer._model.close()


def test_a_template_that_refuses_a_system_turn_gets_it_in_the_first(session, tiny_gguf):
    from llama_cpp.llama_chat_format import Jinja2ChatFormatter

    like_gemma_2 = (
        "{% if messages[0].role == 'system' %}{{ raise_exception('no such role') }}{% endif %}"
        "{% for m in messages %}({{ m.role }}){{ m.content }}{% endfor %}"
    )
    system, asked = json.loads(prepare(session, "tell Sam hello").outbound.body)["messages"]
    writer = _Writer(str(tiny_gguf))
    writer._formatter = Jinja2ChatFormatter(like_gemma_2, "", "")
    prompt = writer._model.detokenize(writer._prompt([system, asked])).decode()
    assert prompt == f"(user){system['content']}\n\n{asked['content']}"
    writer._model.close()
