"""Another program asks, on the real socket, and only the user can say yes."""

import os

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QApplication

from aum_app.bridge.protocol import Want
from aum_app.window.calls import key_guard
from aum_core.domain.destinations import Destination, Kind
from tests.support.driver import CTRL, body_in
from tests.support.people import PASSPHRASE, REQUEST, fill_example, send
from tests.support.servers import HANG, json_reply, stream

DRAFT = "priya. three more days? ta"


def expire(ui):
    timer = ui.window._calls.first._expiry
    assert (timer.isActive(), timer.interval()) == (True, 120_000)
    timer.timeout.emit()
    ui.settle()


def test_the_caller_gets_the_draft_alone_once_the_user_approves(ui, bridge, session, server):
    caller = bridge.call(site="mail.example.org", material="Is the survey done?")
    assert "Chromium asks for a draft" in ui.words()
    assert "mail.example.org" in ui.words()
    shown = body_in(ui.top.preview)
    assert (caller.heard(), server.received) == (b"", [])
    ui.approve()
    assert caller.answer() == {"text": DRAFT}
    (entry,) = session.disclosures.entries()
    assert server.bodies == [shown.encode()] == [entry.body.encode()]
    assert (entry.origin, entry.caller) == ("extension", "Chromium (mail.example.org)")
    assert ui.top is ui.window
    assert "Asked from Chromium (mail.example.org)" in ui.disclosures().log.entry.facts.text()
    session.disclosures.erase(entry.id)
    assert session.disclosures.get(entry.id).caller == ""


@pytest.mark.parametrize("want", ["draft", "voice"])
@pytest.mark.parametrize("ending", ["refused", "expired", "locked", "gone"])
def test_any_other_ending_withdraws_the_preview(ui, bridge, session, server, want, ending):
    pending = ui.window.workspace._session.drafting.pending
    caller = bridge.call(want)
    assert len(pending.all()) == 1
    {
        "refused": lambda: ui.click("Decline"),
        "expired": lambda: expire(ui),
        "locked": ui.window.lock,
        "gone": caller.leave,
    }[ending]()
    ui.settle()
    assert ending == "gone" or caller.answer() == {"refused": ending}
    assert (ui.top, pending.all(), server.received) == (ui.window, [], [])
    assert session.disclosures.page() == []
    assert "Priya" not in str(session._database.query("SELECT * FROM desk"))


def test_a_call_waits_for_the_vault_to_be_unlocked(ui, bridge, monkeypatch):
    monkeypatch.setenv("XDG_ACTIVATION_TOKEN", "")
    ui.window.lock()
    caller = bridge.call(activation_token="from-the-desktop")
    assert "“Chromium” is waiting" in ui.words()
    assert os.environ["XDG_ACTIVATION_TOKEN"] == "from-the-desktop"
    ui.click("Look around with an example person")
    assert (ui.top, caller.heard()) == (ui.window, b"")
    ui.click("Leave example")
    ui.unlock()
    ui.approve()
    assert caller.answer() == {"text": DRAFT}


def test_calls_take_turns_and_each_gets_its_own_answer(ui, bridge, server):
    first, second, third = (bridge.call(request=f"say {n} plates") for n in ("one", "two", "ten"))
    assert bridge.call().answer() == {"refused": "busy"}
    second.leave()
    ui.click("Decline")
    assert first.answer() == {"refused": "refused"}
    assert ui.top.request.text.value() == "say ten plates"
    ui.top.request.text.undo()
    assert ui.top.request.text.value() == "say ten plates"
    ui.approve()
    assert third.answer() == {"text": DRAFT}
    assert [b"say ten plates" in body for body in server.bodies] == [True]


def test_the_draft_stays_on_show_if_the_box_goes_while_it_is_written(ui, bridge, server):
    server.reply = stream(Kind.OPENAI, ["half a"], None)
    server.reply.parts.append(HANG)
    caller = bridge.call()
    ui.approve(wait=False)
    ui.until(ui.top.draft.text.value)
    assert not ui.window._calls.first._expiry.isActive()
    caller.socket.close()
    ui.until(lambda: "The box has gone" in ui.words())
    ui.click("Stop")
    assert (ui.top.draft.text.value(), ui.top.insert.isVisible()) == ("half a", False)
    server.reply = None
    later = bridge.call()
    assert ui.top.draft.text.value() == ""
    ui.approve()
    assert later.answer() == {"text": DRAFT}
    ui.write()
    ui.click("Recent")
    assert [row.detail for row in ui.top.list.rows] == [DRAFT, "half a"]


def test_a_failure_or_a_doubtful_draft_is_not_handed_back_by_itself(ui, bridge, server):
    server.reply = json_reply(429, {})
    caller = bridge.call()
    ui.approve()
    assert "limiting your requests" in ui.words()
    assert ui.window._calls.first._expiry.isActive()
    server.reply, server.chunks = None, ["ask [NAME_7]"]
    ui.approve()
    assert caller.heard() == b""
    ui.type("Draft", "ask Priya")
    ui.click("Put it in the box")
    assert caller.answer() == {"text": "ask Priya"}


def test_the_user_can_choose_to_change_the_draft_first(ui, bridge, session, server):
    caller = bridge.call()
    ui.click("Show me the draft here first")
    ui.approve()
    server.chunks = ["3 days? ta"]
    ui.click("Shorter")
    ui.approve()
    assert caller.heard() == b""
    ui.click("Put it in the box")
    assert caller.answer() == {"text": "3 days? ta"}
    assert session.settings.load().review_drafts


def test_a_chat_websites_answer_can_go_to_the_box(ui, bridge, session):
    session.destinations.add(Destination("Clipboard", Kind.CLIPBOARD))
    session.settings.change(destination="Clipboard")
    ui.window.workspace.jobs.look_for_changes(print)
    caller = bridge.call()
    ui.approve()
    ui.type("Draft", "[NAME_1], three more days?\n")
    ui.click("Put it in the box")
    assert caller.answer()["text"].strip() == "Priya, three more days?"


def test_an_assistant_gets_the_text_on_show_and_cannot_be_chosen_as_a_writer(ui, bridge, session):
    caller = bridge.call("voice", "Example Chat")
    assert "It calls itself “Example Chat”, which AUM cannot check" in ui.words()
    shown = body_in(ui.top.preview)
    ui.click("Give this to Example Chat")
    (entry,) = session.disclosures.entries()
    assert caller.answer() == {"text": shown} == {"text": entry.body}
    assert ui.write(REQUEST).preview.to.chooser.count() == 1
    ui.connections()
    ui.click("Set one apart…")
    ui.click("Set it apart")
    bridge.call("voice", "example chat")
    assert ui.top.preview.to.writer.recipient == "assistant example chat"


def test_an_invented_fact_is_pointed_out_and_a_private_field_holds_the_draft(
    ui, bridge, session, server
):
    server.chunks = ["priya. three more days on the survey, and 4,000 pounds. ta"]
    caller = bridge.call()
    window = ui.top
    ui.approve()
    assert "4,000" in caller.answer()["text"]
    assert "4,000" in window.warning.notice.text()
    server.chunks = [session.profile.load().entries["fear_map"].value]
    caller = bridge.call()
    ui.approve()
    assert (caller.heard(), window.insert.isVisible()) == (b"", True)
    ui.window.lock()
    assert (window.warning.isVisible(), window.warning.notice.text()) == (False, "")


def test_an_erasure_takes_only_what_it_erases_from_a_waiting_draft(ui, bridge, session):
    other = send(session, "tell Sam that I am late")
    caller = bridge.call()
    ui.click("Show me the draft here first")
    ui.approve()
    ui.type("Draft", "my own version")

    def erase(entry):
        session.disclosures.erase(entry.id)
        ui.window.workspace.jobs.look_for_changes(print)
        ui.settle()

    erase(other)
    assert ui.top.draft.text.value() == "my own version"
    erase(ui.top.draft.entry)
    assert caller.answer() == {"refused": "refused"}
    assert session._database.query("SELECT * FROM edited_drafts") == []


def test_nothing_of_one_call_shows_in_the_next_and_none_is_left_waiting(ui, bridge, server):
    server.reply = stream(Kind.OPENAI, ["half a"], None)
    server.reply.parts.append(HANG)
    bridge.call()
    ui.approve(wait=False)
    ui.until(ui.top.draft.text.value)
    ui.top.close()
    ui.settle()
    server.reply = None
    first = bridge.call()
    assert not ui.top.draft.isVisible()
    ui.click("Show me the draft here first")
    ui.approve()
    bridge.call(request="say ten plates")
    first.leave()
    assert ui.top.request.text.value() == "say ten plates"


def test_a_note_typed_in_the_window_outlasts_the_call(ui, bridge):
    bridge.call(request="", material="Coming?")
    ui.type("What do you need?", "only after ten")
    expire(ui)
    ui.click("Show it")
    assert "only after ten" in ui.find("What you were typing").toPlainText()


def test_a_call_does_not_cover_a_new_recovery_code(driver, bridge):
    bridge.call()
    for box in ("Choose a passphrase", "Type it again"):
        driver.type(box, PASSPHRASE)
    driver.click("Create my vault")
    assert driver.top is driver.window
    driver.click("I have put it somewhere safe")
    driver.click("Continue")
    assert driver.top.windowTitle() == "Approve a draft"


class TestKeysMeantForAnotherWindow:
    """Time passes only when a test says so."""

    @pytest.fixture
    def window(self, session, monkeypatch, request):
        monkeypatch.setattr(key_guard, "QUIET_MS", 3_600_000)
        fill_example(session)
        self.ui, self.bridge, self.server = map(
            request.getfixturevalue, ("new_ui", "bridge", "server")
        )

    def call(self, want="draft"):
        self.caller = self.bridge.call(want)
        self.top = self.ui.top
        self.ui.until(self.top.isActiveWindow)
        assert self.top.preview.send.isEnabled()

    def rest(self):
        self.top._guard._quiet.stop()

    def press(self, key=Qt.Key.Key_Return, modifier=CTRL):
        self.ui.qtbot.keyClick(self.top.windowHandle(), key, modifier)
        self.ui.settle()
        return bool(self.caller.heard())

    def type(self, *keys):
        return any(self.press(key, Qt.KeyboardModifier.NoModifier) for key in keys)

    def test_one_press_approves_once_the_keyboard_has_rested(self, window):
        self.call()
        assert not self.press()
        self.rest()
        QApplication.sendEvent(self.top.windowHandle(), QFocusEvent(QEvent.Type.FocusIn))
        assert not self.press()
        self.rest()
        assert self.press()
        assert len(self.server.bodies) == 1

    @pytest.mark.parametrize("rested", [False, True])
    def test_typing_changes_nothing_and_the_send_key_after_it_approves_nothing(
        self, window, rested
    ):
        self.call()
        if rested:
            self.rest()
        self.type(Qt.Key.Key_A)
        self.rest()
        assert not self.type(*[Qt.Key.Key_Tab, Qt.Key.Key_Space, Qt.Key.Key_Return] * 12)
        assert "typing for another window" in self.ui.words()
        assert not self.press()
        assert not self.press()
        assert (self.top.request.text.value(), self.server.received) == (REQUEST, [])
        self.rest()
        assert self.press()

    def test_a_window_that_the_user_did_not_ask_for_takes_a_second_press(self, window):
        self.call("voice")
        self.rest()
        assert not self.press()
        assert "again to approve" in self.ui.words()
        self.rest()
        assert self.press()

    def test_a_press_meant_for_one_call_does_not_approve_another(self, window):
        self.call()
        second = self.bridge.call()
        assert "This is an earlier request" in self.ui.words()
        self.rest()
        assert not self.press()
        self.rest()
        assert self.press()
        self.rest()
        self.press()
        assert (second.heard(), len(self.server.bodies)) == (b"", 1)

    def test_the_button_cannot_be_clicked_as_the_preview_arrives(self, window):
        top = self.ui.window.workspace.approvals.window_for(Want.DRAFT)
        top._reading.setInterval(3_600_000)
        self.bridge.call()
        assert (top.preview.preview is not None, top.preview.send.isEnabled()) == (True, False)
        top._reading.timeout.emit()
        assert top.preview.send.isEnabled()
