"""Buttons and choosers. Each takes its accessible name as an argument, so none can lack one."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QMenu,
    QProgressBar,
    QPushButton,
    QSpinBox,
    QToolButton,
)

from aum_app.widgets.text import tooltip
from aum_app.widgets.theme import icon

_T = TypeVar("_T")
Action = Callable[[], object]


def keys_in_words(keys: str) -> str:
    """A shortcut as this platform writes it."""
    return (
        QKeySequence(keys)
        .toString(QKeySequence.SequenceFormat.NativeText)
        .replace("Return", "Enter")
    )


class Button(QPushButton):
    """A push button that is never a dialog's default, so Enter in a text box cannot press it."""

    def __init__(self, text: str, action: Action | None = None, role: str = "", picture: str = ""):
        super().__init__()
        self.setAutoDefault(False)
        self.setProperty("role", role)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        if picture:
            self.setIcon(icon(picture))
        self.setText(text)
        if action:
            self.clicked.connect(lambda: action())

    def setText(self, text: str) -> None:
        self.setAccessibleName(text)
        super().setText(("" if self.icon().isNull() else " ") + text.replace("&", "&&"))

    def offer(self, actions: Mapping[str, Action]) -> "Button":
        self.setMenu(_menu(self, actions))
        return self


class EnterButton(Button):
    """Enter presses it too, but only while it has the focus, and not by being held down."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()


class IconButton(QToolButton):
    """A button that shows only an icon. Its name is its tooltip and what a screen reader says."""

    def __init__(self, picture: str, name: str, action: Action | None = None) -> None:
        super().__init__()
        self.setIcon(icon(picture))
        self.setIconSize(QSize(17, 17))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.rename(name)
        if action:
            self.clicked.connect(lambda: action())

    def rename(self, name: str) -> None:
        self.setAccessibleName(name)
        self.setToolTip(tooltip(name))

    def offer(self, actions: Mapping[str, Action]) -> "IconButton":
        self.setMenu(_menu(self, actions))
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        return self


def _menu(owner: QPushButton | QToolButton, actions: Mapping[str, Action]) -> QMenu:
    if earlier := owner.menu():
        earlier.deleteLater()
    menu = QMenu(owner)
    for text, action in actions.items():
        menu.addAction(text).triggered.connect(lambda _=False, action=action: action())
    return menu


class CheckBox(QCheckBox):
    """A tick box that tells the user's clicks from changes made by the program."""

    def __init__(self, text: str, on_toggle: Callable[[bool], object] | None = None) -> None:
        """`on_toggle` is called only when the user changes the box."""
        super().__init__(text.replace("&", "&&"))
        self.setAccessibleName(text)
        if on_toggle:
            self.clicked.connect(lambda: on_toggle(self.isChecked()))


class Chooser(QComboBox, Generic[_T]):
    """A drop-down list. Its values stay in Python, as Qt would turn a string enum into a string."""

    def __init__(
        self,
        name: str,
        options: Iterable[tuple[_T, str]] = (),
        on_choice: Callable[[_T], object] | None = None,
    ) -> None:
        """`on_choice` is called only when the user chooses."""
        super().__init__()
        self._options: list[tuple[_T, str]] = []
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(14)
        # By default Qt keeps the width of the first showing, before most options have been read.
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.set_options(options)
        if on_choice:
            self.activated.connect(lambda: on_choice(self.value()))

    def shrinkable(self, characters: int = 8) -> "Chooser[_T]":
        """Let the layout decide the width, however long an option is."""
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(characters)
        return self

    def set_options(self, options: Iterable[tuple[_T, str]]) -> None:
        """Replace the options, and keep the current choice if it is among the new ones."""
        if (options := list(options)) == self._options:
            return
        kept = [self.value()] if self._options else []
        self._options = options
        self.clear()
        self.addItems([text for _, text in options])
        for value in kept:
            self.choose(value)

    def value(self) -> _T:
        return self._options[self.currentIndex()][0]

    def choose(self, value: _T) -> None:
        for index, (option, _) in enumerate(self._options):
            if option == value:
                self.setCurrentIndex(index)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 36, 480))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Ignore the wheel, so that scrolling a page cannot change a sharing rule."""
        event.ignore()


class NumberBox(QSpinBox):
    """A spin box that reports a typed number when it is finished, not at each digit."""

    def __init__(self, name: str, least: int, most: int, suffix: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setRange(least, most)
        self.setSuffix(suffix)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_value(self, value: int) -> None:
        """Set the value without reporting it as a change."""
        self.blockSignals(True)
        self.setValue(value)
        self.blockSignals(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class ProgressBar(QProgressBar):
    """Shows the share of work that is done, or only that work is going on."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setTextVisible(False)
        self.hide()

    def show_share(self, done: int, total: int) -> None:
        """A total of 0 means unknown. Qt is given a share, as byte counts overflow its integers."""
        self.setRange(0, 1000 if total else 0)
        self.setValue(1000 * done // total if total else 0)
        self.show()
