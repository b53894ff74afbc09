"""The one window. It shows the unlock or welcome screen, or an open vault's workspace.

What the unlock screen does not need is imported late, so that it is painted sooner.
"""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QSystemTrayIcon, QWidget

from aum_app.bridge import focus
from aum_app.bridge.protocol import Want
from aum_app.bridge.server import IncomingCall
from aum_app.window.background.jobs import Jobs
from aum_app.window.desktop.appearance import Appearance
from aum_app.window.desktop.clipboard import Clipboard
from aum_app.window.entry.screen import EntryScreen
from aum_app.window.entry.unlock import UnlockScreen
from aum_app.window.shell.menus import Menus
from aum_app.window.shell.waiting_calls import WaitingCalls
from aum_core import diagnostics
from aum_core.domain.errors import AumError, VaultError
from aum_core.domain.work import ignore
from aum_core.services.access import Access

if TYPE_CHECKING:
    from aum_app.window.background.downloads import Downloads
    from aum_app.window.shell.workspace import Workspace
    from aum_core.services.session import Session


class MainWindow(QMainWindow):
    """Swaps the entry screen for a workspace on unlocking, and destroys it on locking."""

    closed = Signal()

    def __init__(self, access: Access, call_problem: str = "") -> None:
        """`call_problem` says why other programs cannot reach this window, if they cannot."""
        super().__init__()
        self._call_problem = call_problem
        self._calls = WaitingCalls(self)
        self._calls.changed.connect(self._say_who_waits)
        self.entry_screen: EntryScreen | None = None
        self.workspace: Workspace | None = None
        self._access = access
        self._jobs = Jobs(self)
        # It outlasts a lock, since clearing it may have to wait until the user is back.
        self._clipboard = Clipboard(self)
        self._wait_for_lock: Callable[[], object] = lambda: None
        self._quick_after_unlock = self._is_example = False
        self.setWindowTitle("AUM")
        self.setMinimumSize(960, 600)
        self.appearance = Appearance(self)
        self._menus = Menus(self.appearance)
        self._menus.quick_draft_requested.connect(self.quick_draft)
        self._menus.lock_requested.connect(self.lock)
        self._menus.quit_requested.connect(self.close)
        self._menus.diagnostics_requested.connect(self._show_diagnostics)
        self.setMenuBar(self._menus)
        self._show_entry_screen(at_launch=True)

    def sizeHint(self) -> QSize:
        return QSize(1140, 760)

    def lock(self, *, delete_everything: bool = False) -> None:
        """Destroy every view of the vault. Nothing can refuse or delay this."""
        if self.workspace is None:
            return
        self._wait_for_lock = self.workspace.shut(delete_everything)
        if not self._is_example:
            self._calls.refuse_all()
        self._show_entry_screen(at_launch=False)
        self._stay_reachable()
        done = self._show_deleted if delete_everything else ignore
        self._jobs.read(self, self._wait_for_lock, done, self._lock_failed)

    def come_forward(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()

    def launch(self, command: str) -> None:
        """Do what a start of `aum` or `aum quick` asked for."""
        if command == Want.QUICK_WINDOW and self.workspace:
            self.workspace.quick_window().come_forward()
            return
        # The vault must be unlocked first. This window then hides, and the quick one opens.
        self._quick_after_unlock = command == Want.QUICK_WINDOW
        self.come_forward()

    def quick_draft(self) -> None:
        self.launch(Want.QUICK_WINDOW)

    def take_call(self, incoming: IncomingCall) -> None:
        """One that needs approval waits until the user's own vault is open."""
        call = incoming.call
        if not call.want.needs_approval:
            incoming.answer("")
            focus.accept(call.activation_token)
            self.launch(call.want)
        elif not self._calls.add(incoming):
            focus.accept(call.activation_token)
            self.come_forward()

    def report(self, error: BaseException) -> None:
        if screen := self.workspace or self.entry_screen:
            screen.notice.fail(error)

    def report_uncaught(self, error: BaseException) -> None:
        diagnostics.error(error)
        self.report(error)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.appearance.save()
        self.lock()
        try:
            self._wait_for_lock()
        except AumError as error:
            # Stay open this once, so that the user learns what could not be saved.
            self._lock_failed(error)
            self.come_forward()
            event.ignore()
            return
        super().closeEvent(event)
        self.closed.emit()

    @cached_property
    def _downloads(self) -> "Downloads":
        from aum_app.window.background.downloads import Downloads

        return Downloads(self._access.models, self._jobs)

    def _show_diagnostics(self) -> None:
        from aum_app.window.shell.diagnostics_dialog import DiagnosticsDialog

        DiagnosticsDialog(self, self._jobs)

    def _show_entry_screen(self, *, at_launch: bool) -> None:
        try:
            exists = self._access.exists()
        except VaultError:
            exists = True  # unlocking will name the cause
        if exists:
            self.entry_screen = UnlockScreen(self._access, self._jobs, try_keyring=at_launch)
        else:
            from aum_app.window.entry.welcome import WelcomeScreen

            self.entry_screen = WelcomeScreen(self._access, self._jobs)
        self.entry_screen.opened.connect(self._enter)
        self.entry_screen.restored.connect(self._show_restored)
        self.workspace = None
        self._show(self.entry_screen)
        self._say_who_waits()

    def _say_who_waits(self) -> None:
        first, text = self._calls.first, ""
        if first and (self.entry_screen or self._is_example):
            words = self.tr("“{name}” is waiting. Open your vault to see what it asks for.")
            text = words.format(name=first.call.caller)
        if self.entry_screen:
            self.entry_screen.waiting.tell(text)
        elif self.workspace and self._is_example:
            self.workspace.notice.tell(text)

    def _lock_failed(self, error: BaseException) -> None:
        self._wait_for_lock = lambda: None
        self.report(error)

    def _show_restored(self, totals: str) -> None:
        self._show_entry_screen(at_launch=False)
        self._tell(self.tr("Restored. Unlock it with the passphrase that it had then. ") + totals)

    def _show_deleted(self, _: object) -> None:
        self._show_entry_screen(at_launch=False)
        self._tell(self.tr("The vault and its automatic backups are deleted."))

    def _tell(self, text: str) -> None:
        if self.entry_screen:
            self.entry_screen.notice.tell(text)

    def _enter(self, session: "Session", recovery_code: str) -> None:
        from aum_app.window.shell.workspace import Workspace

        self.workspace = Workspace(
            session, recovery_code, self._downloads, self._clipboard, self._call_problem
        )
        self.workspace.lock_requested.connect(lambda delete: self.lock(delete_everything=delete))
        self.workspace.small_window_closed.connect(self._stay_reachable)
        self.workspace.needed.connect(self.come_forward)
        self.entry_screen = None
        self._show(self.workspace)
        self._is_example = session.is_example
        if self._quick_after_unlock and not recovery_code:
            self.hide()
            self.quick_draft()
        self._quick_after_unlock = False
        if not session.is_example:
            self.workspace.ready.connect(partial(self._show_calls, is_new=bool(recovery_code)))
        self._say_who_waits()

    def _show_calls(self, *, is_new: bool) -> None:
        """Someone who unlocked AUM only for a call goes back to where they were afterwards."""
        if self.workspace:
            if self._calls.first and not is_new:
                self.hide()
            self._calls.open_in(self.workspace.approvals)

    def _stay_reachable(self) -> None:
        """With no tray icon, a hidden AUM could be neither found nor ended."""
        if self.isHidden() and not QSystemTrayIcon.isSystemTrayAvailable():
            self.showMinimized()

    def _show(self, screen: QWidget) -> None:
        self.setCentralWidget(screen)
        screen.setFocus()
        self._menus.set_workspace(self.workspace)
