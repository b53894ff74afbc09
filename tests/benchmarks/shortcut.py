"""From the shortcut in Chromium until the preview is painted, with AUM running.

The real window runs in this process, so that one clock times the key press and the painting.
"""

import ctypes
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from aum_app.bridge.protocol import Want
from aum_app.connections import setup
from aum_app.connections.programs import programs
from aum_app.window.desktop.single_instance import SingleInstance
from aum_app.window.shell.main_window import MainWindow
from aum_core.domain import limits
from aum_core.domain.origins import Caller
from aum_core.domain.tasks import Form
from aum_core.inference.cache import ModelCache
from tests.benchmarks.figures import Figure, in_turn, ms, timed
from tests.benchmarks.vaults import example_vault
from tests.support import mail_programs
from tests.support.desktop import new_desktop
from tests.support.people import PASSPHRASE, prepare, send
from tests.support.servers import ChatServer

_ROUNDS = 21
_READER = "Priya Nair <priya@example.org>"
_ALT, _SHIFT, _D = 0xFFE9, 0xFFE1, ord("d")


def texts(number: int) -> tuple[str, str]:
    """Other words each time, so that no search for details is remembered."""
    received = (
        f"Hello, could you send me the survey of plot {number} by Friday? The council meets on "
        "Monday, and I would like to read it over the weekend. Thanks, Priya"
    )
    return f"say yes, but I need {number} more days", received


class Keyboard:
    """xdotool would add the time that it takes to start."""

    def __init__(self) -> None:
        self._x, self._test = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self._x.XOpenDisplay.restype = ctypes.c_void_p
        self._display = ctypes.c_void_p(self._x.XOpenDisplay(None))

    def move(self, down: bool, *keys: int) -> None:
        for key in keys:
            code = self._x.XKeysymToKeycode(self._display, key) & 0xFF
            self._test.XTestFakeKeyEvent(self._display, code, down, 0)
        self._x.XFlush(self._display)


def pause(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(int(seconds * 1000), loop.quit)
    loop.exec()


def until_painted(widget: QWidget, start, ready=lambda: True) -> float:
    loop = QEventLoop()

    class Watch(QObject):
        def eventFilter(self, _, event) -> bool:
            if event.type() is QEvent.Type.Paint and ready():
                QTimer.singleShot(0, loop.quit)
            return False

    watch = Watch()
    widget.installEventFilter(watch)
    began = time.perf_counter()
    start()
    QTimer.singleShot(30_000, loop, lambda: loop.exit(1))
    if loop.exec():
        raise SystemExit("Nothing was painted.")
    return time.perf_counter() - began


def noting(function, times: list[float]):
    return lambda *arguments: (times.append(time.perf_counter()), function(*arguments))[1]


def compare(window: MainWindow, page: mail_programs.MailPage, writer: str) -> Iterator[Figure]:
    workspace, keyboard = window.workspace, Keyboard()
    session, approval = workspace._session, workspace.approvals.window_for(Want.DRAFT)
    send(session, to=writer)
    session.settings.change(destination=writer)
    pause(2)

    pressed, arrived = [], []
    window._calls.add = noting(window._calls.add, arrived)

    def whole(number: int) -> float:
        note, received = texts(300 + number)
        page.run(f"compose('textarea', `{note}|\\n\\n> {received}`, '{_READER}')")
        keyboard.move(True, _ALT, _SHIFT)
        pause(0.3)

        def press() -> None:
            pressed.append(time.perf_counter())
            keyboard.move(True, _D)
            keyboard.move(False, _D, _SHIFT, _ALT)

        seconds = until_painted(approval.preview.summary, press, lambda: approval.preview.preview)
        pause(0.2)
        approval.close()
        pause(0.4)
        return seconds

    def empty(_: int) -> float:
        blank = QWidget()
        blank.resize(approval.size())
        seconds = until_painted(blank, blank.show)
        pause(0.2)
        blank.close()
        pause(0.4)
        return seconds

    def preview(number: int) -> float:
        note, received = texts(100 + number)
        asked = {"form": Form.REPLY, "material": received, "caller": Caller("Chromium", _READER)}
        return timed(lambda: prepare(session, note, writer, **asked))

    def shown(number: int) -> float:
        """In a window that is open already."""
        quick = workspace.quick_window()
        quick.come_forward()
        pause(0.4)

        def ask() -> None:
            quick.composition.request.set_caller(Caller("Chromium", _READER))
            quick.request.show_request(Form.REPLY, *texts(200 + number))
            quick.presenter.use_writer()

        quick.preview.to.choose(writer)
        seconds = until_painted(quick.preview.summary, ask, lambda: quick.preview.preview)
        quick.presenter.start_over()
        quick.close()
        pause(0.3)
        return seconds

    rivals = {"whole": whole, "empty": empty, "worked out": preview, "shown": shown}
    ours, blank, *previews = in_turn(rivals, _ROUNDS).values()
    outside = median(end - start for start, end in zip(pressed, arrived, strict=True))
    yield Figure(f"writer {writer}: shortcut until the call arrives", ms(outside))
    for how, seconds in zip(("worked out", "worked out and painted"), previews, strict=True):
        most = 2 * blank + seconds
        result = f"{ms(ours)} (empty window {ms(blank)}; preview, {how}, {ms(seconds)})"
        yield Figure(
            f"writer {writer}: shortcut to preview", result, f"at most {ms(most)}", ours <= most
        )


def need(present: object, what: str) -> None:
    if not present:
        raise SystemExit(f"This needs {what}.")


def measure() -> list[Figure]:
    with ExitStack() as stack:
        home = Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
        server, page = map(stack.enter_context, (ChatServer(), mail_programs.MailPage()))
        access = stack.enter_context(example_vault(server.destination(name="elsewhere")))
        os.environ["AUM_MODELS"] = str(ModelCache().root)
        for name in [name for name in os.environ if name.startswith("XDG_")]:
            del os.environ[name]
        os.environ.update(HOME=str(home), AUM_HOME=str(access.home))
        desktop = stack.enter_context(new_desktop(need))
        os.environ.update(desktop.environment)
        setup.connect(programs()["chromium"])
        application = QApplication([])
        application.setStyle("Fusion")
        # As `aum` sets it.
        sys.setswitchinterval(0.0005)
        limits.CALLS_A_MINUTE = 1_000
        instance = SingleInstance(access.home, application)
        instance.claim(Want.WINDOW)
        stack.callback(instance.release)
        window = MainWindow(access)
        stack.callback(window.close)
        instance.server.called.connect(window.take_call)
        session = access.unlock(PASSPHRASE)
        session.destinations.add(server.destination(name="here", local=True))
        window._enter(session, "")
        window.show()
        stack.enter_context(
            desktop.program(*mail_programs.chromium(page.url), stderr=subprocess.DEVNULL)
        )
        pause(8)
        page.come_forward(desktop)
        return [each for to in ("elsewhere", "here") for each in compare(window, page, to)]
