"""The one window. It shows a door while the vault is locked, and the workspace while it is open."""

from collections.abc import Callable
from functools import partial
from importlib import metadata
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QSystemTrayIcon, QTextEdit, QWidget

from aum_app.widgets.dialogs import Dialog
from aum_app.widgets.text import Label, LineEdit, TextEdit
from aum_app.window.appearance import Appearance
from aum_app.window.downloads import Downloads
from aum_app.window.entry.door import Door
from aum_app.window.entry.unlock import UnlockScreen
from aum_app.window.entry.welcome import WelcomeScreen
from aum_app.window.jobs import Jobs
from aum_core.domain.errors import AumError, VaultError
from aum_core.domain.work import ignore
from aum_core.services.access import Access

if TYPE_CHECKING:
    from aum_app.window.workspace import Workspace
    from aum_core.services.session import Session


QUICK = "quick"


class MainWindow(QMainWindow):
    closed = Signal()

    def __init__(self, access: Access) -> None:
        super().__init__()
        self.door: Door | None = None
        self.workspace: Workspace | None = None
        self._access = access
        self._jobs = Jobs(self)
        self._downloads = Downloads(access.models, self._jobs)
        self._wait_for_lock: Callable[[], object] = lambda: None
        self._quick_after_unlock = False
        self._while_open: list[QAction] = []
        self.setWindowTitle("AUM")
        self.setMinimumSize(960, 600)
        self.appearance = Appearance(self)
        self._add_menus()
        self._show_door(at_launch=True)

    def sizeHint(self) -> QSize:
        return QSize(1140, 760)

    def lock(self, *, delete_everything: bool = False) -> None:
        """Destroy every view of the vault. Nothing can refuse or delay this."""
        if self.workspace is None:
            return
        self._wait_for_lock = self.workspace.shut(delete_everything)
        self._show_door(at_launch=False)
        self._stay_reachable()
        done = self._show_deleted if delete_everything else ignore
        self._jobs.read(self, self._wait_for_lock, done, self._lock_failed)

    def come_forward(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()

    def grant(self, wish: str) -> None:
        """Do what a start of `aum` or `aum quick` asked for."""
        if wish == QUICK and self.workspace:
            self.workspace.quick_window().come_forward()
            return
        # A locked vault must be unlocked first, and the window then steps back again.
        self._quick_after_unlock = wish == QUICK
        self.come_forward()

    def report(self, error: BaseException) -> None:
        if screen := self.workspace or self.door:
            screen.notice.fail(error)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.appearance.save()
        self.lock()
        try:
            self._wait_for_lock()
        except AumError as error:
            # Stay open this once, so that the user learns what could not be saved.
            self._lock_failed(error)
            event.ignore()
            return
        super().closeEvent(event)
        self.closed.emit()

    def _show_door(self, *, at_launch: bool) -> None:
        try:
            exists = self._access.exists()
        except VaultError:
            exists = True  # unlocking will name the cause
        if exists:
            self.door = UnlockScreen(self._access, self._jobs, try_keyring=at_launch)
        else:
            self.door = WelcomeScreen(self._access, self._jobs)
        self.door.opened.connect(self._enter)
        self.door.restored.connect(self._show_restored)
        self.workspace = None
        self._show(self.door)

    def _lock_failed(self, error: BaseException) -> None:
        self._wait_for_lock = lambda: None
        self.report(error)

    def _show_restored(self) -> None:
        self._show_door(at_launch=False)
        self._tell(self.tr("Restored. Unlock it with the passphrase that it had then."))

    def _show_deleted(self, _: object) -> None:
        self._show_door(at_launch=False)
        self._tell(self.tr("The vault and its automatic backups are deleted."))

    def _tell(self, text: str) -> None:
        if self.door:
            self.door.notice.tell(text)

    def _enter(self, session: "Session", recovery_code: str) -> None:
        # Imported late: the door needs none of the pages.
        from aum_app.window.workspace import Workspace

        self.workspace = Workspace(session, recovery_code, self._downloads)
        self.workspace.lock_requested.connect(lambda delete: self.lock(delete_everything=delete))
        self.workspace.quick_closed.connect(self._stay_reachable)
        self.workspace.needed.connect(self.come_forward)
        self.door = None
        self._show(self.workspace)
        if self._quick_after_unlock and not recovery_code:
            self.hide()
            self.grant(QUICK)
        self._quick_after_unlock = False

    def _stay_reachable(self) -> None:
        """With no tray icon, a hidden AUM could be neither found nor ended."""
        if self.isHidden() and not QSystemTrayIcon.isSystemTrayAvailable():
            self.showMinimized()

    def _show(self, screen: QWidget) -> None:
        self.setCentralWidget(screen)
        screen.setFocus()
        for action in self._while_open:
            action.setEnabled(self.workspace is not None)

    def _add_menus(self) -> None:
        file = self.menuBar().addMenu(self.tr("&File"))
        self._command(file, self.tr("&New request"), "Ctrl+N", lambda w: w.new_request())
        self._command(file, self.tr("Quick &draft"), "Ctrl+Shift+N", lambda _: self.grant(QUICK))
        file.addSeparator()
        self._command(file, self.tr("Learn from my &writing…"), "", lambda w: w.learn())
        self._command(file, self.tr("&Import a model…"), "", lambda w: w.transfer.import_model())
        self._command(file, self.tr("&Export my model…"), "", lambda w: w.transfer.export_model())
        file.addSeparator()
        self._command(file, self.tr("&Lock"), "Ctrl+L", lambda _: self.lock())
        file.addAction(self.tr("&Quit"), QKeySequence("Ctrl+Q"), self.close)
        self._add_edit_menu()
        view = self.menuBar().addMenu(self.tr("&View"))
        pages = (
            self.tr("&Write"),
            self.tr("&My model"),
            self.tr("&Disclosures"),
            self.tr("&Settings"),
        )
        for index, text in enumerate(pages):
            self._command(view, text, f"Ctrl+{index + 1}", partial(_go, index))
        view.addSeparator()
        self.appearance.fill(view.addMenu(self.tr("&Appearance")))
        self.menuBar().addMenu(self.tr("&Help")).addAction(self.tr("&About AUM"), self._about)

    def _add_edit_menu(self) -> None:
        menu, keys = self.menuBar().addMenu(self.tr("&Edit")), QKeySequence.StandardKey
        for text, key, method in (
            (self.tr("&Undo"), keys.Undo, "undo"),
            (self.tr("&Redo"), keys.Redo, "redo"),
            (self.tr("Cu&t"), keys.Cut, "cut"),
            (self.tr("&Copy"), keys.Copy, "copy"),
            (self.tr("&Paste"), keys.Paste, "paste"),
            (self.tr("Select &all"), keys.SelectAll, "selectAll"),
        ):
            menu.addAction(text, QKeySequence(key), partial(self._edit, method))

    def _edit(self, method: str) -> None:
        widget = self.focusWidget()
        if isinstance(widget, LineEdit | TextEdit | QTextEdit):
            getattr(widget, method)()

    def _command(
        self, menu: QMenu, text: str, keys: str, run: Callable[["Workspace"], object]
    ) -> None:
        action = menu.addAction(text)
        action.setShortcut(QKeySequence(keys))
        action.triggered.connect(lambda: self.workspace and run(self.workspace))
        self._while_open.append(action)

    def _about(self) -> None:
        about = self.tr(
            "An assistant that writes like you, without handing you over.\n\nNothing leaves "
            "unapproved. What you preview is what is sent and logged. Nothing stored is left "
            "in the clear.\n\nBuilt on the Atomic User Model paper. MIT licence."
        )
        Dialog(self, f"AUM {metadata.version('aum')}", "", 400).present(Label(about))


def _go(index: int, workspace: "Workspace") -> None:
    workspace.go(index)
