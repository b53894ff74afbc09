"""The message and the request on one side. On the other, what will be sent, then the draft."""

from aum_app.widgets.layout import PAGE_MARGIN, row
from aum_app.window.write.composer import Panes, SavedComposer
from aum_app.window.write.surroundings import Surroundings
from aum_core.services.drafting import PreviewOrigin


class WritePage(SavedComposer):
    """The full-size composer, in the main window."""

    def __init__(self, around: Surroundings, panes: Panes) -> None:
        super().__init__(around, PreviewOrigin.WRITE_PAGE, panes)
        layout = row(self.request, self._draft_over_preview(), gap=18, margin=PAGE_MARGIN)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)
