"""Start the window."""

import builtins
import gc
import os
import signal
import sys
import threading
from importlib import import_module

from aum_app.window.desktop import memory, system_libraries
from aum_core import diagnostics

_AFTER_FIRST_PAINT_MS = 200


def run(command: str = "") -> int:
    """Show the window, or hand `command` to the one that is open. Returns the exit code."""
    # Start-up makes many objects and little garbage, so collecting would only slow it.
    gc.disable()
    memory.be_frugal()
    if missing := system_libraries.missing():
        print(system_libraries.advice(missing), file=sys.stderr)
        return 1
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        print("aum: there is no screen to open a window on. See `aum --help`.", file=sys.stderr)
        return 1

    # Qt cannot be imported until its system libraries are known to be there.
    _import_pyside()
    from PySide6.QtCore import Qt, QTimer
    from PySide6.QtWidgets import QApplication

    from aum_app.bridge.protocol import Want
    from aum_app.widgets.theme import icon
    from aum_app.window.desktop.qt_messages import log_qt_warnings
    from aum_app.window.desktop.single_instance import SingleInstance
    from aum_app.window.shell.main_window import MainWindow
    from aum_app.window.shell.tray import Tray
    from aum_core.services.access import Access

    log_qt_warnings()
    # `setStyle` would take 10 ms longer, as PySide would make all of QStyle's enums.
    application = QApplication(["aum", "-style", "Fusion"])
    application.setApplicationDisplayName("AUM")
    application.setDesktopFileName("aum")
    application.setWindowIcon(icon("aum"))
    access = Access()
    instance = SingleInstance(access.home, application)
    if not instance.claim(Want(command or Want.WINDOW)):
        return 0
    window = MainWindow(access, instance.problem)
    instance.server.called.connect(window.take_call)
    # Closing the quick window must not end AUM, though it may be the only one on the screen.
    application.setQuitOnLastWindowClosed(False)
    window.closed.connect(application.quit, Qt.ConnectionType.QueuedConnection)
    QTimer.singleShot(_AFTER_FIRST_PAINT_MS, window, lambda: Tray(window))
    application.aboutToQuit.connect(instance.release)
    application.aboutToQuit.connect(window.close)
    sys.excepthook = lambda _kind, error, _trace: window.report_uncaught(error)
    threading.excepthook = _log_thread_fault
    # Python handles Ctrl+C only when Qt next calls it, which an idle window may never do.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window.launch(command)
    QTimer.singleShot(_AFTER_FIRST_PAINT_MS, window, _load_pages)
    # The window's thread waits this long for the interpreter after each call into Qt.
    sys.setswitchinterval(0.0005)
    # A collection pauses every thread. Leaving out the start-up objects keeps the pauses short.
    gc.freeze()
    gc.enable()
    return application.exec()


def _import_pyside() -> None:
    """Without its hook for `__feature__`, which AUM does not use, and which slows every import."""
    plain = builtins.__import__
    import_module("PySide6")
    builtins.__import__ = plain


def _log_thread_fault(fault: threading.ExceptHookArgs) -> None:
    if fault.exc_value:
        diagnostics.error(fault.exc_value)


def _load_pages() -> None:
    """Import the pages while the user types the passphrase, so that unlocking does not stall."""

    def load() -> None:
        import_module("aum_app.window.shell.workspace")
        # The first number to be worded reads the locale's data.
        import_module("aum_app.phrases").counted(0, "item")

    threading.Thread(target=load).start()
