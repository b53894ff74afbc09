"""Light or dark, and the window's size: the only settings kept outside the vault."""

import platformdirs
from PySide6.QtCore import QByteArray, QObject, QSettings, Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu

from aum_app.widgets import theme

_THEMES = {"light": theme.LIGHT, "dark": theme.DARK}


class Appearance(QObject):
    """Applies the theme and the window's size, and keeps both in `window.ini`."""

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        path = platformdirs.user_config_path("aum") / "window.ini"
        self._file = QSettings(str(path), QSettings.Format.IniFormat, self)
        self._choice = str(self._file.value("theme", "system"))
        geometry = self._file.value("geometry")
        if not (isinstance(geometry, QByteArray) and window.restoreGeometry(geometry)):
            window.resize(window.screen().availableSize().boundedTo(window.sizeHint()))
        QApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()

    def fill(self, menu: QMenu) -> None:
        group = QActionGroup(menu)
        for choice, text in (
            ("system", self.tr("As the &system")),
            ("light", self.tr("&Light")),
            ("dark", self.tr("&Dark")),
        ):
            action = group.addAction(menu.addAction(text))
            action.setCheckable(True)
            action.setChecked(choice == self._choice)
            action.triggered.connect(lambda _=False, choice=choice: self.choose(choice))

    def choose(self, choice: str) -> None:
        self._choice = choice
        self._file.setValue("theme", choice)
        self._apply()

    def save(self) -> None:
        self._file.setValue("geometry", self._window.saveGeometry())

    def _apply(self) -> None:
        dark = QApplication.styleHints().colorScheme() is Qt.ColorScheme.Dark
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        theme.apply(application, _THEMES.get(self._choice, theme.DARK if dark else theme.LIGHT))
