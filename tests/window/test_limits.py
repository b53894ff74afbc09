"""A provider's limits and total, restoring, and forgetting removed samples, in the window."""

from dataclasses import replace

from aum_core.domain.details import Finding, FindingKind
from aum_core.services.keys import new_recovery_code
from tests.support.people import PASSPHRASE, approve, prepare, send


def provider_page(ui):
    page = ui.disclosures()
    return ui.tab(page, page.exposure)


def test_words_hiding_and_details_that_always_go(ui, session, server):
    outbound = prepare(session, mask=False).outbound
    name = Finding(FindingKind.NAME, "Priya", "[NAME_1]")
    session.drafting.send(approve(session, replace(outbound, in_clear=(name,))))
    session.destinations.add(server.destination(name="Second"))
    for detail in ("Leeds", "York"):
        session.destinations.set_let_go("Server", detail, True)
    assert "A name: 1 time" in provider_page(ui).story.toPlainText()
    ui.click("Limits…")
    ui.click("Of my writing, at most")
    ui.click("Hide names and other private details from it")
    ui.choose("Details that always go", "york")
    ui.click("Hide it again")
    second = session.destinations.get("Second")
    assert (second.word_cap, second.hide_details, second.let_go) == (500, False, {"leeds"})


def test_editing_a_writer_keeps_a_limit_set_while_the_form_was_open(ui, session):
    ui.settings()
    ui.click("Edit…")
    session.destinations.set_cap("Server", 3)
    session.destinations.set_exception("Server", "greetings", False)
    ui.click("Save")
    to = session.destinations.get("Server")
    assert (to.cap, to.denied) == (3, {"greetings"})


def test_restoring_asks_for_the_other_passphrase_and_says_what_is_unknown(ui, session, tmp_path):
    session.backups.save(tmp_path / "saved")
    send(session)
    ui.click("Lock")
    session.keys.rotate(PASSPHRASE, new_recovery_code())
    session.keys.set_passphrase("another")
    session.close()
    ui.click("Restore a backup")
    ui.type("Backup file", str(tmp_path / "saved"))
    ui.type("Its passphrase or recovery code", PASSPHRASE)
    ui.click("Check and restore")
    assert "has another passphrase" in ui.words()
    ui.click("Check and restore")
    assert "cannot know all that was sent" in ui.words()
    ui.unlock()
    assert "This total may be too low" in provider_page(ui).caveat.text()


def test_removed_samples_can_be_forgotten(ui, session):
    entry = send(session, pinned=("sample:1",))
    session.profile.delete_sample(1)
    ui.settings("vault")
    assert "may still hold 1 sample that you removed" in ui.words()
    ui.click("Forget them…")
    ui.click("Forget for good")
    assert "erased from 1 log entry" in ui.words()
    assert session.disclosures.get(entry.id).items[0].text == ""
