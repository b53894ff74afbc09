"""Start the window."""

import gc
import os
import signal
import sys
import threading
from importlib import import_module

from aum_app.window.desktop import system_libraries

_AFTER_FIRST_PAINT_MS = 200


def run(command: str = "") -> int:
    # Starting makes many objects and next to no garbage.
    gc.disable()
    if missing := system_libraries.missing():
        print(system_libraries.advice(missing), file=sys.stderr)
        return 1
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        print("aum: there is no screen to open a window on. See `aum --help`.", file=sys.stderr)
        return 1

    # Before Qt, whose import hook reads the source of every module that is loaded after it.
    from aum_core.services.access import Access

    # isort: split
    # Qt cannot be imported until its system libraries are known to be there.
    from PySide6.QtCore import Qt, QTimer
    from PySide6.QtWidgets import QApplication

    from aum_app.widgets.theme import icon
    from aum_app.window.desktop.single_instance import SingleInstance
    from aum_app.window.shell.main_window import MainWindow
    from aum_app.window.shell.tray import Tray

    application = QApplication(["aum"])
    application.setApplicationDisplayName("AUM")
    application.setDesktopFileName("aum")
    application.setWindowIcon(icon("aum"))
    application.setStyle("Fusion")
    access = Access()
    instance = SingleInstance(access.home, application)
    if not instance.claim(command):
        return 0
    window = MainWindow(access)
    instance.launched.connect(window.launch)
    # Closing the quick window must not end AUM, though it may be the only one on the screen.
    application.setQuitOnLastWindowClosed(False)
    window.closed.connect(application.quit, Qt.ConnectionType.QueuedConnection)
    QTimer.singleShot(_AFTER_FIRST_PAINT_MS, window, lambda: Tray(window))
    application.aboutToQuit.connect(instance.release)
    application.aboutToQuit.connect(window.close)
    sys.excepthook = lambda _kind, error, _trace: window.report(error)
    # Python runs its own handlers only between Qt's events, which may be never.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window.launch(command)
    QTimer.singleShot(_AFTER_FIRST_PAINT_MS, window, _load_pages)
    # A collection stops every thread, for longer the more objects it has to look at.
    gc.freeze()
    gc.enable()
    return application.exec()


def _load_pages() -> None:
    """While the user types their passphrase, so that unlocking does not freeze the window."""
    threading.Thread(target=import_module, args=("aum_app.window.shell.workspace",)).start()
