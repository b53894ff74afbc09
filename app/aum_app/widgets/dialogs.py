"""Dialogs. None runs an event loop of its own, so locking can always close them."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal, SignalInstance
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QFormLayout, QLayout, QWidget

from aum_app.widgets.controls import Action, Button
from aum_app.widgets.layout import STRETCH, Part, column, panel, row
from aum_app.widgets.notice import Notice
from aum_app.widgets.text import Label
from aum_app.widgets.typed_text import Box, typed_in


class _Announcer(QObject):
    opened = Signal(object)


@cache
def opened() -> SignalInstance:
    """Emits each `Dialog` as it opens, in whichever window."""
    return _Announcer(QApplication.instance()).opened


class Dialog(QDialog):
    """A title, a body, a place for an error, and Cancel beside one action."""

    def __init__(self, parent: QWidget, title: str, action: str, width: int = 480) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self._width = width
        self.notice = Notice()
        self.cancel = Button(self.tr("Cancel") if action else self.tr("Close"), self.reject)
        self.confirm = Button(action, self.submit, "primary")

    def present(self, *parts: Part, beside: tuple[Part, ...] = ()) -> None:
        """`beside` goes to the left of the buttons, and the notice above them unless in a part."""
        title = Label(self.windowTitle(), "heading")
        buttons = row(*beside, STRETCH, self.cancel, self.confirm)
        notice = [] if self.notice.parent() else [self.notice]
        content = panel(column(title, *parts, *notice, 4, buttons))
        content.setFixedWidth(self._width)
        layout = column(content, margin=20)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self.confirm.setVisible(bool(self.confirm.text()))
        opened().emit(self)
        self.open()

    def typed(self) -> list[Box]:
        """The boxes whose text a lock must not lose."""
        return typed_in(self)

    def submit(self) -> None:
        self.accept()

    def working(self) -> None:
        self.notice.clear()
        self.confirm.setEnabled(False)

    def save(self, run: Callable[..., None], work: Action) -> None:
        """Do `work` through `run`, such as `Jobs.write`, and close only if it succeeds."""
        self.working()
        run(self, work, lambda _: self.accept(), self.failed)

    def failed(self, error: BaseException) -> None:
        """Show the error and allow another try, keeping what the user typed."""
        self.notice.fail(error)
        self.confirm.setEnabled(True)


def form(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    layout = QFormLayout()
    layout.setSpacing(10)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    layout.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    for text, field in rows:
        layout.addRow(Label(text, "muted", wrap=False), field)
    return layout


def ask(
    parent: QWidget, title: str, text: str, action: str, then: Action, role: str = "danger"
) -> None:
    dialog = Dialog(parent, title, action, 420)
    dialog.confirm.setProperty("role", role)
    dialog.accepted.connect(then)
    dialog.present(Label(text))
    dialog.cancel.setFocus()


def pick_file(parent: QWidget, title: str, kinds: str, then: Callable[[Path], object]) -> None:
    _pick(QFileDialog(parent, title, "", kinds), QFileDialog.FileMode.ExistingFile, then)


def pick_files(parent: QWidget, title: str, then: Callable[[list[Path]], object]) -> None:
    _open(QFileDialog(parent, title), QFileDialog.FileMode.ExistingFiles, then)


def pick_folder(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    _pick(QFileDialog(parent, title), QFileDialog.FileMode.Directory, then)


def pick_new_file(parent: QWidget, title: str, name: str, then: Callable[[Path], object]) -> None:
    dialog = QFileDialog(parent, title, str(Path.home()))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(name)
    _pick(dialog, QFileDialog.FileMode.AnyFile, then)


def _pick(dialog: QFileDialog, mode: QFileDialog.FileMode, then: Callable[[Path], object]) -> None:
    _open(dialog, mode, lambda paths: then(paths[0]))


def _open(
    dialog: QFileDialog, mode: QFileDialog.FileMode, then: Callable[[list[Path]], object]
) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setFileMode(mode)
    dialog.filesSelected.connect(lambda names: then([Path(name) for name in names]))
    dialog.open()
