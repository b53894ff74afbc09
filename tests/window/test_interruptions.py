"""Text in an open dialog survives a lock, in the vault and nowhere else."""

from PySide6.QtWidgets import QApplication, QDialog

from aum_core.domain.saved_work import InterruptedText
from tests.support.people import PASSPHRASE

TYPED = "back at ten, the kiln has cracked"


def lock_and_unlock(ui):
    ui.window.lock()
    ui.settle()
    assert not [
        w for w in QApplication.topLevelWidgets() if isinstance(w, QDialog) and w.isVisible()
    ]
    ui.unlock()


def test_the_text_comes_back_in_its_dialog_until_that_is_closed(ui, session):
    ui.model()
    ui.click("Add a sample")
    asked = ui.top.request.text()
    ui.type("Your own words", TYPED)
    for _ in range(2):
        lock_and_unlock(ui)
        assert "typing in “Add a sample of your writing”" in ui.words()
        ui.model()
        ui.click("Add a sample")
        assert (ui.top.request.text(), ui.top.text.value()) == (asked, TYPED)
        assert len(session.saved_work.interrupted()) == 1
    ui.click("Add")
    assert session.profile.load().samples[-1].text == TYPED
    assert session.saved_work.interrupted() == []
    assert "were typing" not in ui.words()


def test_keys_passphrases_and_untouched_dialogs_are_not_kept(ui, session):
    ui.model()
    ui.click("Add a sample")
    lock_and_unlock(ui)
    ui.settings("vault")
    ui.click("Change passphrase…")
    ui.type("Your current passphrase", PASSPHRASE)
    lock_and_unlock(ui)
    ui.settings()
    ui.click("Connect…")
    ui.type("Name", "Work")
    ui.type("API key", "not-a-real-key")
    lock_and_unlock(ui)
    assert session.saved_work.interrupted() == [
        InterruptedText("Connect a writer", (("Name", "Work"),))
    ]
    ui.click("Show it")
    assert "Work" in ui.find("What you were typing").toPlainText()
    ui.click("Discard it")
    assert session.saved_work.interrupted() == []


def test_a_note_typed_in_an_approval_window_is_kept_too(ui, bridge, session):
    bridge.call(material="Coming?")
    ui.type("What do you need?", TYPED)
    lock_and_unlock(ui)
    assert [kept.boxes for kept in session.saved_work.interrupted()] == [
        (("What do you need?", TYPED),)
    ]


def test_forgetting_reaches_the_kept_text(session):
    session.profile.set_field("fear_map", "Being found out at the pottery fair.")
    typed = (("Answer", "I wrote: Being found out at the pottery fair. And more"),)
    session.saved_work.keep_interrupted(InterruptedText("Fears", typed))
    session.forgetting.forget("fear_map")
    ((_, text),) = session.saved_work.interrupted()[0].boxes
    assert "pottery" not in text
    assert "And more" in text
