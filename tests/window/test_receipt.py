"""The Write page and the quick window, arranged around the message."""

import json

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from aum_core.domain.bodies import parts_of
from aum_core.domain.destinations import Kind
from tests.support.driver import body_in
from tests.support.people import REQUEST, prepare
from tests.support.tour import LONG_DRAFT, PRIVATE_MAIL


def shown(page):
    return [row.item.key for row in page.preview.items.rows if row.isVisible()]


def in_view(widget):
    return widget.isVisible() and widget.visibleRegion().boundingRect() == widget.rect()


def test_only_what_is_new_to_the_provider_is_spread_out(ui, session):
    page = ui.write(REQUEST)
    assert len(shown(page)) == 8
    ui.send(None)
    session.profile.set_field("greetings", "I say ahoy.")
    ui.until(lambda: shown(page) == ["greetings"])
    assert "Sent before: 3 samples of your writing and 4 fields about you" in ui.words()
    ui.click("Show")
    assert sorted(shown(page)) == sorted(i.key for i in page.preview.preview.outbound.items)


def test_an_answered_request_folds_until_it_would_disclose_more(ui):
    page = ui.send()
    assert page.preview.send.accessibleName() == "Ask Server for another"
    assert not page.preview.private.isVisible()
    ui.click("Show what goes")
    ui.click_detail("Priya")
    assert page.preview.send.accessibleName() == "Send to Server for a draft"
    assert page.preview.private.isVisible()


@pytest.mark.parametrize("kind", [Kind.OPENAI, Kind.ANTHROPIC, Kind.OLLAMA])
def test_the_readable_text_leaves_out_nothing_of_the_body(session, server, kind):
    session.destinations.add(server.destination(kind))
    body = prepare(session, 'say "hi"\nto the team').outbound.body
    *messages, options = parts_of(body)
    rebuilt = {n: json.loads(v) for n, v in (s.split(": ", 1) for s in options.text.splitlines())}
    if kind is Kind.ANTHROPIC:
        rebuilt["system"] = messages.pop(0).text
    rebuilt["messages"] = [{"role": part.role, "content": part.text} for part in messages]
    assert rebuilt == json.loads(body)


def test_exact_text_reads_as_text_and_the_raw_body_is_one_click_further(ui, server):
    page = ui.write('ask for "more" time\non the survey')
    ui.click("Exact text")
    assert 'ask for "more" time\non the survey' in page.preview.body.reading.toPlainText()
    assert not page.preview.body.raw.isVisible()
    raw = body_in(page.preview)
    ui.send(None)
    assert server.bodies == [raw.encode()]


@pytest.mark.parametrize("box", ["What do you need?", "Pasted text"])
def test_a_pasted_message_alone_is_enough(ui, session, box):
    page = ui.write()
    if box == "Pasted text":
        ui.click("Reply")
    assert not page.request.answers.isVisible()
    ui.type(box, PRIVATE_MAIL)
    ui.click("No")
    ui.click("Thanks")
    ui.send(None)
    (entry,) = session.disclosures.entries()
    assert (entry.form, entry.request, entry.origin) == ("reply", "say thanks", "write_page")
    assert entry.material.startswith("I start chemo")


def test_a_typed_request_is_not_taken_for_a_message(ui):
    assert not ui.write(f"{REQUEST} {REQUEST}").request.answers.isVisible()


@pytest.mark.parametrize("how", ["chip", "enter"])
def test_in_the_quick_window_the_draft_and_its_change_are_in_view(ui, server, how):
    server.chunks = [LONG_DRAFT]
    ui.window.launch("quick")
    ui.settle()
    quick = ui.top
    ui.click("Reply")
    ui.type("Pasted text", PRIVATE_MAIL * 9)
    ui.type("What do you need?", "say yes")
    ui.approve()
    assert in_view(quick.draft.text)
    assert quick.draft.text.verticalScrollBar().maximum() == 0
    if how == "chip":
        ui.click("Shorter")
    else:
        ui.type("What should change?", "make it shorter")
        ui.qtbot.keyClick(quick.draft.follow_up, Qt.Key.Key_Return)
        ui.settle()
    assert all(map(in_view, (quick.draft.text, quick.preview.summary, quick.preview.send)))
    assert (quick.height(), quick.focusWidget()) == (680, quick.preview.send)
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier(0), "", True)
    QApplication.sendEvent(quick.preview.send, held)
    ui.settle()
    assert len(server.bodies) == 1
    ui.qtbot.keyClick(quick.preview.send, Qt.Key.Key_Return)
    ui.settle()
    assert b"make it shorter" in server.bodies[1]
