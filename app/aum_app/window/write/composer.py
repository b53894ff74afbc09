"""The parts of writing, wired together. The Write page and the quick window arrange them."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QTextCursor

from aum_app.window.background.downloads import Downloads
from aum_app.window.background.jobs import Jobs
from aum_app.window.desktop.clipboard import Clipboard
from aum_app.window.page import Links, Page
from aum_app.window.write.coach import Coach
from aum_app.window.write.draft_pane import DraftPane
from aum_app.window.write.presenter import WritePresenter
from aum_app.window.write.preview_panel import PreviewPanel
from aum_app.window.write.readiness import Readiness
from aum_app.window.write.recent_dialog import RecentDialog
from aum_app.window.write.request_pane import RequestPane
from aum_app.window.write.sender import Sender
from aum_core.domain.disclosures import Disclosure
from aum_core.domain.saved_work import SavedWork
from aum_core.services.session import Session

_TYPING_PAUSE_MS = 400


class Composer(Page):
    """Saves the request and the draft as the user types, and shows them again after a lock."""

    def __init__(
        self,
        session: Session,
        jobs: Jobs,
        links: Links,
        downloads: Downloads,
        clipboard: Clipboard,
        *,
        compact: bool,
    ) -> None:
        super().__init__(jobs)
        self._session = session
        self._place = "quick " if compact else ""
        self._kept: SavedWork | None = None
        self.request = RequestPane(compact=compact)
        self.draft = DraftPane(clipboard)
        self.preview = PreviewPanel(Readiness(downloads, links), compact=compact)
        self.coach = Coach(self.draft, session, jobs)
        sender = Sender(self, session.drafting, jobs, self.draft, clipboard)
        self.presenter = WritePresenter(self, session, jobs, self.request, self.preview, sender)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._keep)
        self.request.changed.connect(self._pause.start)
        self.draft.changed.connect(self._pause.start)
        self.draft.done_with.connect(self._keep)
        self.request.recent.clicked.connect(self._pick_recent)
        sender.finished.connect(self.coach.ask)
        self.coach.asked.connect(self.presenter.withdraw_offer)
        self.preview.atom.chosen.connect(links.field)
        jobs.changed.connect(self._look_for_erasures)
        self.setFocusProxy(self.request.text)
        self._restore()

    def refresh(self) -> None:
        self.presenter.reload()

    def flush(self) -> None:
        self.coach.note_edit()
        self._keep()

    def _keep(self) -> None:
        if self._kept is None:
            return
        request, entry = self.request, self.draft.entry
        work = SavedWork(
            request=request.text.value(),
            draft=self.draft.text.value(),
            material=request.material.value(),
            form=request.form,
            entry=entry.id if entry else 0,
            erasures=self._kept.erasures,
        )
        if work != self._kept:
            self._kept = work
            self._jobs.write(
                self, partial(self._session.saved_work.keep, work, self._place), quiet=True
            )

    def _look_for_erasures(self) -> None:
        self._jobs.read(self, self._session.saved_work.erasures, self._compare_erasures)

    def _compare_erasures(self, erasures: int) -> None:
        """What is showing may hold the erased words. The vault's copy of it no longer does."""
        if self._kept and self._kept.erasures != erasures:
            self._kept = None
            self.presenter.start_over()
            self._restore()

    def _restore(self) -> None:
        def load() -> tuple[SavedWork, list[Disclosure]]:
            work = self._session.saved_work.load(self._place)
            return work, self._session.disclosures.conversation(work.entry) if work.entry else []

        self._jobs.read(self, load, lambda loaded: self._show_work(*loaded))

    def _show_work(self, work: SavedWork, turns: list[Disclosure]) -> None:
        # Whatever the user has typed while the work was loading comes first.
        self.request.show_request(
            work.form, self.request.text.value() or work.request, work.material
        )
        self.request.text.moveCursor(QTextCursor.MoveOperation.End)
        self.draft.text.set_value(work.draft)
        self.draft.reopen(turns)
        self._kept = work

    def _pick_recent(self) -> None:
        self._keep()
        RecentDialog(self, self._session.disclosures, self._jobs, self._reopen)

    def _reopen(self, turns: list[Disclosure]) -> None:
        self.presenter.start_over()
        self.request.show_request(turns[0].form, turns[0].request, turns[0].material)
        self.draft.reopen(turns)
