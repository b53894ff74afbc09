"""Everything that exists only while the vault is open: the first run, the sidebar, the pages."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QApplication, QDialog, QStackedWidget, QWidget

from aum_app.bridge.protocol import Want
from aum_app.connections.programs import extension_is_connected
from aum_app.widgets.dialogs import Dialog
from aum_app.widgets.layout import column, row
from aum_app.widgets.notice import Notice
from aum_app.widgets.typed_text import typed_in
from aum_app.window.background.downloads import Downloads
from aum_app.window.background.jobs import Jobs
from aum_app.window.background.vault_watch import VaultWatch
from aum_app.window.calls.approvals import Approvals
from aum_app.window.calls.call_window import CallWindow
from aum_app.window.connections.page import ConnectionsPage
from aum_app.window.desktop.clipboard import Clipboard
from aum_app.window.disclosures.page import DisclosuresPage
from aum_app.window.entry.first_run import FirstRun
from aum_app.window.entry.recovery_code import RecoveryCodeScreen
from aum_app.window.learn.dialog import LearnDialog
from aum_app.window.model.page import ModelPage
from aum_app.window.model.past_dialogs import forget_item
from aum_app.window.model.transfer import Transfer
from aum_app.window.page import Links, Page
from aum_app.window.settings.page import SettingsPage
from aum_app.window.settings.writer_choices import WriterChoices
from aum_app.window.shell.interruptions import Interruptions
from aum_app.window.shell.sidebar import Sidebar
from aum_app.window.voices.page import VoicesPage
from aum_app.window.write.composer import Panes
from aum_app.window.write.page import WritePage
from aum_app.window.write.quick_window import QuickWindow
from aum_app.window.write.surroundings import Surroundings
from aum_core.domain.cards import is_card_key
from aum_core.domain.changes import Change
from aum_core.domain.destinations import Destination
from aum_core.domain.settings import Settings
from aum_core.domain.work import ignore
from aum_core.services.keys import new_recovery_code
from aum_core.services.session import Session

_P = TypeVar("_P", bound=QWidget)
_ORDER = (WritePage, VoicesPage, ModelPage, DisclosuresPage, ConnectionsPage, SettingsPage)


class Workspace(QWidget):
    """The views of one open vault. Locking destroys it, and all that it shows."""

    lock_requested = Signal(bool)
    """True if the vault is also to be deleted."""
    small_window_closed = Signal()
    """The quick window, or one for an approval."""
    ready = Signal()
    """No recovery code is waiting to be saved, so another window may come in front."""
    needed = Signal()
    """The user followed a link to one of the pages, perhaps from the quick window."""

    def __init__(
        self,
        session: Session,
        recovery_code: str,
        downloads: Downloads,
        clipboard: Clipboard,
        call_problem: str,
    ) -> None:
        """`call_problem` says why other programs cannot reach this window, if they cannot."""
        super().__init__()
        self._call_problem = call_problem
        self.jobs = Jobs(self, session.take_changes)
        self.jobs.look_for_changes(self.jobs.failed.emit)
        self.notice = Notice(closable=True)
        self.transfer = Transfer(self, session.transfer, self.jobs, self.notice)
        self._session = session
        self._links = Links(self)
        self._clipboard = clipboard
        self._downloads = downloads
        self._pages: dict[type[QWidget], QWidget] = {}
        self._quick: QuickWindow | None = None
        self._around = Surroundings(session, self.jobs, self._links, downloads, self._clipboard)
        self._write_panes = Panes(self._around, compact=False)
        self.approvals = Approvals(self._around)
        self.approvals.closed.connect(self.small_window_closed)
        self._interruptions = Interruptions(self, session.saved_work, self.jobs)
        self.approvals.abandoned.connect(self._keep_request)
        self._stack = QStackedWidget()
        self._sidebar = Sidebar(example=session.is_example)
        self._sidebar.pages.idClicked.connect(self.go)
        self._sidebar.left.connect(lambda: self.lock_requested.emit(False))
        content = column(
            self.notice, self._interruptions.notice, self._stack, gap=0, grow=self._stack
        )
        self.setLayout(row(self._sidebar, content, gap=0, grow=content))
        self._sidebar.hide()

        downloads.ended.connect(self._add_arrived_writers)
        self._add_arrived_writers()
        self.jobs.failed.connect(self.notice.fail)
        self._follow_links()
        if not session.is_example:
            self.watch = VaultWatch(session, self.jobs)
            self.watch.lock_due.connect(lambda: self.lock_requested.emit(False))
        if recovery_code:
            self.jobs.write(self, lambda: session.settings.change(recovery_code_unsaved=True))
            self._show_code(recovery_code)
            self._warm_up()
        else:
            self.jobs.read(self, session.settings.load, self._resume)

    def open(self, kind: type[_P]) -> _P:
        """Pages are built when they are first wanted."""
        if kind not in self._pages:
            self._pages[kind] = self._build(kind)
        page = self._pages[kind]
        assert isinstance(page, kind)
        self._sidebar.show()
        self._sidebar.pages.button(_ORDER.index(kind)).setChecked(True)
        self._show(page)
        return page

    def go(self, index: int) -> None:
        if self._pages:
            self.open(_ORDER[index])

    def new_request(self) -> None:
        if self._pages:
            self.open(WritePage).presenter.start_over()

    def learn(self) -> LearnDialog:
        # A name that is being typed has to be stored first, to be left off the cards.
        self._flush()
        return LearnDialog(self, self._session, self.jobs)

    def quick_window(self) -> QuickWindow:
        """It has no parent, so that it can be open while the main window is not."""
        if self._quick is None:
            self._quick = QuickWindow(self._around)
            self._quick.closed.connect(self.small_window_closed)
        return self._quick

    def shut(self, delete_everything: bool) -> Callable[[], object]:
        """Save what is being typed, then lock. Returns a function that waits for both."""
        self._downloads.ended.disconnect(self._add_arrived_writers)
        self._flush()
        dialogs = [top for top in QApplication.topLevelWidgets() if isinstance(top, QDialog)]
        for dialog in dialogs:
            if isinstance(dialog, Dialog) and dialog.isVisible():
                self._interruptions.keep(dialog, dialog.typed())
        for window in self.approvals.windows:
            self._keep_request(window)
        self._interruptions.stop()
        session = self._session
        wait = self.jobs.close(
            session.forgetting.delete_everything if delete_everything else session.close
        )
        for dialog in dialogs:
            dialog.reject()
        for small in self._small_windows():
            small.hide()
            small.deleteLater()
        self._clipboard.clear_secret()
        return wait

    def focusInEvent(self, event: QFocusEvent) -> None:
        """A focus proxy would do the same, but would make Tab jump over the sidebar."""
        if screen := self._stack.currentWidget():
            screen.setFocus()

    def _follow_links(self) -> None:
        links = self._links
        for link in (links.writers, links.voices, links.learn, links.learn_from_mail):
            link.connect(self.needed)
        links.field.connect(self._show_item)
        links.voices.connect(lambda audience: self.open(VoicesPage).show_card(audience))
        links.requests_with.connect(
            lambda key, recipient: self.open(DisclosuresPage).show_requests_with(key, recipient)
        )
        links.writers.connect(lambda: self.open(SettingsPage).show_writers())
        links.write.connect(lambda: self.open(WritePage))
        links.learn.connect(self.learn)
        links.learn_from_mail.connect(lambda: self.learn().choose_files())
        links.forget.connect(self._forget)
        links.delete_everything.connect(lambda: self.lock_requested.emit(True))

    def _keep_request(self, window: CallWindow) -> None:
        self._interruptions.keep(window, typed_in(window.request))

    def _small_windows(self) -> list[Page]:
        return [*filter(None, [self._quick]), *self.approvals.windows]

    def _flush(self) -> None:
        for page in [*self.findChildren(Page), *self._small_windows()]:
            page.flush()

    def _show_item(self, key: str) -> None:
        if is_card_key(key):
            self.open(VoicesPage).show_card(key)
        else:
            self.open(ModelPage).show_item(key)

    def _forget(self, key: str) -> None:
        self._flush()
        forget_item(self, key, self._session, self.jobs)

    def _warm_up(self) -> None:
        # A missing embedder is explained on the Write page.
        self.jobs.preview(self, self._session.drafting.warm_up, ignore, ignore)

    def _resume(self, settings: Settings) -> None:
        if not settings.recovery_code_unsaved:
            self.ready.emit()
        if settings.recovery_code_unsaved:
            # It was locked while the first code was showing, and that one cannot be shown again.
            self._show_code(new_recovery_code())
            self.notice.tell(self.tr("This code takes the place of the one shown before."))
            self._warm_up()
        elif settings.first_run_done:
            # Warming up comes last, as it would contend with the others for the interpreter.
            self._in_turn(
                lambda: self._write_panes.request,
                lambda: self._write_panes.preview,
                self._build_write_page,
                lambda: self._pages[WritePage].ensurePolished(),
                lambda: self.go(0),
                self._build_draft_window,
                self._warm_up,
            )
        else:
            self.jobs.read(self, self._session.destinations.writers, self._start_first_run)
            self._warm_up()

    def _build_write_page(self) -> None:
        if WritePage not in self._pages:
            self._pages[WritePage] = self._build(WritePage)
            self._pages[WritePage].setParent(self._stack)

    def _build_draft_window(self) -> None:
        """So that the extension's shortcut need not wait for it."""
        if extension_is_connected():
            self.approvals.window_for(Want.DRAFT)

    def _in_turn(self, step: Callable[[], object], *later: Callable[[], object]) -> None:
        """Let the window paint and take input before each step."""
        pause = QTimer(self, singleShot=True, interval=5)
        pause.timeout.connect(step)
        if later:
            pause.timeout.connect(lambda: self._in_turn(*later))
        pause.start()

    def _show_code(self, code: str) -> None:
        def saved() -> Settings:
            self._session.keys.set_recovery_code(code)
            return self._session.settings.change(recovery_code_unsaved=False)

        screen = RecoveryCodeScreen(code, self._clipboard)
        screen.finished.connect(self.notice.clear)
        screen.finished.connect(lambda: self.jobs.write(self, saved, self._resume))
        self._show(screen)

    def _add_arrived_writers(self) -> None:
        for name in self._downloads.take_writers():
            self.jobs.write(self, partial(self._session.destinations.add_writer, name))
        self.jobs.changed.emit(Change.WRITERS)

    def _start_first_run(self, writers: list[Destination]) -> None:
        """Choosing a writer is its last step, so a vault that has one is past it."""
        if writers:
            self._end_first_run()
            return
        choices = WriterChoices(self._session.destinations, self._downloads, self.jobs)
        first_run = FirstRun(self._session, self.jobs, self._links, choices)
        first_run.finished.connect(self._end_first_run)
        self._show(first_run)

    def _end_first_run(self) -> None:
        self.jobs.write(self, lambda: self._session.settings.change(first_run_done=True))
        self.open(WritePage)

    def _show(self, screen: QWidget) -> None:
        previous = self._stack.currentWidget()
        if self._stack.indexOf(screen) < 0:
            self._stack.addWidget(screen)
        self._stack.setCurrentWidget(screen)
        screen.setFocus()
        if previous and previous not in self._pages.values():
            previous.deleteLater()

    def _build(self, kind: type[QWidget]) -> QWidget:
        session, jobs, links = self._session, self.jobs, self._links
        if kind is WritePage:
            return WritePage(self._around, self._write_panes)
        if kind is VoicesPage:
            return VoicesPage(session, jobs, links)
        if kind is ModelPage:
            return ModelPage(session.profile, jobs, links, self.transfer)
        if kind is DisclosuresPage:
            return DisclosuresPage(session, jobs, links, self.transfer)
        if kind is ConnectionsPage:
            return ConnectionsPage(session, jobs, self._call_problem)
        return SettingsPage(session, jobs, links, self._downloads, self._clipboard)
