"""The tray icon, where the desktop has a tray."""

import sys

from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from aum_app.widgets.theme import icon
from aum_app.window.shell.main_window import MainWindow


class Tray(QSystemTrayIcon):
    """A click opens the quick window; its menu opens, locks or ends AUM."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(icon("aum"), window)
        self._window = window
        menu = QMenu(window)
        menu.addAction(self.tr("Quick draft"), window.quick_draft)
        menu.addAction(self.tr("Open AUM"), window.come_forward)
        menu.addSeparator()
        menu.addAction(self.tr("Lock"), lambda: window.lock())
        menu.addAction(self.tr("Quit"), window.close)
        self.setContextMenu(menu)
        self.setToolTip("AUM")
        self.activated.connect(self._activated)
        self.setVisible(self.isSystemTrayAvailable())

    def _activated(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        # On macOS the same click opens the menu.
        if reason is QSystemTrayIcon.ActivationReason.Trigger and sys.platform != "darwin":
            self._window.quick_draft()
