"""Everything that exists only while the vault is open: the first run, the sidebar, the pages."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QDialog, QStackedWidget, QWidget

from aum_app.widgets.controls import Button
from aum_app.widgets.layout import STRETCH, column, panel, row
from aum_app.widgets.notice import Notice
from aum_app.widgets.text import Label
from aum_app.window.clipboard import Clipboard
from aum_app.window.disclosures.page import DisclosuresPage
from aum_app.window.downloads import Downloads
from aum_app.window.entry.first_run import FirstRun
from aum_app.window.entry.recovery_code import RecoveryCodeScreen
from aum_app.window.jobs import Jobs
from aum_app.window.learn.dialog import LearnDialog
from aum_app.window.model.page import ModelPage
from aum_app.window.model.past_dialogs import ForgetDialog
from aum_app.window.model.transfer import Transfer
from aum_app.window.page import Links, Page
from aum_app.window.settings.page import SettingsPage
from aum_app.window.settings.writer_choices import WriterChoices
from aum_app.window.vault_watch import VaultWatch
from aum_app.window.write.page import WritePage
from aum_app.window.write.quick_window import QuickWindow
from aum_core.domain.settings import Settings
from aum_core.services.keys import new_recovery_code
from aum_core.services.session import Session

_P = TypeVar("_P", bound=QWidget)
_ORDER = (WritePage, ModelPage, DisclosuresPage, SettingsPage)


class Workspace(QWidget):
    lock_requested = Signal(bool)
    """True if the vault is also to be deleted."""
    quick_closed = Signal()
    needed = Signal()
    """The user followed a link to one of the pages, perhaps from the quick window."""

    def __init__(self, session: Session, recovery_code: str, downloads: Downloads) -> None:
        super().__init__()
        self.jobs = Jobs(self)
        self.notice = Notice(closable=True)
        self.transfer = Transfer(self, session.transfer, self.jobs, self.notice)
        self._session = session
        self._links = Links(self)
        self._clipboard = Clipboard(self)
        self._downloads = downloads
        self._pages: dict[type[QWidget], QWidget] = {}
        self._quick: QuickWindow | None = None
        self._stack = QStackedWidget()
        self._tabs = QButtonGroup(self)
        self._sidebar = self._make_sidebar()
        content = column(self.notice, self._stack, gap=0, grow=self._stack)
        self.setLayout(row(self._sidebar, content, gap=0, grow=content))
        self._sidebar.hide()

        downloads.ended.connect(self._add_arrived_writers)
        self._add_arrived_writers()
        self.jobs.failed.connect(self.notice.fail)
        self._links.field.connect(lambda key: self.open(ModelPage).show_item(key))
        self._links.requests_with.connect(
            lambda key, recipient: self.open(DisclosuresPage).show_requests_with(key, recipient)
        )
        self._links.writers.connect(lambda: self.open(SettingsPage).show_writers())
        self._links.writers.connect(self.needed)
        self._links.write.connect(lambda: self.open(WritePage))
        self._links.learn.connect(self.learn)
        self._links.forget.connect(self._forget)
        self._links.delete_everything.connect(lambda: self.lock_requested.emit(True))
        if not session.is_example:
            self.watch = VaultWatch(session, self.jobs)
            self.watch.lock_due.connect(lambda: self.lock_requested.emit(False))
        if recovery_code:
            self.jobs.write(self, lambda: session.settings.change(recovery_code_unsaved=True))
            self._show_code(recovery_code)
        else:
            self.jobs.read(self, session.settings.load, self._resume)
        # A missing embedder is explained on the Write page.
        self.jobs.read(self, session.drafting.warm_up, failed=lambda _: None)

    @property
    def current(self) -> QWidget | None:
        return self._stack.currentWidget()

    def open(self, kind: type[_P]) -> _P:
        """Pages are built when they are first wanted."""
        if kind not in self._pages:
            self._pages[kind] = self._build(kind)
        page = self._pages[kind]
        assert isinstance(page, kind)
        self._sidebar.show()
        self._tabs.button(_ORDER.index(kind)).setChecked(True)
        self._show(page)
        return page

    def go(self, index: int) -> None:
        if self._pages:
            self.open(_ORDER[index])

    def new_request(self) -> None:
        if self._pages:
            self.open(WritePage).presenter.start_over()

    def learn(self) -> None:
        LearnDialog(self, self._session.learning, self._session.profile, self.jobs)

    def quick_window(self) -> QuickWindow:
        """It has no parent, so that it can be open while the main window is not."""
        if self._quick is None:
            self._quick = QuickWindow(
                self._session, self.jobs, self._links, self._downloads, self._clipboard
            )
            self._quick.closed.connect(self.quick_closed)
        return self._quick

    def shut(self, delete_everything: bool) -> Callable[[], object]:
        """Save what is being typed, then lock. Returns a function that waits for both."""
        self._downloads.ended.disconnect(self._add_arrived_writers)
        self._flush()
        session = self._session
        wait = self.jobs.close(
            session.forgetting.delete_everything if delete_everything else session.close
        )
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        if self._quick:
            self._quick.hide()
            self._quick.deleteLater()
        self._clipboard.clear_secret()
        return wait

    def _flush(self) -> None:
        for page in [*self.findChildren(Page), *filter(None, [self._quick])]:
            page.flush()

    def _forget(self, key: str) -> None:
        self._flush()
        ForgetDialog(self, key, self._session.forgetting, self.jobs)

    def _resume(self, settings: Settings) -> None:
        if settings.recovery_code_unsaved:
            # It was locked while the first code was showing, and that one cannot be shown again.
            self._show_code(new_recovery_code())
            self.notice.tell(self.tr("This code takes the place of the one shown before."))
        elif settings.first_run_done:
            self.open(WritePage)
        else:
            self._start_first_run()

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
        self.jobs.changed.emit()

    def _start_first_run(self) -> None:
        choices = WriterChoices(self._session.destinations, self._downloads, self.jobs)
        first_run = FirstRun(self._session.profile, self.jobs, self._links, choices)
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
        self.setFocusProxy(screen)
        screen.setFocus()
        if previous and previous not in self._pages.values():
            previous.deleteLater()

    def _build(self, kind: type[QWidget]) -> QWidget:
        session, jobs, links = self._session, self.jobs, self._links
        if kind is WritePage:
            return WritePage(session, jobs, links, self._downloads, self._clipboard)
        if kind is ModelPage:
            return ModelPage(session.profile, jobs, links, self.transfer)
        if kind is DisclosuresPage:
            return DisclosuresPage(session, jobs, links, self.transfer)
        return SettingsPage(session, jobs, links, self._downloads, self._clipboard)

    def _make_sidebar(self) -> QWidget:
        pages = {
            "write": self.tr("Write"),
            "model": self.tr("My model"),
            "disclosures": self.tr("Disclosures"),
            "settings": self.tr("Settings"),
        }
        for index, (picture, text) in enumerate(pages.items()):
            button = Button(text, partial(self.go, index), "nav", picture)
            button.setCheckable(True)
            self._tabs.addButton(button, index)
        example = self._session.is_example
        note = Label(self.tr("This person is fictional. Nothing that you change is kept."), "alert")
        note.setContentsMargins(10, 0, 4, 6)
        leave = self.tr("Leave example") if example else self.tr("Lock")
        lock = Button(leave, lambda: self.lock_requested.emit(False), "nav", "lock")
        layout = column(*self._tabs.buttons(), STRETCH, note, lock, gap=4, margin=(10, 16, 10, 14))
        sidebar = panel(layout, "sidebar")
        sidebar.setFixedWidth(156)
        note.setVisible(example)
        return sidebar
