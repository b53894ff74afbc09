"""The Voices page."""

from PySide6.QtWidgets import QWidget

from aum_app.widgets.controls import Button
from aum_app.widgets.layout import PAGE_MARGIN, STRETCH, column, row
from aum_app.widgets.tabs import Tabs
from aum_app.widgets.text import Label
from aum_app.window.background.jobs import Jobs
from aum_app.window.page import Links
from aum_app.window.voices.library_tab import LibraryTab
from aum_app.window.voices.voices_tab import VoicesTab
from aum_core.domain.people import Person
from aum_core.services.session import Session


class VoicesPage(QWidget):
    """Holds the voices with their people, and the library that they were learned from."""

    def __init__(self, session: Session, jobs: Jobs, links: Links) -> None:
        super().__init__()
        self.voices = VoicesTab(session, jobs, links)
        self.library = LibraryTab(session, jobs, links)
        self.voices.pane.messages_wanted.connect(self._show_messages_to)
        pages = {self.tr("Voices and people"): self.voices, self.tr("Library"): self.library}
        self.tabs = Tabs(self.tr("Voices and library"), pages)
        # Tab goes through widgets in the order of their adoption, starting from the focus proxy.
        self.tabs.setParent(self)
        learn = Button(self.tr("Learn from my writing…"), links.learn.emit)
        header = row(Label(self.tr("Voices"), "title", wrap=False), STRETCH, learn)
        self.setLayout(column(header, self.tabs, gap=4, margin=PAGE_MARGIN))
        self.setFocusProxy(self.tabs)

    def show_card(self, wanted: str) -> None:
        """By its audience's name or its own key. With "", only the list of voices."""
        self.tabs.setCurrentWidget(self.voices)
        self.voices.show_card(wanted)

    def _show_messages_to(self, person: Person) -> None:
        self.library.show_messages_to(person)
        self.tabs.setCurrentWidget(self.library)
        self.library.setFocus()
