"""A whole piece of writing, with no window."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from aum_core.details.finder import Finder
from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.errors import ApprovalVoid, InvalidInput
from aum_core.domain.outbound import Reason
from aum_core.domain.tasks import Form, TaskType
from aum_core.services.drafting import PreviewOrigin
from tests.support.people import REQUEST, fill_example
from tests.support.servers import json_reply


@pytest.fixture
def writing(session, server):
    fill_example(session)
    composition = session.compose()
    composition.request.set_writer(session.destinations.add(server.destination()))
    composition.request.write(REQUEST)
    return composition


def reasons(composition):
    return {item.key: item.reason for item in composition.preview().preview.outbound.items}


def send(composition, **options):
    return composition.send(composition.approve(composition.preview().id), **options)


def test_drafting_needs_no_qt():
    code = "import sys, aum_core.services.session; sys.exit('PySide6' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", code]) == 0


def test_pin_preview_approve_send_edit_and_follow_up(writing, session, server):
    writing.request.pin("interests")
    writing.request.allow_once("fear_map")
    pending = writing.preview()
    assert reasons(writing)["interests"] is Reason.PINNED
    assert reasons(writing)["fear_map"] is Reason.ALLOWED_ONCE
    assert (session.drafting.pending.all(), server.bodies) == ([pending], [])

    first = writing.send(writing.approve(pending.id))
    assert server.bodies == [pending.preview.outbound.body.encode()] == [first.body.encode()]
    assert (writing.draft.text, session.drafting.pending.all()) == (first.draft, [])
    assert writing.answered

    writing.draft.edit("my own words")
    writing.request.set_follow_up("make it shorter")
    assert reasons(writing)["interests"] is Reason.PINNED
    assert "fear_map" not in reasons(writing)
    server.chunks = ["shorter"]
    second = send(writing)
    edited, change = (m["content"] for m in json.loads(server.bodies[1])["messages"][-2:])
    assert (edited, change.endswith("make it shorter")) == ("my own words", True)
    assert (second.follows, writing.request.follow_up) == (first.id, "")
    assert (writing.draft.text, writing.draft.made_from) == ("shorter", "my own words")

    writing.draft.step(-5)
    assert (writing.draft.position, writing.draft.text) == (0, "my own words")
    assert session.disclosures.get(first.id).edited == "my own words"


ENDS_ALLOWANCE = {
    "text": lambda c, to: c.request.write(REQUEST + " please"),
    "form": lambda c, to: c.request.write(REQUEST, Form.REPLY, "Any news?"),
    "kind": lambda c, to: c.request.write(REQUEST, task=TaskType.CREATIVE),
    "audience": lambda c, to: c.request.set_audience("Friend"),
    "writer's terms": lambda c, to: c.request.set_writer(replace(to, model="another")),
    "and back": lambda c, to: (c.request.write("x"), c.request.write(REQUEST)),
    "send": lambda c, to: send(c),
    "undo": lambda c, to: c.request.undo_choices(),
    "drop": lambda c, to: c.request.drop("fear_map"),
}


@pytest.mark.parametrize("change", ENDS_ALLOWANCE)
def test_allowing_once_expires(writing, session, change):
    writing.request.allow_once("fear_map")
    assert "fear_map" in reasons(writing)
    ENDS_ALLOWANCE[change](writing, session.destinations.get("Server"))
    assert "fear_map" not in reasons(writing)


def test_allowing_once_outlasts_changes_to_other_items(writing, session):
    writing.request.allow_once("fear_map")
    writing.request.drop("sample:1")
    writing.request.reword("greetings", "I skip them.")
    writing.request.write(REQUEST)
    writing.request.set_writer(session.destinations.get("Server"))
    assert "fear_map" in reasons(writing)
    assert "sample:1" not in reasons(writing)
    assert "I skip them." in writing.pending.preview.outbound.body


def test_only_the_latest_preview_can_be_approved_and_only_once(writing, session):
    old = writing.preview()
    writing.request.pin("interests")
    assert writing.pending is None
    new = writing.preview()
    with pytest.raises(ApprovalVoid):
        writing.approve(old.id)
    with pytest.raises(ApprovalVoid):
        session.compose(PreviewOrigin.QUICK_WINDOW).approve(new.id)
    writing.approve(new.id)
    with pytest.raises(ApprovalVoid):
        writing.approve(new.id)
    assert writing.preview() is None


def test_a_preview_that_typing_overtakes_is_thrown_away(writing, session, monkeypatch):
    prepare = session.drafting.prepare

    def overtaken(brief, cancellation):
        writing.request.write(brief.request + "!")
        return prepare(brief, cancellation)

    monkeypatch.setattr(session.drafting, "prepare", overtaken)
    assert (writing.preview(), session.drafting.pending.all()) == (None, [])
    writing.request.write("word " * 30_000)
    assert writing.preview() is None
    monkeypatch.undo()
    with pytest.raises(InvalidInput, match="the limit is 100,000"):
        writing.preview()


def test_each_origin_has_its_own_preview_until_the_lock(writing, session):
    quick = session.compose(PreviewOrigin.QUICK_WINDOW)
    quick.request.set_writer(session.destinations.get("Server"))
    quick.request.write("tell Sam that I am late")
    one, other = writing.preview(), quick.preview()
    listed = [(pending.id, pending.origin) for pending in session.drafting.pending.all()]
    assert listed == [(one.id, "program"), (other.id, "quick_window")]
    session.close()
    with pytest.raises(ApprovalVoid):
        quick.approve(other.id)


def test_a_failed_follow_up_keeps_the_draft_and_what_was_asked(writing, server):
    first = send(writing)
    writing.request.set_follow_up("warmer")
    server.reply = json_reply(429, {})
    assert not send(writing).outcome.succeeded
    assert (writing.draft.versions, writing.draft.text) == ([first], first.draft)
    assert writing.request.follow_up == "warmer"


def test_starting_over_drops_what_the_writer_still_sends(writing, session):
    entry = send(writing, on_update=lambda _: writing.start_over())
    assert (writing.draft.text, writing.draft.versions, writing.brief) == ("", [], None)
    assert session.disclosures.get(entry.id).draft == entry.draft != ""


def test_a_pasted_answer_gets_its_hidden_details_back(writing, session):
    writing.request.set_writer(session.destinations.add(Destination("Site", Kind.CLIPBOARD)))
    writing.request.write("tell them to write to pat@example.org")
    writing.request.hide_details(True)
    copied = []
    send(writing, clipboard=copied.append)
    assert "pat@" not in copied[0]
    writing.draft.edit("write to [email_1]")
    assert writing.draft.text == "write to pat@example.org"


def test_saved_work_resumes_in_another_composition(writing, session):
    writing.request.write("say yes", Form.REPLY, "Coming on Sunday?")
    entry = send(writing)
    writing.draft.edit("yes, see you there")
    session.saved_work.keep(writing.saved_work())
    later = session.compose()
    later.resume(session.saved_work.load(), session.disclosures.conversation(entry.id))
    assert (later.request.text, later.request.material) == ("say yes", "Coming on Sunday?")
    assert (later.draft.text, later.draft.versions) == ("yes, see you there", [entry])


def test_a_lock_stops_the_search_for_details(writing, session, monkeypatch):
    find = Finder.find

    def locked_meanwhile(finder, text, **options):
        session.close()
        return find(finder, text, **options)

    monkeypatch.setattr(Finder, "find", locked_meanwhile)
    assert (writing.preview(), session.drafting.pending.all()) == (None, [])


def test_an_abandoned_send_cannot_answer_the_next_request(writing, server):
    abandoned = writing.approve(writing.preview().id)
    writing.start_over()
    writing.request.write("say that I am late")
    wanted = writing.approve(writing.preview().id)
    writing.send(abandoned)
    entry = writing.send(wanted)
    assert writing.draft.versions == [entry]
