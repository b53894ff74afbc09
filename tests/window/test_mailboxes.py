from pathlib import Path

from tests.support.dovecot import PASSWORD
from tests.support.voices import ME, write_voices


def open_learning(ui):
    ui.voices()
    ui.click("Learn from my writing…")


def test_a_mailbox_becomes_people_and_cards_and_is_fetched_again_on_request(
    new_ui, session, imap, tmp_path
):
    ui = new_ui
    imap.add(write_voices(tmp_path / "sent.mbox"))
    flags = imap.flags()
    open_learning(ui)
    ui.click("Connect a mailbox…")
    ui.type("Email address", "ines@outlook.com")
    assert "only OAuth" in ui.words()
    ui.type("Email address", "ines@gmail.com")
    assert (ui.top.server.text(), "app password at" in ui.words()) == ("imap.gmail.com", True)
    ui.type("Email address", ME)
    ui.type("IMAP server", imap.mailbox.server)
    ui.type("App password", "wrong")
    ui.click("Sign in")
    assert ("refused the address" in ui.words(), session.mailboxes.all()) == (True, [])
    ui.type("App password", PASSWORD)
    ui.click("Sign in")
    ui.click("Accept all")
    assert (len(session.people.all()), len(session.cards.all()), imap.flags()) == (9, 3, flags)
    open_learning(ui)
    assert "password not kept" in ui.words()
    ui.click("Fetch new mail")
    ui.type("App password", PASSWORD)
    ui.click("Keep the password in my vault")
    ui.click("Sign in")
    assert "There is no new sent mail." in ui.words()
    assert "password kept" in ui.words()
    ui.click(f"Disconnect {ME}")
    assert session.mailboxes.all() == []


def test_thunderbirds_sent_mail_is_offered_once_the_user_asks(new_ui, session):
    folder = Path.home() / ".thunderbird/x.default/Mail/Local Folders"
    folder.mkdir(parents=True)
    write_voices(folder / "Sent", 1)
    open_learning(new_ui)
    new_ui.click("Look on this computer")
    assert new_ui.find("Thunderbird, Local Folders, Sent").isChecked()
    new_ui.click("Read these")
    assert session.library.count() == 11
