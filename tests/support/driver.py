"""Works the real window as a user would: by the names on its controls."""

import re
import threading
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QFileDialog,
    QLabel,
    QListWidget,
    QWidget,
)

from aum_app.window.background.jobs import Jobs
from aum_app.window.connections.page import ConnectionsPage
from aum_app.window.disclosures.page import DisclosuresPage
from aum_app.window.model.page import ModelPage
from aum_app.window.settings.page import SettingsPage
from aum_app.window.shell.main_window import MainWindow
from aum_app.window.voices.page import VoicesPage
from aum_app.window.write.page import WritePage
from aum_core.vault.database import Database
from tests.support.people import PASSPHRASE, REQUEST

PATIENCE_MS = 120_000
CTRL = Qt.KeyboardModifier.ControlModifier


def writes_through_read(monkeypatch):
    """Return a list that gains each statement by which work given to `Jobs.read` writes."""
    read, query, thread, found = Jobs.read, Database.query, threading.local(), []

    def watched_read(jobs, owner, work, *callbacks, **named):
        def watched():
            thread.reading = True
            try:
                return work()
            finally:
                thread.reading = False

        read(jobs, owner, watched, *callbacks, **named)

    def watched_query(database, sql, *parameters):
        writing = re.match(r"(INSERT|UPDATE|DELETE|REPLACE) (?!INTO temp\.)", sql)
        if writing and database._path and getattr(thread, "reading", False):
            found.append(sql)
        return query(database, sql, *parameters)

    monkeypatch.setattr(Jobs, "read", watched_read)
    monkeypatch.setattr(Database, "query", watched_query)
    return found


def body_in(preview):
    """What a preview shows as its raw body, or for plain text as its exact text."""
    view, was_open = preview.body, preview.exact.isChecked()
    if not was_open:
        preview.exact.click()
    view.as_raw.click()
    shown = view.raw.toPlainText() or view.reading.toPlainText()
    view.as_raw.click()
    if not was_open:
        preview.exact.click()
    return shown


class Driver:
    def __init__(self, qtbot, access):
        self.qtbot = qtbot
        self.presses = 0
        self.window = MainWindow(access)
        self.window.resize(1024, 700)
        self.window.show()

    def close(self):
        self.window.close()
        self.window.deleteLater()
        self.qtbot.wait(1)

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def settle(self):
        """Wait until no job is under way, cutting short the window's pauses after typing."""

        def quiet():
            timers = [t for top in QApplication.topLevelWidgets() for t in top.findChildren(QTimer)]
            pauses = [
                t for t in timers if t.isActive() and t.isSingleShot() and t.interval() <= 500
            ]
            for timer in pauses:
                timer.stop()
                timer.timeout.emit()
            workspace = self.window.workspace
            return self.window._jobs.idle and (not workspace or workspace.jobs.idle) and not pauses

        self.qtbot.wait(1)
        self.until(quiet)

    @property
    def top(self):
        """The dialog in front, or else a small window that is open, or else the main one."""
        small = self.window.workspace._small_windows() if self.window.workspace else []
        window = next((each for each in reversed(small) if each.isVisible()), self.window)
        dialogs = [d for top in (self.window, window) for d in top.findChildren(QDialog)]
        return next((dialog for dialog in reversed(dialogs) if dialog.isVisible()), window)

    def find(self, name, kind=QWidget, within=None):
        shown = [w for w in (within or self.top).findChildren(kind) if w.isVisible()]
        found = [w for w in shown if w.accessibleName() == name]
        assert found, f"no {name!r} among {sorted({w.accessibleName() for w in shown})}"
        return found[0]

    def click(self, name, within=None, wait=True):
        button = self.find(name, QAbstractButton, within)
        assert button.isEnabled(), f"{name!r} is disabled"
        self.presses += 1
        button.click()
        if wait:
            self.settle()

    def click_detail(self, detail):
        """Click on a highlighted detail, with the mouse."""
        text = self.find("Private details")
        cursor = text.document().find(detail)
        cursor.setPosition(cursor.selectionStart() + 2)
        where = text.cursorRect(cursor).center()
        self.qtbot.mouseClick(text.viewport(), Qt.MouseButton.LeftButton, pos=where)
        self.settle()

    def type(self, name, text, within=None):
        """Replace what a box holds."""
        box = self.find(name, within=within)
        box.setFocus()
        box.selectAll()
        self.qtbot.keyClick(box, Qt.Key.Key_Delete)
        if text.isascii() and text.isprintable() and len(text) < 200:
            self.qtbot.keyClicks(box, text)
        else:
            (box.insertPlainText if hasattr(box, "insertPlainText") else box.insert)(text)
        self.settle()

    def choose(self, name, text, within=None):
        box = self.find(name, within=within)
        index = box.findText(text)
        assert index >= 0, text
        box.setCurrentIndex(index)
        box.activated.emit(index)
        self.settle()

    def go_to(self, name, title):
        """Choose the row of a list that has this title."""
        rows = self.find(name, QListWidget)
        rows.setCurrentRow([row.title for row in rows.rows].index(title))
        self.settle()

    def menu(self, button, text):
        next(action for action in button.menu().actions() if action.text() == text).trigger()
        self.settle()

    def pick(self, path: Path):
        """Answer the file dialog."""
        dialog = self.top
        assert isinstance(dialog, QFileDialog)
        self.presses += 1
        dialog.filesSelected.emit([str(path)])
        dialog.reject()
        self.settle()

    def words(self, within=None):
        labels = (within or self.top).findChildren(QLabel)
        return "\n".join(label.text() for label in labels if label.isVisible())

    def unlock(self, passphrase=PASSPHRASE):
        self.type("Passphrase", passphrase)
        self.click("Unlock")

    def open(self, kind):
        page = self.window.workspace.open(kind)
        self.settle()
        return page

    def tab(self, page, tab):
        page.tabs.setCurrentWidget(tab)
        self.settle()
        return tab

    def write(self, request=None):
        page = self.open(WritePage)
        if request is not None:
            self.type("What do you need?", request)
        return page

    def send(self, request=REQUEST, wait=True):
        page = self.write(request)
        self.click(page.preview.send.accessibleName(), wait=wait)
        return page

    def approve(self, wait=True):
        """Press the send button of the window in front."""
        self.click(self.top.preview.send.accessibleName(), wait=wait)

    def connections(self):
        return self.open(ConnectionsPage)

    def model(self, key=None):
        page = self.open(ModelPage)
        if key:
            page.show_item(key)
            self.settle()
        return page

    def voices(self, name=None):
        page = self.open(VoicesPage)
        tab = self.tab(page, page.voices)
        if name:
            self.go_to("Your voices", name)
        return tab

    def library(self):
        page = self.open(VoicesPage)
        return self.tab(page, page.library)

    def disclosures(self):
        return self.open(DisclosuresPage)

    def settings(self, name="writers"):
        page = self.open(SettingsPage)
        return self.tab(page, getattr(page, name))
