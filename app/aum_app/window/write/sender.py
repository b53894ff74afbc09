"""Send one approved preview, and show how it goes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from aum_app.faults import describe
from aum_app.window.background.jobs import Jobs, Report
from aum_app.window.desktop.clipboard import SECRET_SECONDS, Clipboard
from aum_app.window.write.draft_pane import DraftPane
from aum_core.domain.disclosures import Disclosure, Outcome
from aum_core.domain.errors import VaultError
from aum_core.domain.work import Cancellation
from aum_core.services.drafting import Composition, PendingPreview


class Sender(QObject):
    """Runs one send at a time, and shows in the draft pane how it goes."""

    ready_changed = Signal()
    started = Signal()
    ended = Signal()
    """The send is over, whether or not anything left."""
    finished = Signal(object)
    """The log entry of a send that passed the gate."""

    def __init__(
        self,
        parent: QObject,
        composition: Composition,
        jobs: Jobs,
        pane: DraftPane,
        clipboard: Clipboard,
    ) -> None:
        super().__init__(parent)
        self.pane = pane
        self._composition = composition
        self._jobs = jobs
        self.hand_over: Callable[[str], None] = clipboard.copy_secret
        """Takes the body for a writer that is handed plain text. Any thread may call it."""
        self._paused = False
        self._running: Cancellation | None = None
        # A send that fails at once must not let the second half of a double click send again.
        self._rest = QTimer(self, singleShot=True, interval=QApplication.doubleClickInterval())
        self._rest.timeout.connect(self.ready_changed)
        pane.stopped.connect(self.stop)
        pane.chosen.connect(self._choose)

    @property
    def busy(self) -> bool:
        return self._running is not None

    @property
    def ready(self) -> bool:
        return not (self.busy or self._paused or self._rest.isActive())

    def pause(self, paused: bool) -> None:
        """Nothing can be approved while it is paused."""
        self._paused = paused
        self.ready_changed.emit()

    def send(self, shown: PendingPreview) -> None:
        self.pane.leave()
        approval = self._composition.approve(shown.id)
        hand_over = self.hand_over

        def work(report: Report, cancellation: Cancellation) -> Disclosure:
            return self._composition.send(approval, report, cancellation, hand_over)

        self._rest.start()
        self.started.emit()
        self.pane.begin()
        self._running = self._jobs.start(self, work, self._sent, self._refused, self.pane.extend)
        self.ready_changed.emit()

    def stop(self) -> None:
        if self._running:
            self._running.cancel()

    def _choose(self, position: int) -> None:
        choose = partial(self._composition.choose_draft, position)
        self._jobs.write(self, choose, lambda _: self._show_chosen(), self.pane.notice.fail)

    def _show_chosen(self) -> None:
        self.pane.show_version()
        self.pane.notice.tell(self.pane.entry.note if self.pane.entry else "", "warning")

    def _sent(self, entry: Disclosure) -> None:
        if entry.outcome is Outcome.COPIED:
            copied = self.tr(
                "Copied and logged. Paste it into your chat website within {seconds} seconds. "
                "Paste the answer below to check it, and to get any hidden details back."
            ).format(seconds=SECRET_SECONDS)
            self.pane.notice.tell(f"{copied} {entry.note}".strip())
        else:
            mild = entry.outcome.succeeded or (self._running and self._running.requested)
            self.pane.notice.tell(entry.note, "warning" if mild else "error")
        self._end(entry)
        self.finished.emit(entry)

    def _refused(self, error: BaseException) -> None:
        unsent = self.tr(" Nothing was sent.") if isinstance(error, VaultError) else ""
        self.pane.notice.tell(describe(error) + unsent, "error")
        self._end(None)

    def _end(self, entry: Disclosure | None) -> None:
        self._running = None
        self.pane.end(entry)
        self.ended.emit()
        self.ready_changed.emit()
