"""The menu bar."""

from collections.abc import Callable
from functools import partial
from operator import methodcaller
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QTextEdit

from aum_app.widgets.dialogs import Dialog
from aum_app.widgets.text import Label, LineEdit, TextEdit

if TYPE_CHECKING:
    from aum_app.window.shell.main_window import MainWindow
    from aum_app.window.shell.workspace import Workspace


class Menus(QMenuBar):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__()
        self._window = window
        self._while_open: list[QAction] = []
        self._fill_file(self.addMenu(self.tr("&File")))
        self._fill_edit(self.addMenu(self.tr("&Edit")))
        self._fill_view(self.addMenu(self.tr("&View")))
        self.addMenu(self.tr("&Help")).addAction(self.tr("&About AUM"), self._about)

    def show_open(self, unlocked: bool) -> None:
        for action in self._while_open:
            action.setEnabled(unlocked)

    def _fill_file(self, menu: QMenu) -> None:
        add, window = partial(self._command, menu), self._window
        add(self.tr("&New request"), "Ctrl+N", lambda workspace: workspace.new_request())
        add(self.tr("Quick &draft"), "Ctrl+Shift+N", lambda _: window.quick_draft())
        menu.addSeparator()
        add(self.tr("Learn from my &writing…"), "", lambda workspace: workspace.learn())
        add(self.tr("&Import a model…"), "", lambda workspace: workspace.transfer.import_model())
        add(self.tr("&Export my model…"), "", lambda workspace: workspace.transfer.export_model())
        menu.addSeparator()
        add(self.tr("&Lock"), "Ctrl+L", lambda _: window.lock())
        menu.addAction(self.tr("&Quit"), QKeySequence("Ctrl+Q"), window.close)

    def _fill_edit(self, menu: QMenu) -> None:
        keys = QKeySequence.StandardKey
        for text, key, method in (
            (self.tr("&Undo"), keys.Undo, "undo"),
            (self.tr("&Redo"), keys.Redo, "redo"),
            (self.tr("Cu&t"), keys.Cut, "cut"),
            (self.tr("&Copy"), keys.Copy, "copy"),
            (self.tr("&Paste"), keys.Paste, "paste"),
            (self.tr("Select &all"), keys.SelectAll, "selectAll"),
        ):
            menu.addAction(text, QKeySequence(key), partial(self._edit, method))

    def _fill_view(self, menu: QMenu) -> None:
        pages = (
            self.tr("&Write"),
            self.tr("&My model"),
            self.tr("&Disclosures"),
            self.tr("&Settings"),
        )
        for index, text in enumerate(pages):
            self._command(menu, text, f"Ctrl+{index + 1}", methodcaller("go", index))
        menu.addSeparator()
        self._window.appearance.fill(menu.addMenu(self.tr("&Appearance")))

    def _command(
        self, menu: QMenu, text: str, keys: str, run: Callable[["Workspace"], object]
    ) -> None:
        action = menu.addAction(text)
        action.setShortcut(QKeySequence(keys))
        action.triggered.connect(lambda: self._window.workspace and run(self._window.workspace))
        self._while_open.append(action)

    def _edit(self, method: str) -> None:
        """Not for the exact text of a preview, which is copied only through the gate."""
        widget = self._window.focusWidget()
        if isinstance(widget, LineEdit | TextEdit | QTextEdit):
            getattr(widget, method)()

    def _about(self) -> None:
        # Imported late, to keep it off the start-up path.
        from importlib import metadata

        about = self.tr(
            "An assistant that writes like you, without handing you over.\n\nNothing leaves "
            "unapproved. What you preview is what is sent and logged. Nothing stored is lost or "
            "left in the clear.\n\nBuilt on the Atomic User Model paper. MIT licence."
        )
        Dialog(self._window, f"AUM {metadata.version('aum')}", "", 400).present(Label(about))
