"""macOS, Windows and Wayland, played by stand-ins that follow their documents."""

import ctypes
import sys
from collections import defaultdict
from ctypes import wintypes
from types import SimpleNamespace

import pytest
import shiboken6
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QClipboard
from PySide6.QtWidgets import QSystemTrayIcon

import aum_app.window.desktop
from aum_app.window.desktop import auto_lock, clipboard
from aum_app.window.shell import tray


class Centre:
    def __init__(self):
        self.observers = defaultdict(list)

    def addObserverForName_object_queue_usingBlock_(self, name, sender, queue, block):
        self.observers[name].append(block)
        return name

    def removeObserver_(self, observer):
        del self.observers[observer]


class Pasteboard(dict):
    clearContents = dict.clear

    def setString_forType_(self, text, kind):
        self[kind] = text


@pytest.fixture
def mac(monkeypatch):
    mac = SimpleNamespace(everyone=Centre(), workspace=Centre(), board=Pasteboard())
    workspace = SimpleNamespace(notificationCenter=lambda: mac.workspace)
    appkit = SimpleNamespace(
        NSDistributedNotificationCenter=SimpleNamespace(defaultCenter=lambda: mac.everyone),
        NSWorkspace=SimpleNamespace(sharedWorkspace=lambda: workspace),
        NSPasteboard=SimpleNamespace(generalPasteboard=lambda: mac.board),
        NSPasteboardTypeString="public.utf8-plain-text",
        NSWorkspaceWillSleepNotification="will sleep",
        NSWorkspaceSessionDidResignActiveNotification="resigned",
    )
    monkeypatch.setitem(sys.modules, "AppKit", appkit)
    for module in (auto_lock, clipboard):
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="darwin"))
    sys.modules.pop("aum_app.window.desktop.macos", None)
    monkeypatch.delattr(aum_app.window.desktop, "macos", raising=False)
    return mac


@pytest.fixture
def owner(qapp):
    return QObject()


@pytest.mark.parametrize(
    ("centre", "name"),
    [
        ("everyone", "com.apple.screenIsLocked"),
        ("workspace", "will sleep"),
        ("workspace", "resigned"),
    ],
)
def test_macos_says_that_the_user_has_gone(qtbot, mac, owner, centre, name):
    lock = auto_lock.AutoLock(owner)
    [observer] = getattr(mac, centre).observers[name]
    with qtbot.waitSignal(lock.due):
        observer(object())
    shiboken6.delete(lock)
    assert not getattr(mac, centre).observers


def test_on_macos_a_secret_has_the_mark_that_clipboard_managers_know(mac, owner):
    clipboard.Clipboard(owner).copy_secret("the prompt")
    assert mac.board == {
        "public.utf8-plain-text": "the prompt",
        "org.nspasteboard.ConcealedType": "",
    }


@pytest.mark.parametrize(("platform", "opens"), [("darwin", 0), ("linux", 1)])
def test_a_tray_click_opens_the_menu_or_the_quick_window(driver, monkeypatch, platform, opens):
    opened = []
    monkeypatch.setattr(tray, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(driver.window, "quick_draft", lambda: opened.append(1))
    tray.Tray(driver.window).activated.emit(QSystemTrayIcon.ActivationReason.Trigger)
    assert len(opened) == opens


@pytest.mark.parametrize(
    ("message", "detail", "locks"),
    [(0x02B1, 7, True), (0x02B1, 8, False), (0x0218, 4, True), (0x0218, 10, False), (5, 7, False)],
    ids=["screen locked", "screen unlocked", "sleep", "battery", "resized"],
)
def test_windows_says_that_the_user_has_gone(owner, monkeypatch, message, detail, locks):
    monkeypatch.setattr(auto_lock, "sys", SimpleNamespace(platform="win32"))
    lock, due = auto_lock.AutoLock(owner), []
    lock.due.connect(lambda: due.append(True))
    sent = wintypes.MSG(message=message, wParam=detail)
    assert lock._watcher.nativeEvent(b"windows_generic_MSG", ctypes.addressof(sent)) == (False, 0)
    assert bool(due) is locks


@pytest.mark.parametrize(("since", "left"), [("the prompt", ""), ("a recipe", "a recipe")])
def test_a_clearing_that_gnome_ignored_is_repeated_with_the_focus(qapp, owner, since, left):
    ours = clipboard.Clipboard(owner)
    ours.copy_secret("the prompt")
    ours.clear_secret()
    # GNOME offers its own copy, without AUM's marks.
    qapp.clipboard().setText(since, QClipboard.Mode.Clipboard)
    qapp.applicationStateChanged.emit(Qt.ApplicationState.ApplicationActive)
    assert qapp.clipboard().text() == left
    qapp.clipboard().clear()


def test_so_is_one_at_a_lock(qapp, ui):
    ui.window.workspace._clipboard.copy_secret("the prompt")
    ui.click("Lock")
    qapp.clipboard().setText("the prompt")
    qapp.applicationStateChanged.emit(Qt.ApplicationState.ApplicationActive)
    assert qapp.clipboard().text() == ""
