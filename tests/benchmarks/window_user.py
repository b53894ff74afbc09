"""Starts AUM as the `aum` command does, works its window, and prints how long it froze.

A freeze is a gap between ticks of a timer on the window's thread. The tests' driver is of no use
here: it imports the pages beforehand, which would hide the cost of doing so.
"""

import json
import re
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from aum_app.window import application

Condition = Callable[[], object]
Steps = Iterator[Condition]
"""Does something, yields what to wait for, and goes on when that holds."""

_REQUEST = "ask Priya for three more days on the survey, as the parts came late"
_PASSPHRASE_SECONDS = 1.5
_KEY_SECONDS = 0.06
# Longer than the pause after which the preview is refreshed.
_WORD_SECONDS = 0.2


def after(seconds: float) -> Condition:
    end = time.perf_counter() + seconds
    return lambda: time.perf_counter() > end


class User:
    def __init__(self, window: Any, passphrase: str, model: str, mailbox: str) -> None:
        self.freezes: dict[str, float] = {}
        self._window = window
        self._passphrase, self._model, self._mailbox = passphrase, model, mailbox
        self._step = ""
        self._steps = self._day()
        self._awaited = after(0.1)
        self._last = time.perf_counter()

    def tick(self) -> None:
        now = time.perf_counter()
        if self._step:
            self.freezes[self._step] = max(self.freezes.get(self._step, 0), now - self._last)
        self._last = now
        try:
            if self._awaited():
                self._awaited = next(self._steps)
        except BaseException as error:
            QApplication.exit(not isinstance(error, StopIteration))
            self._awaited = lambda: False
            if not isinstance(error, StopIteration):
                sys.__excepthook__(type(error), error, error.__traceback__)

    def _day(self) -> Steps:
        for step, steps in (
            ("unlock", self._unlock()),
            ("typing", self._type()),
            ("streaming", self._send()),
            ("importing a model file", self._import()),
            ("importing a mailbox", self._learn()),
        ):
            self._step = step
            yield from steps
            yield from self._settle()
        self._step = ""
        for index in range(6):
            self._window.workspace.go(index)
            yield from self._settle()

    def _settle(self) -> Steps:
        for _ in range(2):
            yield lambda: self._window.workspace.jobs.idle
            yield after(0.3)

    def _unlock(self) -> Steps:
        yield after(_PASSPHRASE_SECONDS)
        self._window.entry_screen.passphrase.insert(self._passphrase)
        self._click(self._window, "Unlock")
        yield lambda: self._window.workspace

    def _type(self) -> Steps:
        box = self._write_page().request.text
        for char in _REQUEST:
            press = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, char)
            QApplication.sendEvent(box, press)
            yield after(_WORD_SECONDS if char == " " else _KEY_SECONDS)
        assert box.value() == _REQUEST

    def _send(self) -> Steps:
        page = self._write_page()
        yield page.preview.send.isEnabled
        page.preview.send.click()
        yield lambda: page.draft.entry

    def _import(self) -> Steps:
        # The file dialog is the desktop's, so the steps that are measured begin after it.
        self._window.workspace.transfer._plan(Path(self._model))
        yield self._dialog
        yield after(0.3)
        self._click(self._dialog(), "Make these changes")
        yield lambda: not self._dialog()

    def _learn(self) -> Steps:
        self._window.workspace.learn()
        yield after(0.3)
        dialog = self._dialog()
        dialog.read([Path(self._mailbox)])
        yield from self._settle()
        if "Continue" in self._buttons(dialog):
            next(b for b in self._buttons(dialog).values() if b.isCheckable()).click()
            self._click(dialog, "Continue")
            yield from self._settle()
        assert "Start again" in self._buttons(dialog)
        dialog.reject()

    def _write_page(self) -> Any:
        return self._window.workspace._stack.currentWidget()

    def _dialog(self) -> Any:
        return QApplication.activeModalWidget()

    def _buttons(self, within: QWidget) -> dict[str, QAbstractButton]:
        buttons = within.findChildren(QAbstractButton)
        return {button.accessibleName(): button for button in buttons if button.isVisible()}

    def _click(self, within: QWidget, name: str) -> None:
        self._buttons(within)[name].click()


def main(model: str, mailbox: str) -> int:
    event_loop = QApplication.exec

    def run_with_user(_: QApplication) -> int:
        window = next(w for w in QApplication.topLevelWidgets() if w.inherits("QMainWindow"))
        user = User(window, input(), model, mailbox)
        timer = QTimer(window, interval=2, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(user.tick)
        timer.start()
        code = event_loop()
        # `getrusage` would count the memory of the process that this one was forked from.
        peak = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]
        print(json.dumps(user.freezes | {"megabytes": int(peak) * 1024 / 1e6}))
        return code

    QApplication.exec = run_with_user
    return application.run()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
