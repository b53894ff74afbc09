"""Tabs with an accessible name."""

from collections.abc import Mapping

from PySide6.QtWidgets import QTabWidget, QWidget

TAB_MARGIN = (0, 12, 0, 0)


class Tabs(QTabWidget):
    """A tab widget that cannot be made without a name for screen readers."""

    def __init__(self, name: str, pages: Mapping[str, QWidget]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.tabBar().setAccessibleName(name)
        self.setUsesScrollButtons(False)
        for title, page in pages.items():
            self.addTab(page, title)
