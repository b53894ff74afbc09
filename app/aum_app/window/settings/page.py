"""The Settings page."""

from PySide6.QtWidgets import QWidget

from aum_app.widgets.layout import PAGE_MARGIN, column
from aum_app.widgets.tabs import Tabs
from aum_app.widgets.text import Label
from aum_app.window.background.downloads import Downloads
from aum_app.window.background.jobs import Jobs
from aum_app.window.desktop.clipboard import Clipboard
from aum_app.window.page import Links
from aum_app.window.settings.drafting_tab import DraftingTab
from aum_app.window.settings.privacy_tab import PrivacyTab
from aum_app.window.settings.vault_tab import VaultTab
from aum_app.window.settings.writers_tab import WritersTab
from aum_core.services.session import Session


class SettingsPage(QWidget):
    """Holds the tabs. Each tab reads and saves its own settings."""

    def __init__(
        self, session: Session, jobs: Jobs, links: Links, downloads: Downloads, clipboard: Clipboard
    ) -> None:
        super().__init__()
        self.writers = WritersTab(session, downloads, jobs)
        self.drafting = DraftingTab(session, jobs)
        self.privacy = PrivacyTab(session, jobs)
        pages: dict[str, QWidget] = {
            self.tr("Writers"): self.writers,
            self.tr("Drafting"): self.drafting,
            self.tr("Privacy"): self.privacy,
        }
        if not session.is_example:
            pages[self.tr("Vault")] = self.vault = VaultTab(session, jobs, links, clipboard)
        self.tabs = Tabs(self.tr("Settings"), pages)
        title = Label(self.tr("Settings"), "title")
        self.setLayout(column(title, self.tabs, gap=4, margin=PAGE_MARGIN))
        self.setFocusProxy(self.tabs)

    def show_writers(self) -> None:
        self.tabs.setCurrentWidget(self.writers)
