"""What is still missing before a draft can be made, and the one step that mends it."""

from PySide6.QtCore import QTimer

from aum_app.widgets.notice import Notice
from aum_app.window.background.downloads import Downloads
from aum_app.window.page import Links
from aum_core.domain.catalogue import EngineState
from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.errors import ModelMissing
from aum_core.domain.text import size_in_words
from aum_core.services.models import EMBEDDER, FINDER


class Readiness(Notice):
    """Names the first thing that is missing: a download, a writer, or the local engine."""

    def __init__(self, downloads: Downloads, links: Links) -> None:
        super().__init__()
        self._downloads = downloads
        self._links = links
        self._to: Destination | None = None
        self._error: BaseException | None = None
        self._any_writer = True
        self._engine_poll = QTimer(self, singleShot=True, interval=3000)
        self._engine_poll.timeout.connect(self._update)
        downloads.moved.connect(self._update)

    def assess(self, to: Destination | None, error: BaseException | None, any_writer: bool) -> None:
        self._to, self._error, self._any_writer = to, error, any_writer
        self._update()

    def fetch_finder(self) -> None:
        self._downloads.start(FINDER)

    def _update(self) -> None:
        downloads = self._downloads
        if downloads.progress:
            name, now = next(iter(downloads.progress.items()))
            self.tell(
                f"{now.stage}: {downloads.models.describe(name).label}, "
                f"{100 * now.done // max(now.total, 1)}%",
                button=self.tr("Cancel"),
                action=lambda: downloads.cancel(name),
            )
        elif isinstance(self._error, ModelMissing) or not downloads.models.has(EMBEDDER):
            size = size_in_words(downloads.models.describe(EMBEDDER).download_size)
            need = self.tr("AUM needs a small model ({size}) to choose items on this device.")
            text = downloads.errors.get(EMBEDDER) or need.format(size=size)
            self.tell(text, "warning", self.tr("Download"), lambda: downloads.start(EMBEDDER))
        elif self._error:
            self.fail(self._error)
        elif FINDER in downloads.errors:
            self.tell(downloads.errors[FINDER], "error")
        elif not self._any_writer:
            text = next(iter(downloads.errors.values()), self.tr("You have no writer yet."))
            self.tell(text, "warning", self.tr("Choose one"), self._links.writers.emit)
        elif (
            self._to
            and self._to.kind is Kind.GGUF
            and (engine := downloads.models.engine()).state is not EngineState.READY
        ):
            self.tell(engine.message, "warning", self.tr("Writers"), self._links.writers.emit)
            self._engine_poll.start()
        else:
            self.clear()
