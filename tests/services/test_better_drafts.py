"""A writer on this device tries again under one approval, and the log keeps all that it said."""

import json

import pytest

from aum_core.domain.destinations import Kind
from aum_core.domain.errors import NotFound
from aum_core.domain.work import Cancellation
from tests.support.people import approve, prepare, send
from tests.support.servers import json_reply, stream

ASKED = "tell Remy the kiln is booked for Friday at 3pm"


def to_remy(body):
    return f"Hi Remy,\n\n{body}\n\nCheers,"


GOOD = to_remy("The kiln's booked for Friday at 3pm. Can you check it's loaded before then?")
WITHOUT_THE_TIME = to_remy("The kiln's booked for Friday. Can you check it's loaded before then?")
WRONG_DAY = to_remy("The kiln's booked for Monday. Can you check it's loaded before then?")
STIFF = GOOD.replace("Hi Remy", "Dear Sir").replace("Cheers", "Yours faithfully")
PARROTED = to_remy("Tell Remy the kiln's booked for Friday at 3pm. Can you check it's loaded?")


def answer_with(server, *replies):
    waiting = [stream(Kind.OPENAI, [r]) if isinstance(r, str) else r for r in replies]
    server.on_post = lambda _: setattr(server, "reply", waiting.pop(0))


@pytest.mark.parametrize(
    ("replies", "best"),
    [
        ([GOOD], GOOD),
        ([WRONG_DAY, GOOD], GOOD),
        ([STIFF, PARROTED, GOOD], GOOD),
        ([WRONG_DAY, STIFF, WITHOUT_THE_TIME], STIFF),
        ([WRONG_DAY, WITHOUT_THE_TIME, WRONG_DAY], WITHOUT_THE_TIME),
    ],
)
def test_the_best_of_at_most_three_is_the_draft(voiced, server, replies, best):
    answer_with(server, *replies)
    outbound, shown = prepare(voiced, ASKED, "Here").outbound, []

    def show(update):
        shown[:] = [update.text] if update.restart else [*shown, update.text]

    entry = voiced.drafting.send(approve(voiced, outbound), show)
    assert (outbound.most_drafts, entry.outcome, entry.note) == (3, "completed", "")
    assert entry.draft == "".join(shown) == f"{best}\nInes"
    assert server.bodies == [outbound.body.encode()] * len(replies)
    assert list(voiced.disclosures.entries()) == [entry]
    assert len(entry.replies) == (len(replies) if len(replies) > 1 else 0)


@pytest.mark.parametrize(("to", "options"), [("Server", {}), ("Here", {"one_draft": True})])
def test_any_other_writer_is_asked_once(voiced, server, to, options):
    server.chunks = [WRONG_DAY]
    assert prepare(voiced, ASKED, to, **options).outbound.most_drafts == 1
    send(voiced, ASKED, to, **options)
    assert len(server.bodies) == 1


@pytest.mark.parametrize(
    "second", [json_reply(500, {"error": "out of memory"}), stream(Kind.OPENAI, ["Hi Re"], None)]
)
def test_a_further_try_that_fails_costs_nothing_and_is_logged(voiced, server, second):
    answer_with(server, WRONG_DAY, second)
    entry = send(voiced, ASKED, "Here")
    assert (entry.outcome, entry.note, len(server.bodies)) == ("completed", "", 2)
    assert [reply.draft for reply in entry.replies] == [entry.draft, ""]
    with pytest.raises(NotFound):
        voiced.drafting.choose_draft(entry.id, 1)


def test_stopping_keeps_the_best_so_far(voiced, server):
    server.chunks, stop = [WRONG_DAY], Cancellation()
    approval = approve(voiced, prepare(voiced, ASKED, "Here").outbound)
    entry = voiced.drafting.send(approval, lambda update: update.trying and stop.cancel(), stop)
    assert (entry.outcome, entry.draft) == ("completed", f"{WRONG_DAY}\nInes")
    assert len(server.bodies) == 1


def test_a_long_reply_is_not_waited_for_again(voiced, server):
    server.chunks = [f"<think>{'hm ' * 1000}</think>{WRONG_DAY}"]
    send(voiced, ASKED, "Here")
    assert len(server.bodies) == 1


def test_a_made_up_name_for_a_stranger_is_left_out(voiced, server):
    server.chunks = ["Dear Dr Smith,\n\nPlease move my appointment.\n\nKind regards,"]
    entry = send(voiced, "ask the dentist to move my appointment", "Here", one_draft=True)
    assert entry.draft.startswith("Hello,\n\nPlease move")
    assert entry.replies[0].whole == server.chunks[0]
    named = send(voiced, "ask my dentist, dr smith, to move my appointment", "Here", one_draft=True)
    assert named.draft.startswith("Dear Dr Smith,")


@pytest.mark.parametrize(
    ("asked", "lead_in"),
    [
        ("remind Remy that the fair is on", "remind Remy that "),
        ("let Remy know the fair is on", "let Remy know "),
        ("thank Remy for the lift", "tell Remy "),
    ],
)
def test_the_examples_open_as_the_request_does(voiced, asked, lead_in):
    messages = json.loads(prepare(voiced, asked, "Here").outbound.body)["messages"]
    examples = [message["content"] for message in messages[1:-1:2]]
    assert examples
    assert all(example.startswith(lead_in) for example in examples)


def test_the_whole_reply_is_exported_forgotten_and_erased_with_its_entry(session, server):
    secret = "I keep bees on the roof of the old biscuit factory"
    session.profile.set_field("interests", secret)
    session.destinations.add(server.destination())
    marked = secret.replace("roof", "**roof**")
    server.chunks = [f"<think>They say: {marked}</think>Subject: Days\n\nthree more days?"]
    entry = send(session)
    [logged] = json.loads("".join(session.disclosures.as_json()))
    assert (logged["subject"], logged["draft"]) == ("Days", "three more days?")
    assert logged["replies"][0]["whole"] == server.chunks[0]

    session.forgetting.forget("interests")
    whole = session.disclosures.get(entry.id).replies[0].whole
    assert "biscuit" not in whole
    assert whole.endswith("three more days?")
    session.disclosures.erase(entry.id)
    assert session.disclosures.get(entry.id).replies == ()
