"""What the user types is kept, what they erase stays erased, and no choice outlives its request."""

from dataclasses import replace

import pytest

from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.errors import WrongSecret
from tests.support.driver import body_in
from tests.support.people import PASSPHRASE, REQUEST


def test_the_request_and_an_edited_draft_are_saved_as_they_are_typed(ui, session):
    page = ui.send()
    ui.type("Draft", "my own version")
    assert (session.saved_work.load().request, session.disclosures.get(1).edited) == (
        REQUEST,
        "my own version",
    )
    ui.click("New")
    ui.click("Recent")
    ui.click("Open")
    assert page.draft.text.value() == "my own version"


def test_forgetting_from_the_command_line_reaches_an_open_window(ui, session, server):
    words = session.profile.load().entries["greetings"].value
    server.chunks = [words]
    page = ui.send()
    session.forgetting.forget("greetings")
    page.draft.text.appendPlainText("and more")
    ui.until(lambda: page.draft.text.value().startswith("[forgotten]"))
    ui.click("Lock")
    assert words[:30] not in repr([session.saved_work.load(), session.disclosures.get(1)])


def test_deleting_an_entrys_text_clears_it_from_the_write_page(ui, session):
    page = ui.send()
    ui.disclosures()
    ui.click("Delete text")
    ui.click("Delete")
    assert (page.request.text.value(), page.draft.text.value()) == ("", "")
    assert session.saved_work.load().request == ""


def test_allowing_once_ends_when_the_request_changes(ui):
    page = ui.write(REQUEST)
    page.composition.request.allow_once("fear_map")
    page.refresh()
    ui.settle()
    assert "You allowed it this once" in ui.words()
    ui.write("tell Sam that I am late")
    assert "fear_map" not in [row.item.key for row in page.preview.items.rows]


def test_the_quick_window_reads_the_clipboard_on_request_and_starts_afresh(ui, server, qapp):
    qapp.clipboard().setText("Coming on Sunday?")
    ui.window.launch("quick")
    ui.type("What do you need?", "say yes")
    quick = ui.top
    assert quick.request.material.value() == ""
    ui.click("Reply to what I copied")
    ui.click("Send to Server for a draft")
    quick.close()
    ui.window.launch("quick")
    ui.type("What do you need?", REQUEST)
    ui.click("Send to Server for a draft")
    assert [b"Sunday?" in body for body in server.bodies] == [True, False]


def test_the_quick_window_keeps_a_request_typed_after_a_draft(ui):
    ui.window.quick_draft()
    ui.type("What do you need?", REQUEST)
    ui.click("Send to Server for a draft")
    ui.click("Change the request")
    ui.type("What do you need?", "tell Sam that I am late")
    ui.top.close()
    ui.window.quick_draft()
    assert ui.top.request.text.value() == "tell Sam that I am late"
    ui.window.lock()
    ui.settle()
    ui.unlock()
    ui.window.quick_draft()
    ui.settle()
    assert ui.top.request.text.value() == "tell Sam that I am late"


def test_no_other_writer_takes_the_chosen_ones_place(ui, session, server):
    here = session.destinations.add(server.destination(name="Here", local=True))
    ui.model()
    page = ui.write(REQUEST)
    ui.choose("Writer", "Here")
    session.destinations.update("Here", replace(here, name="Renamed"))
    ui.until(lambda: page.preview.to.chooser.currentText() != "Here")
    assert page.preview.to.chooser.currentText() == "Renamed"
    session.destinations.remove("Renamed")
    ui.until(lambda: page.preview.to.writer is None)
    ui.write(REQUEST)
    assert not page.preview.send.isEnabled()
    ui.choose("Writer", "Server")
    assert page.preview.send.isEnabled()


def test_a_websites_answer_gets_its_hidden_details_back(ui, session):
    session.destinations.add(Destination("Clipboard", Kind.CLIPBOARD))
    ui.model()
    page = ui.write("tell Sam to write to pat@example.org")
    ui.choose("Writer", "Clipboard")
    ui.send(None)
    ui.type("Draft", "sam.\nwrite to [email_1]")
    assert page.draft.text.value() == "sam.\nwrite to pat@example.org"
    ui.click("Shorter")
    assert "<draft>\n[NAME_1].\nwrite to [EMAIL_1]" in body_in(page.preview)


def test_quitting_waits_once_if_an_edit_could_not_be_saved(ui):
    ui.model("greetings").cards["greetings"].text.setPlainText("x" * 1001)
    assert not ui.window.close()
    ui.settle()
    assert "Your last edit was not saved" in ui.words()
    assert ui.window.close()


def test_a_lock_on_the_recovery_code_screen_leads_to_a_new_code(driver, access):
    for box in ("Choose a passphrase", "Type it again"):
        driver.type(box, PASSPHRASE)
    driver.click("Create my vault")
    unseen = driver.find("Recovery code").text()
    driver.window.lock()
    driver.settle()
    driver.unlock()
    code = driver.find("Recovery code").text()
    driver.click("I have put it somewhere safe")
    driver.click("Continue")
    assert "What is your name?" in driver.words()
    access.recover(code, PASSPHRASE).close()
    with pytest.raises(WrongSecret):
        access.recover(unseen, PASSPHRASE)


def test_a_download_outlasts_a_lock(ui, session, tiny_gguf):
    ui.window._downloads.start("tiny")
    ui.window.lock()
    ui.settle()
    ui.unlock()
    assert session.destinations.get("tiny").model == str(tiny_gguf)
