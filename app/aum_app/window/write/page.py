"""The request and the draft on one side, and what will be sent on the other."""

from aum_app.widgets.layout import PAGE_MARGIN, column, row
from aum_app.window.clipboard import Clipboard
from aum_app.window.downloads import Downloads
from aum_app.window.jobs import Jobs
from aum_app.window.page import Links
from aum_app.window.write.composer import Composer
from aum_app.window.write.recent_dialog import RecentDialog
from aum_core.domain.disclosures import Disclosure
from aum_core.domain.tasks import Form
from aum_core.domain.upkeep import Desk
from aum_core.services.session import Session


class WritePage(Composer):
    def __init__(
        self, session: Session, jobs: Jobs, links: Links, downloads: Downloads, clipboard: Clipboard
    ) -> None:
        super().__init__(session, jobs, links, downloads, clipboard, compact=False)
        self.request.recent.clicked.connect(self._pick_recent)
        left = column(self.request, self.draft, gap=12, grow=self.draft)
        layout = row(left, self.preview, gap=18, margin=PAGE_MARGIN)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def _desk_parts(self) -> dict[str, str]:
        entry = self.draft.entry
        return {
            "request": self.request.text.value(),
            "material": self.request.material.value(),
            "form": self.request.form,
            "draft": self.draft.text.value(),
            "entry": str(entry.id) if entry else "",
        }

    def _show_desk(self, desk: Desk) -> None:
        if desk.request or desk.material:
            self.request.show_request(Form(desk.form or Form.WRITE), desk.request, desk.material)
        self.draft.text.set_value(desk.draft)
        if desk.entry:
            self._jobs.read(
                self,
                lambda: self._session.disclosures.conversation(int(desk.entry)),
                lambda turns: self.draft.reopen(turns, desk.draft),
            )

    def _pick_recent(self) -> None:
        RecentDialog(self, self._session.disclosures, self._jobs, self._reopen)

    def _reopen(self, turns: list[Disclosure]) -> None:
        self.presenter.start_over()
        self.request.show_request(turns[0].form, turns[0].request, turns[0].material)
        self.draft.reopen(turns, turns[-1].draft)
        self.presenter.undo()
