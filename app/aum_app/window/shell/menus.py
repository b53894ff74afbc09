"""The menu bar."""

from collections.abc import Callable
from functools import partial
from operator import methodcaller
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QTextEdit

from aum_app.widgets.dialogs import Dialog
from aum_app.widgets.text import Label, LineEdit, TextEdit
from aum_app.window.desktop.appearance import Appearance

if TYPE_CHECKING:
    from aum_app.window.shell.workspace import Workspace


class Menus(QMenuBar):
    """Acts on the open workspace itself, and signals what only the window can do."""

    quick_draft_requested = Signal()
    lock_requested = Signal()
    quit_requested = Signal()
    diagnostics_requested = Signal()

    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self._workspace: Workspace | None = None
        self._while_open: list[QAction] = []
        self._fill_file(self.addMenu(self.tr("&File")))
        self._fill_edit(self.addMenu(self.tr("&Edit")))
        self._fill_view(self.addMenu(self.tr("&View")), appearance)
        self._fill_help(self.addMenu(self.tr("&Help")))

    def set_workspace(self, workspace: "Workspace | None") -> None:
        """With none, the vault is locked, and the entries that need it are disabled."""
        self._workspace = workspace
        for action in self._while_open:
            action.setEnabled(workspace is not None)

    def _fill_file(self, menu: QMenu) -> None:
        add = partial(self._command, menu)
        add(self.tr("&New request"), "Ctrl+N", lambda workspace: workspace.new_request())
        add(self.tr("Quick &draft"), "Ctrl+Shift+N", lambda _: self.quick_draft_requested.emit())
        menu.addSeparator()
        add(self.tr("Learn from my &writing…"), "", lambda workspace: workspace.learn())
        add(self.tr("&Import a model…"), "", lambda workspace: workspace.transfer.import_model())
        add(self.tr("&Export my model…"), "", lambda workspace: workspace.transfer.export_model())
        menu.addSeparator()
        add(self.tr("&Lock"), "Ctrl+L", lambda _: self.lock_requested.emit())
        menu.addAction(self.tr("&Quit"), QKeySequence("Ctrl+Q"), self.quit_requested.emit)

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

    def _fill_view(self, menu: QMenu, appearance: Appearance) -> None:
        pages = (
            self.tr("&Write"),
            self.tr("&Voices"),
            self.tr("&My model"),
            self.tr("&Disclosures"),
            self.tr("&Connections"),
            self.tr("&Settings"),
        )
        for index, text in enumerate(pages):
            self._command(menu, text, f"Ctrl+{index + 1}", methodcaller("go", index))
        menu.addSeparator()
        appearance.fill(menu.addMenu(self.tr("&Appearance")))

    def _fill_help(self, menu: QMenu) -> None:
        menu.addAction(self.tr("&Diagnostic log…"), self.diagnostics_requested.emit)
        menu.addAction(self.tr("&About AUM"), self._about)

    def _command(
        self, menu: QMenu, text: str, keys: str, run: Callable[["Workspace"], object]
    ) -> None:
        action = menu.addAction(text)
        action.setShortcut(QKeySequence(keys))
        action.triggered.connect(lambda: self._workspace and run(self._workspace))
        self._while_open.append(action)

    def _edit(self, method: str) -> None:
        """A preview's exact text is left out: only the gate may put a prompt on the clipboard."""
        widget = self.window().focusWidget()
        selectable = Qt.TextInteractionFlag.TextSelectableByMouse
        is_text = isinstance(widget, QTextEdit) and widget.textInteractionFlags() & selectable
        if is_text or isinstance(widget, LineEdit | TextEdit):
            getattr(widget, method)()

    def _about(self) -> None:
        # Imported late, to keep it off the start-up path.
        from importlib import metadata

        about = self.tr(
            "An assistant that writes like you, without handing you over.\n\nNothing leaves "
            "unapproved. What you preview is what is sent and logged. Nothing stored is lost or "
            "left in the clear.\n\nBuilt on the Atomic User Model paper. MIT licence."
        )
        Dialog(self.window(), f"AUM {metadata.version('aum')}", "", 400).present(Label(about))
