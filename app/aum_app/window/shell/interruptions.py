"""What the user was typing in a dialog when the vault locked, or in a call that ended."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from aum_app.phrases import one_line
from aum_app.widgets import dialogs
from aum_app.widgets.dialogs import Dialog
from aum_app.widgets.notice import Notice
from aum_app.widgets.reading import Reading, Style
from aum_app.widgets.typed_text import Box, put_back, text_in
from aum_app.window.background.jobs import Jobs
from aum_core.domain.changes import Change
from aum_core.domain.saved_work import InterruptedText
from aum_core.services.saved_work import SavedWorkService


class Interruptions(QObject):
    """Keeps such text in the vault, says so, and puts it back when its dialog next opens."""

    def __init__(self, workspace: QWidget, saved_work: SavedWorkService, jobs: Jobs) -> None:
        super().__init__(workspace)
        self.notice = Notice(closable=True)
        self._workspace, self._saved_work, self._jobs = workspace, saved_work, jobs
        self._kept: list[InterruptedText] = []
        self._put_back: dict[QWidget, InterruptedText] = {}
        dialogs.opened().connect(self._fill)
        jobs.changed.connect(self._vault_changed)
        self._load()

    def keep(self, window: QWidget, boxes: Sequence[Box]) -> None:
        """Call while the window is still open."""
        if earlier := self._put_back.pop(window, None):
            self._jobs.write(self, partial(self._saved_work.drop_interrupted, earlier))
        if texts := tuple((box.accessibleName(), text_in(box)) for box in boxes):
            kept = InterruptedText(window.windowTitle(), texts)
            self._jobs.write(
                self, partial(self._saved_work.keep_interrupted, kept), lambda _: self._load()
            )

    def stop(self) -> None:
        self._kept = []

    def _vault_changed(self, change: Change) -> None:
        if change & Change.ERASURE:
            self._load()

    def _load(self) -> None:
        self._jobs.read(self, self._saved_work.interrupted, self._show)

    def _show(self, kept: list[InterruptedText]) -> None:
        self._kept = kept
        if not kept:
            self.notice.clear()
            return
        words = self.tr("What you were typing in “{title}” is kept.")
        text = words.format(title=one_line(kept[-1].title, 50))
        self.notice.tell(text, "info", self.tr("Show it"), partial(self._open, kept[-1]))

    def _fill(self, dialog: Dialog) -> None:
        for kept in reversed(self._kept):
            if kept.title == dialog.windowTitle() and put_back(dialog, kept.boxes):
                self._put_back[dialog] = kept
                dialog.finished.connect(lambda _: self._finished(dialog))
                dialog.notice.tell(self.tr("This is what you had typed when AUM locked."))
                return

    def _finished(self, dialog: Dialog) -> None:
        if kept := self._put_back.pop(dialog, None):
            self._drop(kept)

    def _drop(self, kept: InterruptedText) -> None:
        drop = partial(self._saved_work.drop_interrupted, kept)
        self._jobs.write(self, drop, lambda _: self._load())

    def _open(self, kept: InterruptedText) -> None:
        dialog = Dialog(self._workspace, self.tr("What you were typing"), self.tr("Discard it"))
        dialog.confirm.setProperty("role", "danger")
        dialog.cancel.setText(self.tr("Keep it"))
        dialog.accepted.connect(partial(self._drop, kept))
        text = Reading(dialog.windowTitle())
        lines = [((Style.LABEL, name), (Style.TEXT, typed)) for name, typed in kept.boxes]
        text.show_lines([line for pair in lines for line in pair])
        about = self.tr(
            "Copy it from here. A dialog also gets its text back when you next open it."
        )
        dialog.notice.tell(about, "plain")
        dialog.present(text)
