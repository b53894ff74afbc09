"""From a mailbox, or from three short messages, to a draft in the right voice."""

import threading

import pytest
from PySide6.QtCore import Qt

from aum_app.window.learn.review import VoiceList, kept_in_words
from aum_core.domain.library import Kept
from aum_core.services.cards import CardService
from tests.support import voices
from tests.support.mailbox import write_mailbox
from tests.support.people import TERSE, prepare

TO_A_CLIENT = "tell Harriet that the plates are ready"


@pytest.fixture
def mailbox(tmp_path):
    return voices.write_voices(tmp_path / "sent.mbox")


@pytest.fixture
def ui(new_ui):
    return new_ui


def start_import(ui):
    ui.voices()
    ui.click("Learn from my writing…")
    ui.click("Choose files…")


def tile_of(ui, session, who):
    return ui.top.findChild(VoiceList).tiles[session.people.get(who).audience]


@pytest.mark.parametrize(("others_wrote", "expected"), [(False, 4), (True, 5)])
def test_a_first_draft_takes_at_most_six_presses(
    ui, session, server, mailbox, others_wrote, expected
):
    if others_wrote:
        reply = voices.mail(999, "Ines Varga", "Thanks!").replace(b"<ines@", b"<wilf@")
        mailbox.write_bytes(mailbox.read_bytes() + reply)
    ui.write()
    before = ui.presses
    ui.click("Learn from my mail…")
    ui.pick(mailbox)
    if others_wrote:
        ui.click("Continue")
    ui.click("Accept all")
    page = ui.send(TO_A_CLIENT)
    assert ui.presses - before == expected <= 6
    assert page.draft.text.value()
    (body,) = server.bodies
    assert b"Kind regards" in body
    assert not any(text.encode() in body for text in (*voices.CASUAL, *voices.EVERYDAY))


def test_the_review_shows_each_voice_and_can_correct_it(ui, session, mailbox):
    start_import(ui)
    ui.pick(mailbox)
    assert "Kept 56 messages" in ui.words()
    assert "You write in 3 voices" in ui.words()
    formal = ui.words(tile_of(ui, session, "Harriet"))
    assert all(name in formal for name in voices.CLIENTS)
    assert "“Dear M" in formal

    tile_of(ui, session, "Harriet").setFocus()
    ui.click("Rename…", tile_of(ui, session, "Harriet"))
    ui.type("Name", "Clients")
    ui.qtbot.keyClick(ui.find("Name"), Qt.Key.Key_Return)
    ui.settle()
    assert tile_of(ui, session, "Harriet").isAncestorOf(ui.top.focusWidget())
    ui.click("Move a person…", tile_of(ui, session, "Wilf"))
    ui.type("Find a person", "wilf")
    ui.top.to.choose("Clients")
    ui.click("Move")
    assert "Wilf Tranter" in ui.words(tile_of(ui, session, "Harriet"))
    ui.click("Merge…", tile_of(ui, session, "Remy"))
    ui.top.to.choose("Clients")
    ui.click("Merge")
    assert "You write in 2 voices" in ui.words()
    assert session.people.get("Remy").audience == "Clients"

    assert not any(card.reviewed_at for card in session.cards.all())
    ui.click("Accept all")
    assert [bool(card.reviewed_at) for card in session.cards.all()] == [True, True]


def test_an_import_can_be_discarded_or_left_for_later(ui, session, tmp_path):
    mail, audiences = write_mailbox(tmp_path / "mail"), session.audiences.all()
    start_import(ui)
    ui.pick(mail)
    ui.click("Continue")
    ui.click("Discard this import")
    assert (session.library.count(), session.people.all(), session.cards.all()) == (0, [], [])
    assert session.audiences.all() == audiences
    ui.click("Choose files…")
    ui.pick(mail)
    ui.click("Continue")
    ui.click("Decide later")
    assert "awaits your review" in ui.words()
    assert prepare(session, "tell someone@example.org that I am late").outbound.items == ()
    ui.click("Accept all")
    assert "awaits your review" not in ui.words()
    assert session.cards.all()[0].reviewed_at


@pytest.mark.parametrize("escape", [False, True])
def test_an_import_shows_progress_and_stopping_it_keeps_nothing(
    ui, session, tmp_path, monkeypatch, escape
):
    make, go_on = CardService._make, threading.Event()

    def held_up(*arguments):
        go_on.wait()
        make(*arguments)

    monkeypatch.setattr(CardService, "_make", held_up)
    start_import(ui)
    ui.pick(write_mailbox(tmp_path / "mail"))
    ui.click("Continue", wait=False)
    try:
        ui.until(lambda: "Finding your voices…" in ui.words())
        assert session.library.count() == 40
        if escape:
            ui.qtbot.keyClick(ui.top, Qt.Key.Key_Escape)
        else:
            ui.click("Stop", wait=False)
    finally:
        go_on.set()
    ui.settle()
    assert (session.library.count(), session.people.all()) == (0, [])


def test_it_says_what_was_left_out():
    assert list(kept_in_words(Kept(too_long=1, too_old=2_000))) == [
        "Left out 1 message of over 20,000 characters.",
        "Your library holds the newest 100,000, and had no room for 2,000 messages.",
    ]


def test_a_first_run_with_a_mailbox_goes_straight_on_to_the_writer(session, driver, tmp_path):
    driver.unlock()
    driver.type("Your name", "Noor")
    driver.click("Learn from my mail…")
    assert session.settings.load().own_name == "Noor"
    driver.pick(write_mailbox(tmp_path / "mail"))
    driver.click("Continue")
    driver.click("Accept all")
    assert "Who should do the writing?" in driver.words()
    assert "Step 2 of 2" in driver.words()


def test_a_first_run_without_one_gives_each_role_its_sample(session, server, driver):
    driver.unlock()
    driver.type("Your name", "x" * 61)
    driver.click("Next")
    assert "the limit is 60" in driver.words()
    driver.type("Your name", " Noor ")
    driver.click("Next")
    for reader, answer in zip(("friend", "manager", "stranger"), TERSE, strict=True):
        assert f"What would you write to a {reader}?" in driver.words()
        driver.type("Your message", "a first try")
        driver.click("Next")
        driver.click("Back")
        driver.type("Your message", answer)
        driver.click("Next")
    driver.click("Finish later")
    session.destinations.add(server.destination())
    for who, answer in zip(("my sister", "my boss", "the landlord"), TERSE, strict=True):
        items = prepare(session, f"tell {who} that I am late", mask=False).outbound.items
        assert [item.text for item in items] == [answer]
    assert TERSE[1] in driver.voices("Manager").pane.samples.toPlainText()

    driver.settings("drafting")
    assert driver.find("Your name").text() == "Noor"
    driver.type("Your name", "Noor H")
    driver.click("Lock")
    assert session.settings.load().own_name == "Noor H"
