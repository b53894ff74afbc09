"""Whole runs against loopback servers. Every reply is marked, so that it can be followed."""

import json
import re
import ssl
from contextlib import contextmanager
from dataclasses import replace
from types import SimpleNamespace

import pytest

from aum_core.domain.destinations import Kind
from aum_core.domain.errors import ApprovalVoid, InvalidInput, WriterError
from aum_core.services.access import Access
from aum_core.services.destinations import LentWriter
from aum_core.studies.simulation import call_log, materials, report
from aum_core.studies.simulation.analysis import analyse
from aum_core.studies.simulation.calls import Caller, Prompt
from aum_core.studies.simulation.materials import Condition, Reference, UserModel
from aum_core.studies.simulation.plan import Plan, Size
from aum_core.studies.simulation.retrieval import retriever_for
from aum_core.studies.simulation.run import run
from tests.support.people import fill_marked
from tests.support.servers import PROTOCOLS, ChatServer, json_reply

KEY = "sk-study-secret"
PERSONA = materials.personas()[0]
HELLO = Prompt("system", ("hello",))


@pytest.fixture(scope="module", autouse=True)
def _no_certificates():
    """Loading them is most of the cost of a call, and these servers speak plain HTTP."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ssl.SSLContext, "load_verify_locations", lambda *_, **__: None)
        yield


def lines(folder, name="calls.jsonl"):
    return [json.loads(line) for line in (folder / name).read_text().splitlines()]


def marked(sent, number):
    kind, *_, subject = sent["purpose"].split("/")
    if kind == "own_text":
        kind = "reference" if subject in [task.id for task in materials.tasks()] else "sample"
    mark = f"{kind.upper()}_{number}"
    return {
        "request": f"write an email asking my manager for more time on the report {mark}",
        "question": "What is the capital of Uruguay?",
        "notes": f"Here you are:\n- likes {mark}",
        "fidelity": "4",
        "identification": "B",
    }.get(kind, f"Some words and {mark}.")


@contextmanager
def staged(folder, answer=marked, **size):
    with ChatServer() as generator, ChatServer() as judge:
        for server in (generator, judge):

            def reply(received, server=server):
                sent = json.loads((folder / "calls.jsonl").read_bytes().splitlines()[-1])
                server.logged_first.append(sent["body"].encode() == received.body)
                server.chunks = [answer(sent, len(server.bodies))]

            server.on_post, server.logged_first = reply, []
        plan = Plan(
            LentWriter(generator.destination(Kind.ANTHROPIC, "Generator", model="g"), KEY),
            LentWriter(judge.destination(name="Judge", model="j")),
            folder,
            Size(**{"participants": 1, "tasks": 1, "repeats": 1} | size),
        )
        yield SimpleNamespace(plan=plan, generator=generator, judge=judge)


@pytest.fixture(scope="module")
def study(tmp_path_factory, models):
    with staged(tmp_path_factory.mktemp("study"), repeats=2) as study:
        study.observed = run(study.plan, study.plan.digest, models)
        study.results = analyse(study.observed, 0)
        report.write(study.plan, study.observed, study.results)
        study.sent = [line for line in lines(study.plan.folder) if "body" in line]
        yield study


def marks_in(study, *kinds):
    """The kinds of reply that turn up in the bodies of these kinds of call."""
    bodies = [sent["body"] for sent in study.sent if sent["purpose"].split("/")[0] in kinds]
    assert bodies
    return set(re.findall(r"([A-Z]+)_\d+", " ".join(bodies)))


def test_every_body_is_logged_before_it_leaves_and_the_key_never(study):
    for name, server in (("Generator", study.generator), ("Judge", study.judge)):
        assert server.bodies == [s["body"].encode() for s in study.sent if s["destination"] == name]
        assert all(server.logged_first)
    assert study.generator.received[0].headers["authorization"] == f"Bearer {KEY}"
    assert KEY not in repr(study.judge.received) + repr(study.plan)
    assert not any(KEY.encode() in path.read_bytes() for path in study.plan.folder.iterdir())


def test_the_plan_counts_every_call(study, models):
    seen = []
    run(study.plan, study.plan.digest, models, seen.append)
    assert seen[-1].done == seen[-1].total == study.plan.calls
    assert len(study.generator.bodies) == study.results.counts["generator_calls"]
    assert len(study.generator.bodies) + len(study.judge.bodies) == len(study.sent)
    assert replace(study.plan, size=Size()).calls == 8000


def test_drafts_are_made_without_the_reference_or_the_persona(study):
    assert marks_in(study, "draft") == {"REQUEST", "FIELD", "SAMPLE", "NOTES"}
    purposes = [sent["purpose"] for sent in study.sent]
    last_draft = max(i for i, purpose in enumerate(purposes) if purpose.startswith("draft"))
    assert purposes.index(f"own_text/{PERSONA.id}/extension") > last_draft
    assert not any(PERSONA.life in s["body"] for s in study.sent if "draft/" in s["purpose"])


def test_the_retriever_refuses_a_reference(study, models):
    nobody = UserModel({}, (), ())
    with (
        retriever_for(nobody, study.plan.generator.destination, models) as retriever,
        pytest.raises(TypeError),
    ):
        retriever.prompts(Reference("mine"), materials.tasks()[0])


def test_the_judge_sees_neither_the_model_nor_the_conditions(study):
    assert marks_in(study, "fidelity", "identification") == {"REFERENCE", "DRAFT"}
    seen = b"".join(study.judge.bodies).decode()
    assert PERSONA.life in seen
    assert not any(text in seen for text in (PERSONA.background, "generic", "k8"))


def test_the_reference_and_the_notes_are_written_blind(study):
    assert marks_in(study, "own_text", "chat") == set()
    assert marks_in(study, "notes") == {"CHAT"}
    (notes,) = (sent["body"] for sent in study.sent if sent["purpose"].startswith("notes"))
    assert PERSONA.life not in notes


def test_each_condition_carries_what_it_should(study):
    drafts = study.observed.trials[0].drafts
    sizes = {"generic": 0, "notes": 0, "full": 32, "k4": 4, "k16": 16}
    assert {c: len(d.items) for c, d in drafts.items()} == dict.fromkeys(Condition, 8) | sizes
    instrument = {spec.name for spec in materials.instrument()}
    assert all(instrument >= set(d.items) for c, d in drafts.items() if c is not Condition.VOICE)
    assert sum(key.startswith("sample:") for key in drafts[Condition.VOICE].items) == 3
    context = [drafts[Condition(name)].context for name in ("generic", "k4", "k8", "k16", "full")]
    assert context == sorted(set(context))
    assert context[0] == 0 < drafts[Condition.NOTES].context


def test_a_pick_is_credited_to_the_draft_that_stood_in_that_place(study):
    asked = [sent["body"] for sent in study.sent if sent["purpose"].startswith("identification")]
    for trial, body in zip(study.observed.trials, asked, strict=True):
        assert f"Text B:\\n<draft>\\n{trial.drafts[trial.picked].text}" in body


def test_the_results_name_only_what_was_measured(study):
    written = json.loads((study.plan.folder / "simulation.json").read_text())
    assert list(written["conditions"]["k8"]) == ["fidelity", "habits", "topic", "context"]
    assert written["conditions"]["k8"]["fidelity"] == {"n": 1, "value": 4, "interval": None}
    assert written["context_unit"] == "words"
    assert written["routing"]["simple_or_not"]["count"] == 6
    assert len(lines(study.plan.folder, "trials.jsonl")) == 2


def test_a_broken_run_resumes_where_it_stopped(study, tmp_path, models):
    log = (study.plan.folder / "calls.jsonl").read_bytes().splitlines(keepends=True)
    # As a crash would leave it: two calls to go, and the answer to the first half written.
    (tmp_path / "calls.jsonl").write_bytes(b"".join(log[:-3]) + log[-3][:90])
    plan = replace(study.plan, folder=tmp_path)
    judge, before = study.judge, len(study.judge.received)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(judge, "received", list(judge.received))
        patch.setattr(judge, "on_post", lambda _: None)
        patch.setattr(judge, "reply", json_reply(429, {"error": {"message": "slow down"}}))
        with pytest.raises(WriterError, match="run the same command"):
            run(plan, plan.digest, models)
        assert len(judge.received) == before + 1
        judge.reply = None
        resumed = run(plan, plan.digest, models)
        assert judge.bodies[before + 1 :] == [sent["body"].encode() for sent in study.sent[-2:]]
    assert resumed.trials[0] == study.observed.trials[0]
    assert len(call_log.answers_in(tmp_path)) == len(study.sent)


def test_silence_and_unreadable_verdicts_are_counted_and_never_filled_in(tmp_path, models):
    def poorly(sent, number):
        purpose = sent["purpose"]
        if purpose.endswith(("/fear_map", "/voice", "/decline")):
            return ""
        return "It is 1 of 5 texts." if sent["destination"] == "Judge" else marked(sent, number)

    with staged(tmp_path, poorly, tasks=2) as study:
        results = analyse(run(study.plan, study.plan.digest, models), 0)
    counts = results.counts
    assert counts["fields_and_samples_unusable"] == counts["drafts_empty"] == 1
    assert counts["trials_without_request_or_reference"] == 1
    assert counts["ratings_unreadable"] == counts["ratings_asked"] == 10
    assert counts["picks_unreadable"] == counts["picks_asked"] == 1
    assert all(means["fidelity"].value is None for means in results.conditions.values())
    assert "nan" not in report.tables(results).split()


def test_another_plan_needs_another_approval(tmp_path, models):
    with staged(tmp_path) as study:
        plan = study.plan
        elsewhere = LentWriter(replace(plan.judge.destination, model="other"))
        for change in ({"judge": elsewhere}, {"size": Size()}, {"luar": True}, {"seed": 1}):
            with pytest.raises(ApprovalVoid):
                run(replace(plan, **change), plan.digest, models)
        with call_log.opened(tmp_path), pytest.raises(InvalidInput, match="Another run"):
            run(plan, plan.digest, models)
        assert not study.generator.received


@pytest.fixture
def caller(server, tmp_path, models):
    with Access(models=models).open_blank() as vault, call_log.opened(tmp_path) as log:
        yield lambda kind, calls, limit: Caller(
            vault, LentWriter(server.destination(kind), KEY), log, calls, limit, lambda: None
        )


@pytest.mark.parametrize("kind", PROTOCOLS)
def test_a_caller_keeps_to_its_limits(caller, server, kind):
    one = caller(kind, 1, 90)
    assert one.ask("first", HELLO, short=True) == one.ask("same", HELLO, short=True)
    with pytest.raises(ApprovalVoid):
        one.ask("repeat", HELLO, 1, short=True)
    (body,) = map(json.loads, server.bodies)
    assert (body["options"]["num_predict"] if kind is Kind.OLLAMA else body["max_tokens"]) == 30


def test_an_empty_reply_is_an_answer_and_an_error_in_the_same_words_is_not(caller, server):
    one = caller(Kind.OPENAI, 2, None)
    server.chunks = []
    assert one.ask("empty", HELLO) == ""
    (answer,) = one.used.values()
    server.reply = json_reply(500, {"error": {"message": answer.note}})
    with pytest.raises(WriterError, match="without writing anything"):
        one.ask("refused", HELLO, 1)


def test_a_lent_key_works_at_its_own_address_and_cannot_be_read(session, access, server):
    session.destinations.add(server.destination(cap=2), KEY)
    lent = session.destinations.lend("Server")
    public = [getattr(lent, name) for name in dir(lent) if not name.startswith("_")]
    assert KEY not in repr([lent, *public])
    with pytest.raises(AttributeError):
        lent.destination = server.destination(name="Other")
    with access.open_blank() as blank:
        added = blank.destinations.add_lent(lent)
        blank.destinations.list_models(added)
    assert (added.cap, server.received[0].headers["authorization"]) == (None, f"Bearer {KEY}")


def test_nothing_is_sent_if_the_log_cannot_be_written(caller, server, tmp_path):
    (tmp_path / "calls.jsonl").mkdir()
    with pytest.raises(InvalidInput, match="Could not write"):
        caller(Kind.OPENAI, 1, None).ask("first", HELLO)
    assert not server.received


def test_a_refusal_that_repeats_the_key_is_logged_without_it(caller, server, tmp_path):
    server.reply = json_reply(401, {"error": {"message": f"Bad key {KEY}"}})
    with pytest.raises(WriterError):
        caller(Kind.OPENAI, 1, None).ask("first", HELLO)
    assert lines(tmp_path)[-1]["outcome"] == "failed"
    assert KEY not in (tmp_path / "calls.jsonl").read_text()


def test_the_command_asks_first_and_leaves_the_users_model_alone(aum, session, tmp_path):
    fill_marked(session)
    before = session.profile.load()
    with staged(tmp_path / "out") as study:
        session.destinations.add(replace(study.plan.generator.destination, cap=0), KEY)
        session.destinations.add(study.plan.judge.destination)
        command = ["study", "simulation", "--generator", "Generator", "--judge", "Judge", "--json"]
        command += ["--out", "out", "--participants", 1, "--tasks", 1, "--repeats", 1]
        asked = json.loads(aum(*command, code=1).stdout)
        assert asked["calls"] == {"generator": 63, "judge": 12}
        assert study.judge.url in asked["plan"]
        assert not study.generator.received
        assert not (tmp_path / "out").exists()
        results = json.loads(aum(*command, "--approve", asked["digest"]).stdout)
    assert results["conditions"]["full"]["fidelity"]["value"] == 4
    assert study.generator.received[0].headers["authorization"] == f"Bearer {KEY}"
    assert b"MARK" not in b"".join(study.generator.bodies + study.judge.bodies)
    assert session.profile.load() == before
    assert session._database.value("SELECT count(*) FROM disclosures") == 0
