import os
import shutil
import subprocess
import sys
import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QLabel, QPlainTextEdit

from aum_app.bridge.protocol import Call, Want
from aum_app.window.desktop import clipboard
from aum_app.window.desktop.single_instance import SingleInstance
from aum_core.domain.destinations import Destination, Kind
from aum_core.services.keys import new_recovery_code
from tests.support.people import PASSPHRASE, REQUEST
from tests.support.servers import HANG, stream


def everything_shown():
    labels = [w.text() for w in QApplication.allWidgets() if isinstance(w, QLabel)]
    boxes = [w.toPlainText() for w in QApplication.allWidgets() if isinstance(w, QPlainTextEdit)]
    return "\n".join(labels + boxes)


def test_locking_stops_the_send_destroys_the_views_and_loses_nothing(ui, session, server):
    server.reply = stream(Kind.OPENAI, ["half a"], None)
    server.reply.parts.append(HANG)
    card = ui.model("greetings").cards["greetings"]
    page = ui.send(wait=False)
    ui.until(page.draft.text.value)
    ui.window.workspace.quick_window().come_forward()
    ui.window.workspace.learn()
    card.text.setPlainText("typed a moment ago")
    assert "chutney" in everything_shown()
    ui.window.lock()
    ui.settle()
    ui.until(
        lambda: (
            not [
                word for word in ("chutney", "Priya", "a moment ago") if word in everything_shown()
            ]
        )
    )
    assert ui.top is ui.window
    assert [(e.outcome, e.draft) for e in session.disclosures.entries()] == [("stopped", "half a")]
    ui.unlock("wrong")
    assert "Wrong passphrase" in ui.words()
    ui.unlock()
    page = ui.write()
    assert (page.request.text.value(), page.draft.text.value()) == (REQUEST, "half a")
    assert session.profile.load().entries["greetings"].value == "typed a moment ago"
    assert len(server.bodies) == 1


def test_an_edit_that_fails_while_locking_is_reported(ui):
    card = ui.model("greetings").cards["greetings"]
    card.text.setPlainText("x" * 1001)
    ui.click("Lock")
    assert "Your last edit was not saved" in ui.words()


def test_it_locks_when_unused_but_not_while_in_use(ui):
    watch = ui.window.workspace.watch.auto_lock
    watch._last_input -= 15 * 60
    ui.qtbot.keyClick(ui.window.windowHandle(), Qt.Key.Key_Shift)
    watch.tick()
    assert ui.window.workspace
    watch._last_input -= 15 * 60
    watch.tick()
    assert ui.window.workspace is None


def test_it_locks_after_sleep(ui):
    watch = ui.window.workspace.watch.auto_lock
    watch._last_tick = time.time() - 120
    watch.tick()
    assert ui.window.workspace is None


LISTENER = """
import subprocess, sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from aum_app.window.desktop.auto_lock import AutoLock

application = QGuiApplication([])
lock = AutoLock(application)
lock.due.connect(lambda: (print("locked"), application.quit()))
repeat = QTimer(interval=100)
signal = ["dbus-send", "--session", "/", sys.argv[1], "boolean:true"]
repeat.timeout.connect(lambda: subprocess.run(signal))
repeat.start()
application.exec()
"""


@pytest.mark.parametrize(
    "signal",
    ["org.gnome.ScreenSaver.ActiveChanged", "org.freedesktop.login1.Manager.PrepareForSleep"],
)
def test_it_locks_when_the_desktop_says_so(need, signal):
    """On a bus of the test's own, which stands in for the system bus too."""
    need(shutil.which("dbus-run-session"), "D-Bus")
    both = 'DBUS_SYSTEM_BUS_ADDRESS=$DBUS_SESSION_BUS_ADDRESS exec "$@"'
    command = ["dbus-run-session", "sh", "-c", both, "sh", sys.executable, "-c", LISTENER, signal]
    assert "locked" in subprocess.run(command, capture_output=True, text=True, timeout=60).stdout


def test_it_locks_when_another_program_changes_the_key(ui, session):
    session.keys.rotate(PASSPHRASE, new_recovery_code())
    ui.until(lambda: ui.window.workspace is None)
    ui.settle()
    ui.unlock()
    assert len(ui.write(REQUEST).preview.items.rows) == 8


def test_a_copied_prompt_is_secret_and_cleared_only_while_it_is_ours(ui, session, monkeypatch):
    board = QGuiApplication.clipboard()
    session.destinations.add(Destination("Clipboard", Kind.CLIPBOARD))
    ui.model()
    ui.write(REQUEST)
    ui.choose("Writer", "Clipboard")
    ui.send(None)
    assert board.text() == session.disclosures.get(1).body
    assert board.mimeData().data("x-kde-passwordManagerHint").data() == b"secret"
    board.setText("the user's own")
    ui.window.workspace._clipboard.clear_secret()
    assert board.text() == "the user's own"
    monkeypatch.setattr(clipboard, "SECRET_SECONDS", 0.05)
    ui.send(None)
    ui.until(lambda: board.text() == "")


def test_keys_and_backups_from_the_window(ui, access, tmp_path):
    ui.settings("vault")
    ui.click("Change passphrase…")
    for name in ("Your current passphrase", "Choose a passphrase", "Type it again"):
        ui.type(name, "new one")
    ui.click("Change")
    assert "Wrong passphrase" in ui.words()
    ui.type("Your current passphrase", PASSPHRASE)
    ui.click("Change")
    ui.click("Change key…")
    code = ui.find("Recovery code").text()
    ui.click("I have put it somewhere safe")
    ui.type("Your current passphrase", "new one")
    ui.click("Change the key")
    ui.click("Back up now…")
    ui.pick(tmp_path / "mine.aumbackup")
    ui.click("Use the system keyring")
    assert "no system keyring" in ui.words()
    assert not ui.find("Use the system keyring").isChecked()
    ui.click("Delete…")
    ui.type("Your current passphrase", "new one")
    ui.click("Delete for good")
    ui.until(lambda: "are deleted" in ui.words())
    assert not access.home.exists()
    ui.click("Restore a backup")
    ui.type("Backup file", str(tmp_path / "mine.aumbackup"))
    ui.type("Its passphrase or recovery code", code)
    ui.click("Check and restore")
    ui.click("I forgot my passphrase")
    ui.type("Recovery code", code.lower())
    for name in ("Choose a passphrase", "Type it again"):
        ui.type(name, "newer one")
    ui.click("Unlock")
    assert len(ui.write(REQUEST).preview.items.rows) == 8


def test_a_damaged_vault_offers_its_last_good_backup(ui, session, access):
    ui.click("Lock")
    session.close()
    os.truncate(access.home / "vault.db", 8192)
    ui.unlock()
    assert "truncated" in ui.words()
    ui.click("Restore it")
    ui.type("Its passphrase or recovery code", PASSPHRASE)
    ui.click("Check and restore")
    ui.unlock()
    assert len(ui.write(REQUEST).preview.items.rows) == 8


def test_a_second_start_hands_over_to_the_first(qtbot, qapp, access):
    first = SingleInstance(access.home, qapp)
    assert first.claim(Want.WINDOW)
    wishes = []
    first.server.called.connect(
        lambda incoming: (wishes.append(incoming.call), incoming.answer(""))
    )
    environment = os.environ | {"XDG_ACTIVATION_TOKEN": "from-the-desktop"}
    with subprocess.Popen([sys.executable, "-m", "aum_app", "quick"], env=environment) as second:
        qtbot.waitUntil(lambda: second.poll() is not None and bool(wishes), timeout=60_000)
    first.release()
    assert (second.returncode, wishes) == (
        0,
        [Call(Want.QUICK_WINDOW, activation_token="from-the-desktop")],
    )
