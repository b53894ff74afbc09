"""The parts of writing, wired together. Each window that drafts arranges them."""

from functools import cached_property

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QVBoxLayout

from aum_app.widgets.layout import column
from aum_app.window.page import Page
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
from aum_app.window.write.surroundings import Surroundings
from aum_core.domain.changes import Change
from aum_core.services.drafting import PreviewOrigin


class Panes:
    """The parts of a composer that are slow to build. Each is built when it is first asked for."""

    def __init__(self, around: Surroundings, *, compact: bool) -> None:
        self._around, self._compact = around, compact

    @cached_property
    def request(self) -> RequestPane:
        return RequestPane(compact=self._compact)

    @cached_property
    def preview(self) -> PreviewPanel:
        return PreviewPanel(Readiness(self._around.downloads, self._around.links))


class Composer(Page):
    """A view of one `Composition`: its request, its preview and its draft."""

    shows = Change.MODEL | Change.WRITERS | Change.AUDIENCES | Change.SETTINGS | Change.LOG
    escaped = Signal()
    """Esc was pressed while there was nothing to stop."""

    def __init__(
        self, around: Surroundings, origin: PreviewOrigin, panes: Panes | None = None
    ) -> None:
        session, jobs, links, clipboard = (
            around.session,
            around.jobs,
            around.links,
            around.clipboard,
        )
        super().__init__(jobs)
        compact = origin is not PreviewOrigin.WRITE_PAGE
        self._session = session
        self.composition = composition = session.compose(origin)
        panes = panes or Panes(around, compact=compact)
        self.request = panes.request
        self.draft = DraftPane(composition.draft, clipboard)
        self.preview = panes.preview
        self.coach = Coach(self.draft, session, jobs)
        self._sender = sender = Sender(self, composition, jobs, self.draft, clipboard)
        nudges = Nudges(self, self.request.nudge, session.profile, jobs, None if compact else links)
        self._nudges = nudges
        self.presenter = WritePresenter(
            self, session, composition, jobs, self.request, self.preview, sender, nudges
        )
        sender.started.connect(self._turn_to_draft)
        sender.finished.connect(self.coach.ask)
        self.coach.asked.connect(nudges.withdraw)
        self.preview.items.card_wanted.connect(links.voices)
        QShortcut(QKeySequence("Esc"), self, self._escape)
        self.setFocusProxy(self.request.text)

    def refresh(self) -> None:
        self.presenter.reload()

    def flush(self) -> None:
        self.coach.note_edit()

    def _draft_over_preview(self) -> QVBoxLayout:
        """The preview of a change then stands right under the box in which it is asked for."""
        self._column = column(self.draft, self.preview, gap=10)
        self.draft.changed.connect(self._share_room)
        self.preview.exact.toggled.connect(self._share_room)
        self._share_room()
        return self._column

    def _share_room(self) -> None:
        """The draft takes no room until there is one, and then all that the preview can spare."""
        drafted = self.draft.has_anything and not self.preview.exact.isChecked()
        self.draft.setVisible(drafted)
        self._column.setStretchFactor(self.draft, int(drafted))
        self._column.setStretchFactor(self.preview, int(not drafted))

    def _turn_to_draft(self) -> None:
        """Send is about to be disabled, which would leave the focus to chance."""
        if self.preview.send.hasFocus() or self.request.is_compact:
            self.draft.text.setFocus()
        self.request.set_folded(True)

    def _escape(self) -> None:
        (self.draft.stopped if self.composition.draft.writing else self.escaped).emit()


class SavedComposer(Composer):
    """For the user's own requests, which are saved as they type and can be opened again."""

    def __init__(
        self, around: Surroundings, origin: PreviewOrigin, panes: Panes | None = None
    ) -> None:
        super().__init__(around, origin, panes)
        self._autosave = Autosave(self, around.session, self.composition, around.jobs)
        self._autosave.resumed.connect(self._resumed)
        self._autosave.erased.connect(self.presenter.start_over)
        self.request.changed.connect(self._autosave.save_soon)
        self.draft.changed.connect(self._autosave.save_soon)
        self.draft.done_with.connect(self._autosave.save)
        self.request.recent.clicked.connect(self._pick_recent)

    def flush(self) -> None:
        super().flush()
        self._autosave.save()

    def _resumed(self) -> None:
        self.presenter.show_composition()

    def _pick_recent(self) -> None:
        self._autosave.save()
        RecentDialog(self, self._session.disclosures, self._jobs, self.presenter.reopen)
