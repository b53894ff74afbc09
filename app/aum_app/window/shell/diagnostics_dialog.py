"""Help ▸ Diagnostic log."""

from pathlib import Path

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QWidget

from aum_app.widgets.dialogs import Dialog, pick_new_file
from aum_app.widgets.text import Label, TextEdit
from aum_app.window.background.jobs import Jobs
from aum_core import diagnostics


class DiagnosticsDialog(Dialog):
    """Shows the diagnostic log, and saves exactly what it shows. It needs no open vault."""

    def __init__(self, parent: QWidget, jobs: Jobs) -> None:
        super().__init__(parent, self.tr("Diagnostic log"), self.tr("Save a copy…"), 720)
        self._jobs = jobs
        self._log = TextEdit(self.tr("Diagnostic log"))
        self._log.setReadOnly(True)
        self._log.setProperty("role", "exact")
        self._log.setFixedHeight(320)
        self.cancel.setText(self.tr("Close"))
        about = self.tr(
            "Attach this to a bug report. It says when AUM ran and what went wrong. It holds "
            "nothing that you wrote, and no names, addresses or keys. AUM never sends it."
        )
        self.present(Label(about), self._log)
        self.working()
        jobs.read(self, diagnostics.report, self._show, self.failed)

    def submit(self) -> None:
        pick_new_file(self, self.tr("Save the diagnostic log"), "aum-diagnostics.txt", self._save)

    def _show(self, report: str) -> None:
        self._log.set_value(report)
        self._log.moveCursor(QTextCursor.MoveOperation.End)
        self.confirm.setEnabled(True)

    def _save(self, path: Path) -> None:
        shown = self._log.value()
        self.save(self._jobs.write, lambda: path.write_text(shown, "utf-8"))
