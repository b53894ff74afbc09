"""The log, and what it adds up to."""

from PySide6.QtWidgets import QWidget

from aum_app.widgets.layout import PAGE_MARGIN, column
from aum_app.widgets.tabs import Tabs
from aum_app.widgets.text import Label
from aum_app.window.background.jobs import Jobs
from aum_app.window.disclosures.exposure_tab import ExposureTab
from aum_app.window.disclosures.log_tab import LogTab
from aum_app.window.model.transfer import Transfer
from aum_app.window.page import Links
from aum_core.services.session import Session


class DisclosuresPage(QWidget):
    """Two views of what was sent: request by request, and in total for each provider."""

    def __init__(self, session: Session, jobs: Jobs, links: Links, transfer: Transfer) -> None:
        super().__init__()
        self.log = LogTab(session.disclosures, jobs, links, transfer)
        self.exposure = ExposureTab(session, jobs, links)
        self.tabs = Tabs(
            self.tr("Disclosures"),
            {self.tr("Requests"): self.log, self.tr("What each writer knows"): self.exposure},
        )
        title = Label(self.tr("Disclosures"), "title")
        self.setLayout(column(title, self.tabs, gap=4, margin=PAGE_MARGIN))
        self.setFocusProxy(self.tabs)

    def show_requests_with(self, key: str, recipient: str) -> None:
        self.tabs.setCurrentWidget(self.log)
        self.log.filters.only(key, recipient)
