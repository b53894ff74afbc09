"""Showing a recovery code, once."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from aum_app.widgets.controls import Button, CheckBox
from aum_app.widgets.layout import centred, column, row
from aum_app.widgets.text import Label, LineEdit
from aum_app.window.desktop.clipboard import Clipboard


class RecoveryCode(QWidget):
    """Shows a code, and emits `saved` when the user ticks that they have kept it."""

    saved = Signal(bool)

    def __init__(self, code: str, clipboard: Clipboard) -> None:
        super().__init__()
        self.code = LineEdit(self.tr("Recovery code"))
        self.code.setProperty("role", "code")
        self.code.setText(code)
        self.code.setReadOnly(True)
        self.code.setAlignment(Qt.AlignmentFlag.AlignCenter)
        kept = CheckBox(self.tr("I have put it somewhere safe"), self.saved.emit)
        copy = Button(self.tr("Copy"), lambda: clipboard.copy_secret(code), picture="copy")
        lead = self.tr(
            "If you forget your passphrase, this code is the only other way in. Nobody can reset "
            "it for you. Write it down, or keep it in a password manager."
        )
        self.setLayout(column(Label(lead, "muted"), self.code, row(kept, copy, grow=kept), gap=12))
        self.setFocusProxy(kept)


class RecoveryCodeScreen(QWidget):
    """Fills the window with a new vault's code until the user says that it is safe."""

    finished = Signal()

    def __init__(self, code: str, clipboard: Clipboard) -> None:
        super().__init__()
        self.code = RecoveryCode(code, clipboard)
        onward = Button(self.tr("Continue"), self.finished.emit, "primary")
        onward.setEnabled(False)
        self.code.saved.connect(onward.setEnabled)
        title = Label(self.tr("Save your recovery code"), "hero")
        self.setLayout(centred(title, self.code, 4, onward, width=500))
        self.setFocusProxy(self.code)
