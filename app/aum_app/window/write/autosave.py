"""Save the request and the draft as the user types, and bring them back after a lock."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from aum_app.window.background.jobs import Jobs
from aum_core.domain.changes import Change
from aum_core.domain.disclosures import Disclosure
from aum_core.domain.saved_work import SavedWork
from aum_core.services.drafting import Composition, PreviewOrigin
from aum_core.services.session import Session

_TYPING_PAUSE_MS = 400
# The names under which vaults hold each window's work.
_PLACES = {PreviewOrigin.WRITE_PAGE: "", PreviewOrigin.QUICK_WINDOW: "quick "}


class Autosave(QObject):
    """Keeps one composition in the vault. It saves nothing until it has loaded what was there."""

    resumed = Signal()
    """The composition holds the saved work."""
    erased = Signal()
    """What is showing may hold words that were just erased. `resumed` follows, without them."""

    def __init__(
        self, parent: QObject, session: Session, composition: Composition, jobs: Jobs
    ) -> None:
        super().__init__(parent)
        self._session = session
        self._composition = composition
        self._jobs = jobs
        self._place = _PLACES[composition.origin]
        self._saved: SavedWork | None = None
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.save)
        jobs.changed.connect(self._vault_changed)
        self._load()

    def save_soon(self) -> None:
        self._pause.start()

    def save(self) -> None:
        work = self._composition.saved_work()
        if self._saved not in (None, work):
            self._saved = work
            self._jobs.write(self, partial(self._session.saved_work.keep, work, self._place))

    def _vault_changed(self, change: Change) -> None:
        if change & Change.ERASURE:
            self._jobs.read(self, self._session.saved_work.erasures, self._compare_erasures)

    def _compare_erasures(self, erasures: int) -> None:
        if self._saved and self._saved.erasures != erasures:
            self._saved = None
            self.erased.emit()
            self._load()

    def _load(self) -> None:
        def load() -> tuple[SavedWork, list[Disclosure]]:
            work = self._session.saved_work.load(self._place)
            return work, self._session.disclosures.conversation(work.entry) if work.entry else []

        self._jobs.read(self, load, lambda loaded: self._resume(*loaded))

    def _resume(self, work: SavedWork, turns: list[Disclosure]) -> None:
        self._composition.resume(work, turns)
        self._saved = work
        self.resumed.emit()
