import json
import shutil
from datetime import UTC, datetime, timedelta

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel

from aum_core.domain.destinations import Destination, Kind
from aum_core.services.models import EMBEDDER, Models
from tests.support.driver import body_in
from tests.support.people import REQUEST
from tests.support.servers import HANG, Reply, json_reply, stream


def keys(page):
    preview = page.preview.preview
    return [item.key for item in preview.outbound.items] if preview else []


def choose_row(dialog, key):
    dialog.list.setCurrentRow(
        next(i for i, row in enumerate(dialog.list.rows) if row.value.source.key == key)
    )


def test_drop_swap_pin_and_edit_change_exactly_what_is_sent(ui, session, server):
    page = ui.write(REQUEST)
    before = keys(page)
    ui.click("Drop Sample 1")
    assert keys(page) == before[1:]
    ui.click("Swap Sample 2")
    choose_row(ui.top, "interests")
    ui.click("Use this")
    ui.click("Pin Sample 3")
    ui.click("Edit Sample 3")
    ui.type("Sample 3", "just this once")
    ui.click("Use this wording")
    assert set(keys(page)) == {*before[2:], "interests"}
    assert ui.words().count("You pinned it") == 2
    assert server.received == []
    shown = body_in(page.preview)
    ui.click("Send to Server for a draft")
    (entry,) = session.disclosures.entries()
    assert server.bodies == [shown.encode()] == [entry.body.encode()]
    assert "just this once" in shown
    assert session.profile.load().samples[2].text != "just this once"
    assert page.draft.text.value() == "".join(server.chunks)
    ui.click("Undo my changes")
    assert keys(page)[:3] == before[:3]


def test_a_stale_preview_cannot_be_sent_nor_a_double_click_send_twice(ui, server):
    page = ui.write(REQUEST)
    ui.qtbot.keyClicks(page.request.text, "!")
    page.preview.send.click()
    ui.qtbot.keyClick(page.request.text, Qt.Key.Key_Return)
    ui.settle()
    assert server.received == []
    page.preview.send.click()
    page.preview.send.click()
    ui.settle()
    assert len(server.bodies) == 1


def test_a_change_from_the_command_line_stops_the_send_and_refreshes_the_preview(
    ui, session, server
):
    page = ui.write(REQUEST)
    session.profile.set_sharing("sample:1", "never")
    ui.click("Send to Server for a draft")
    assert server.received == []
    assert "nothing was sent" in page.draft.notice.text()
    assert "sample:1" not in keys(page)
    session.profile.set_sharing("sample:2", "never")
    ui.until(lambda: "sample:2" not in keys(page))


def test_a_device_only_field_takes_a_deliberate_act_and_goes_once(ui, session):
    page = ui.write(REQUEST)
    ui.click("Add more")
    choose_row(ui.top, "fear_map")
    assert not ui.top.confirm.isEnabled()
    ui.top.once.click()
    ui.click("Use this")
    ui.click("Send to Server for a draft")
    assert "fear_map" not in keys(page)
    assert "(you allowed it this once)" in ui.disclosures().log.entry.story.toPlainText()


def test_the_kind_can_be_changed_and_doubt_is_shown(ui):
    page = ui.write("what is the capital of Peru?")
    assert "Server gets your request and nothing about you." in ui.words()
    ui.write("wqpoe zmxnc laksjd")
    assert page.request.unsure.isVisible()
    ui.choose("Kind of request", "Message or email")
    assert (page.request.unsure.isVisible(), len(keys(page))) == (False, 8)


@pytest.mark.parametrize(
    ("reply", "words", "draft"),
    [
        (json_reply(429, {}), "limiting your requests", ""),
        (stream(Kind.OPENAI, ["half a"], None), "broke off", "half a"),
    ],
)
def test_a_failure_keeps_the_request_and_the_partial_draft(ui, server, reply, words, draft):
    server.reply = reply
    page = ui.send()
    assert words in page.draft.notice.text()
    assert (page.request.text.value(), page.draft.text.value()) == (REQUEST, draft)
    assert len(server.bodies) == 1


def test_the_draft_streams_in_and_can_be_stopped(ui, server):
    server.reply = stream(Kind.OPENAI, ["half a"], None)
    server.reply.parts.append(HANG)
    page = ui.send(wait=False)
    ui.until(page.draft.text.value)
    assert not page.preview.send.isEnabled()
    ui.click("Stop")
    assert (page.draft.text.value(), page.draft.entry.outcome) == ("half a", "stopped")


def test_an_over_long_request_stays_and_cannot_be_sent(ui):
    page = ui.write("word " * 20_001)
    assert "the limit is 100,000" in page.preview.readiness.text()
    assert (len(page.request.text.value()), page.preview.send.isEnabled()) == (100_005, False)


def test_a_missing_embedder_is_fetched_from_the_page(
    access, models, server, monkeypatch, tmp_path, request
):
    source = models.path(EMBEDDER).parent
    monkeypatch.setenv("HF_ENDPOINT", server.url)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server.listing = lambda got: Reply([(source / got.path.rpartition("/")[2]).read_bytes()])
    access.models = Models(tmp_path / "models")
    ui = request.getfixturevalue("ui")
    page = ui.write(REQUEST)
    assert "needs a small model (24 MB)" in page.preview.readiness.text()
    ui.click("Download")
    assert len(keys(page)) == 8
    shutil.rmtree(tmp_path / "models")


def test_markup_stays_text_and_invisible_characters_show(ui, session, server):
    hostile = "<b>x</b><!-- hidden --> ![](file:///etc/passwd) a\u200bb\u00a0c"
    shown = "<b>x</b><!-- hidden --> ![](file:///etc/passwd) a⟨U+200B⟩b⟨U+00A0⟩c"
    session.profile.edit_sample(1, "communication", "r", hostile)
    server.chunks = [hostile]
    page = ui.write(REQUEST)
    ui.until(lambda: page.preview.items.rows[0].text.text() == shown)
    assert shown in body_in(page.preview)
    ui.send(None)
    assert page.draft.text.value() == hostile
    assert ui.disclosures().log.entry.story.toPlainText().count(shown) == 2
    worded = [label for label in ui.window.findChildren(QLabel) if label.text()]
    assert {label.textFormat() for label in worded} == {Qt.TextFormat.PlainText}


def test_every_script_survives_from_form_to_wire_to_log(ui, session, server):
    text = "café 日本語 مرحبا שלום 👩‍👩‍👧"
    ui.type("How I say hello", text, ui.model("greetings").cards["greetings"])
    server.chunks = list(text)
    page = ui.write(f"tell Sam {text}")
    ui.choose("Kind of request", "Message or email")
    ui.click("Let all go")
    ui.send(None)
    (entry,) = session.disclosures.entries()
    assert server.bodies[0].decode().count(text) == 2
    assert page.draft.text.value() == entry.draft == text


def test_reply_refine_step_back_and_reopen(ui, server):
    page = ui.write()
    ui.click("Reply")
    ui.type("Pasted text", "Can you come on Sunday?")
    ui.send("say yes")
    server.chunks = ["yes. ta"]
    ui.click("Shorter")
    assert "gets your change (“make it shorter”), the draft so far, your request" in ui.words()
    assert len(server.bodies) == 1
    ui.send(None)
    asked, answered, wish = (m["content"] for m in json.loads(server.bodies[1])["messages"][-3:])
    assert "Sunday" in asked
    assert answered == "priya. three more days? ta"
    assert wish.endswith("make it shorter")
    ui.click("Earlier version")
    assert page.draft.text.value() == "priya. three more days? ta"
    ui.click("New")
    assert (page.request.text.value(), page.draft.text.value()) == ("", "")
    ui.click("Recent")
    assert [row.title for row in ui.top.list.rows] == ["say yes (to “Can you come on Sunday?”)"]
    ui.click("Open")
    assert (page.request.material.value(), page.draft.text.value()) == (
        "Can you come on Sunday?",
        "yes. ta",
    )
    assert "2 of 2" in ui.words()


def test_a_rewrite_shows_its_changes(ui, server):
    server.chunks = ["late today ta"]
    page = ui.write()
    ui.click("Rewrite")
    ui.type("Pasted text", "I am late today")
    ui.send(None)
    assert page.draft.changes.isVisible()
    assert page.draft.changes.toPlainText().split() == ["I", "am", "late", "today", "ta"]
    ui.click("Copy")
    assert QGuiApplication.clipboard().text() == "late today ta"


def test_an_audience_is_set_up_and_used(ui, session):
    session.destinations.add(Destination("Clipboard", Kind.CLIPBOARD))
    ui.voices("Manager")
    ui.click("Samples and writer…")
    ui.choose("Writer", "Clipboard")
    for key in ("sample:2", "interests"):
        ui.top.boxes[key].click()
    ui.click("Save")
    page = ui.write(REQUEST)
    ui.choose("Who it is for", "For: Manager")
    assert keys(page)[0] == "sample:2"
    assert "interests" in keys(page)
    assert page.preview.send.accessibleName() == "Copy for a chat website"


def test_an_overdue_item_is_marked_in_the_preview_and_queued_for_review(ui, session):
    long_ago = (datetime.now(UTC) - timedelta(weeks=9)).isoformat()
    session._database.query("UPDATE fields SET reviewed_at = ?", (long_ago,))
    page = ui.write(REQUEST)
    marked = {row.item.key for row in page.preview.items.rows if row.overdue.isVisible()}
    assert marked == {"greetings", "sign_offs"}
    model = ui.model()
    assert (model.sections.rows[0].title, model.sections.rows[0].aside) == ("Due a look", "12")
    ui.click("Still true")
    assert model.sections.rows[0].aside == "11"
