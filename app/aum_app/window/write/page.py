"""The message and the request on one side. On the other, what will be sent, then the draft."""

from aum_app.widgets.layout import PAGE_MARGIN, row
from aum_app.window.background.downloads import Downloads
from aum_app.window.background.jobs import Jobs
from aum_app.window.desktop.clipboard import Clipboard
from aum_app.window.page import Links
from aum_app.window.write.composer import SavedComposer
from aum_core.services.drafting import PreviewOrigin
from aum_core.services.session import Session


class WritePage(SavedComposer):
    """The full-size composer, in the main window."""

    def __init__(
        self, session: Session, jobs: Jobs, links: Links, downloads: Downloads, clipboard: Clipboard
    ) -> None:
        super().__init__(session, jobs, links, downloads, clipboard, PreviewOrigin.WRITE_PAGE)
        layout = row(self.request, self._draft_over_preview(), gap=18, margin=PAGE_MARGIN)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)
