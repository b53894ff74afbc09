"""The request and the draft on one side, and what will be sent on the other."""

from aum_app.widgets.layout import PAGE_MARGIN, column, row
from aum_app.window.background.downloads import Downloads
from aum_app.window.background.jobs import Jobs
from aum_app.window.desktop.clipboard import Clipboard
from aum_app.window.page import Links
from aum_app.window.write.composer import Composer
from aum_core.services.drafting import PreviewOrigin
from aum_core.services.session import Session


class WritePage(Composer):
    """The full-size composer, in the main window."""

    def __init__(
        self, session: Session, jobs: Jobs, links: Links, downloads: Downloads, clipboard: Clipboard
    ) -> None:
        super().__init__(session, jobs, links, downloads, clipboard, PreviewOrigin.WRITE_PAGE)
        left = column(self.request, self.draft, gap=12, grow=self.draft)
        layout = row(left, self.preview, gap=18, margin=PAGE_MARGIN)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)
