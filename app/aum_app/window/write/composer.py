"""The parts of writing, wired together. The Write page and the quick window arrange them."""

from aum_app.window.background.downloads import Downloads
from aum_app.window.background.jobs import Jobs
from aum_app.window.desktop.clipboard import Clipboard
from aum_app.window.page import Links, Page
from aum_app.window.write.autosave import Autosave
from aum_app.window.write.coach import Coach
from aum_app.window.write.draft_pane import DraftPane
from aum_app.window.write.nudges import Nudges
from aum_app.window.write.presenter import WritePresenter
from aum_app.window.write.preview_panel import PreviewPanel
from aum_app.window.write.readiness import Readiness
from aum_app.window.write.recent_dialog import RecentDialog
from aum_app.window.write.request_pane import RequestPane
from aum_app.window.write.sender import Sender
from aum_core.domain.changes import Change
from aum_core.services.drafting import PreviewOrigin
from aum_core.services.session import Session


class Composer(Page):
    """A view of one `Composition`: its request, its preview and its draft."""

    shows = Change.MODEL | Change.WRITERS | Change.AUDIENCES | Change.SETTINGS | Change.LOG

    def __init__(
        self,
        session: Session,
        jobs: Jobs,
        links: Links,
        downloads: Downloads,
        clipboard: Clipboard,
        origin: PreviewOrigin,
    ) -> None:
        super().__init__(jobs)
        compact = origin is PreviewOrigin.QUICK_WINDOW
        self._session = session
        self.composition = composition = session.compose(origin)
        self.request = RequestPane(compact=compact)
        self.draft = DraftPane(composition.draft, clipboard)
        self.preview = PreviewPanel(Readiness(downloads, links), compact=compact)
        self.coach = Coach(self.draft, session, jobs)
        sender = Sender(self, composition, jobs, self.draft, clipboard)
        nudges = Nudges(self, self.request.nudge, session.profile, jobs, None if compact else links)
        self.presenter = WritePresenter(
            self, session, composition, jobs, self.request, self.preview, sender, nudges
        )
        self._autosave = Autosave(self, session, composition, jobs)
        self._autosave.resumed.connect(self._resumed)
        self._autosave.erased.connect(self.presenter.start_over)
        self.request.changed.connect(self._autosave.save_soon)
        self.draft.changed.connect(self._autosave.save_soon)
        self.draft.done_with.connect(self._autosave.save)
        self.request.recent.clicked.connect(self._pick_recent)
        sender.finished.connect(self.coach.ask)
        self.coach.asked.connect(nudges.withdraw)
        self.preview.atom.chosen.connect(links.field)
        self.preview.items.card_wanted.connect(links.voices)
        self.setFocusProxy(self.request.text)

    def refresh(self) -> None:
        self.presenter.reload()

    def flush(self) -> None:
        self.coach.note_edit()
        self._autosave.save()

    def _resumed(self) -> None:
        self.presenter.show_composition()

    def _pick_recent(self) -> None:
        self._autosave.save()
        RecentDialog(self, self._session.disclosures, self._jobs, self.presenter.reopen)
