"""The draft is the message alone, and one click shows the rest."""

from PySide6.QtGui import QGuiApplication

from aum_core.domain.destinations import Destination, Kind
from tests.services.test_better_drafts import answer_with
from tests.support.people import REQUEST

CHATTY = "Sure! Here's a draft:\n\nSubject: Survey\n\npriya. **three** more days? ta"


def test_the_subject_stands_apart_and_the_whole_reply_is_a_click_away(ui, server):
    server.chunks = [CHATTY]
    ui.send()
    pane = ui.write().draft
    assert pane.text.value() == "priya. three more days? ta"
    ui.click("Copy subject")
    assert QGuiApplication.clipboard().text() == "Survey"
    ui.click("Whole reply")
    assert "Sure! Here's a draft:" in ui.top.reading.toPlainText()


def test_a_reply_that_is_all_reasoning_can_be_read(ui, server):
    server.chunks = ["<think>and so on"]
    ui.send()
    ui.click("Whole reply")
    assert "<think>and so on" in ui.top.reading.toPlainText()


def test_a_websites_answer_is_unwrapped_too(ui, session):
    session.destinations.add(Destination("Clipboard", Kind.CLIPBOARD))
    writing = session.compose()
    writing.request.set_writer(session.destinations.get("Clipboard"))
    writing.request.write(REQUEST)
    writing.send(writing.approve(writing.preview().id), clipboard=lambda _: None)
    writing.draft.edit(f"<think>hm</think>{CHATTY}")
    draft = writing.draft
    assert (draft.text, draft.subject) == ("priya. three more days? ta", "Survey")
    assert draft.replies[0].whole.endswith(CHATTY)
    draft.edit("")
    draft.edit("m")
    assert (draft.subject, draft.replies) == ("", ())


def test_the_preview_and_the_log_tell_of_the_tries_and_another_can_be_taken(
    session, server, request
):
    session.destinations.add(server.destination(name="Here", local=True))
    session.settings.change(destination="Here")
    ui = request.getfixturevalue("ui")
    answer_with(server, "see you monday", "see you friday at 3pm")
    ui.write("tell Sam that I will come on Friday at 3pm")
    assert "up to 3 drafts" in ui.words()
    pane = ui.send(None).draft
    assert pane.text.value() == "see you friday at 3pm"
    ui.click("Best of 2")
    ui.click("Use reply 1")
    (entry,) = session.disclosures.entries()
    assert (pane.text.value(), entry.draft, entry.edited) == ("see you monday",) * 2 + ("",)
    ui.disclosures()
    assert "Given to the writer 2 times" in ui.words()
