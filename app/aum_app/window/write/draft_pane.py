"""Where the draft arrives, with its earlier versions and the way to ask for another."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QWidget

from aum_app.widgets.changes import Changes
from aum_app.widgets.controls import Button, IconButton, ProgressBar
from aum_app.widgets.layout import STRETCH, column, panel, row
from aum_app.widgets.notice import Notice
from aum_app.widgets.text import Label, LineEdit, TextEdit
from aum_app.window.desktop.clipboard import Clipboard
from aum_app.window.write.remarks import Remarks
from aum_core.domain.disclosures import Disclosure, Outcome
from aum_core.domain.outbound import DraftUpdate, Finding, unmasked
from aum_core.domain.tasks import Form

COPY_KEYS = "Ctrl+Shift+C"
_GATHER_MS = 15


class DraftPane(QWidget):
    stopped = Signal()
    escaped = Signal()
    """Esc was pressed while there was nothing to stop."""
    changed = Signal()
    """Another version is showing, or the user has edited this one."""
    done_with = Signal()
    """The user has copied this version, or is about to leave it."""

    def __init__(self, clipboard: Clipboard) -> None:
        super().__init__()
        self._clipboard = clipboard
        self._versions: list[Disclosure] = []
        self._edited: dict[int, str] = {}
        self._masks: dict[int, Sequence[Finding]] = {}
        self._index = -1
        self._writing = self._replace_next = False
        self.text = TextEdit(self.tr("Draft"), self.tr("Your draft appears here. You can edit it."))
        self.changes = Changes(self.tr("What changed"))
        self.notice = Notice()
        self.remarks = Remarks(self.replace_text)
        self.question = Notice(closable=True)
        self.stop = Button(self.tr("Stop"), self.stopped.emit)
        self.copy = Button(self.tr("Copy"), self._copy, picture="copy")
        self.more = IconButton("more", self.tr("More for this draft"))
        self.compare = Button(self.tr("Changes"), self._update, "chip")
        self.compare.setCheckable(True)
        self.earlier = IconButton("left", self.tr("Earlier version"), partial(self._step, -1))
        self.later = IconButton("right", self.tr("Later version"), partial(self._step, 1))
        self.follow_up = LineEdit(self.tr("What should change?"), self.tr("Or say what to change"))
        self._position = Label("", "small", wrap=False)
        self._busy = ProgressBar(self.tr("The writer is working"))
        self._copied = QTimer(self, singleShot=True, interval=1500)
        self._copied.timeout.connect(lambda: self.copy.setText(self.tr("Copy")))
        # Each insertion lays the paragraph out again, so a burst of words goes in as one.
        self._unshown: list[str] = []
        self._gathering = QTimer(self, singleShot=True, interval=_GATHER_MS)
        self._gathering.timeout.connect(self._show_gathered)
        self._arrange()
        self.text.edited.connect(self._text_edited)
        QShortcut(QKeySequence(COPY_KEYS), self, self.copy.click)
        QShortcut(
            QKeySequence("Esc"),
            self,
            lambda: (self.stopped if self._writing else self.escaped).emit(),
        )
        self._update()

    @property
    def entry(self) -> Disclosure | None:
        """The log entry of the version that is showing."""
        return self._versions[self._index] if self._versions and not self._writing else None

    @property
    def versions(self) -> Sequence[Disclosure]:
        return self._versions

    def begin(self) -> None:
        """The earlier draft stays until the new one has something to put in its place."""
        self._leave()
        self._writing = self._replace_next = True
        self.copy.setText(self.tr("Copy"))
        self.notice.clear()
        self.question.clear()
        self._update()
        self.changed.emit()

    def extend(self, update: DraftUpdate) -> None:
        if not self._writing:
            return
        if self._replace_next or update.restart:
            self._unshown.clear()
            self.text.set_value("")
        self._replace_next = False
        self._unshown.append(update.text)
        if not self._gathering.isActive():
            self._gathering.start()

    def end(self, entry: Disclosure | None, masks: Sequence[Finding] = ()) -> None:
        """A copied prompt starts an empty version, for the website's answer to be pasted into."""
        self._show_gathered()
        if self._writing and entry and (entry.draft or entry.outcome is Outcome.COPIED):
            self._versions.append(entry)
            self._index = len(self._versions) - 1
            self._masks[entry.id] = masks
            self.compare.setChecked(entry.form is Form.REWRITE and bool(entry.draft))
            if entry.outcome.succeeded:
                self.follow_up.clear()
        self._writing = False
        self._show_version()

    def reopen(self, turns: list[Disclosure]) -> None:
        self._versions = [turn for turn in turns if not turn.erased]
        self._index = len(self._versions) - 1
        self._edited = {turn.id: turn.latest for turn in turns}
        self._show_version()

    def clear(self) -> None:
        """Whatever a writer still sends is dropped. The log has it."""
        self._leave()
        self._versions, self._edited, self._writing = [], {}, False
        self.text.set_value("")
        for line in (self.notice, self.question, self.follow_up):
            line.clear()
        self._show_version()

    def replace_text(self, text: str) -> None:
        """As an edit that can be undone."""
        cursor = QTextCursor(self.text.document())
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(text)

    def _show_gathered(self) -> None:
        if self._writing and self._unshown:
            self.text.append_text("".join(self._unshown))
        self._unshown.clear()

    def _leave(self) -> None:
        if entry := self.entry:
            self._edited[entry.id] = self.text.value()
            self.done_with.emit()

    def _step(self, by: int) -> None:
        self._leave()
        self._index += by
        self._show_version()

    def _show_version(self) -> None:
        if entry := self.entry:
            self.text.set_value(self._edited.get(entry.id, entry.draft))
        self._update()
        self.changed.emit()

    def _text_edited(self) -> None:
        masks = self._masks.get(self.entry.id) if self.entry else None
        if masks and (restored := unmasked(self.text.value(), masks)) != self.text.value():
            self.text.set_value(restored)
        self._update()
        self.changed.emit()

    def _before(self, entry: Disclosure) -> str:
        """The text that this version was made from, if there was one."""
        for version in self._versions:
            if version.id == entry.follows:
                return self._edited.get(version.id, version.draft)
        return entry.material if entry.form is Form.REWRITE else ""

    def _update(self) -> None:
        entry, count = self.entry, len(self._versions)
        before = self._before(entry) if entry else ""
        comparing = bool(before) and self.compare.isChecked()
        if comparing:
            self.changes.show_changes(before, self.text.value())
        self.changes.setVisible(comparing)
        self.text.setVisible(not comparing)
        self.text.setReadOnly(self._writing)
        self.compare.setVisible(bool(before))
        self.stop.setVisible(self._writing)
        self._busy.setVisible(self._writing)
        self.copy.setEnabled(not self._writing and not self.text.document().isEmpty())
        self.more.setVisible(entry is not None)
        self._refine.setVisible(entry is not None and not self.text.document().isEmpty())
        self._stepper.setVisible(entry is not None and count > 1)
        self._position.setText(self.tr("{n} of {total}").format(n=self._index + 1, total=count))
        self.earlier.setEnabled(self._index > 0)
        self.later.setEnabled(self._index < count - 1)

    def _copy(self) -> None:
        self._clipboard.copy(self.text.value())
        self.copy.setText(self.tr("Copied"))
        self._copied.start()
        self.done_with.emit()

    def _arrange(self) -> None:
        self._busy.setFixedWidth(70)
        self._busy.setRange(0, 0)
        self._stepper = panel(row(self.earlier, self._position, self.later, gap=0))
        wishes = {
            self.tr("Shorter"): self.tr("make it shorter"),
            self.tr("Warmer"): self.tr("make it warmer"),
        }
        chips = [
            Button(text, partial(self.follow_up.setText, wish), "chip")
            for text, wish in wishes.items()
        ]
        self._refine = panel(row(*chips, self.follow_up, gap=6))
        title = Label(self.tr("Draft"), "heading", wrap=False)
        tools = (self.compare, self.more, self.stop, self.copy)
        header = row(title, self._stepper, self._busy, STRETCH, *tools, gap=6)
        body = column(self.text, self.changes)
        parts = (header, self.notice, body, self.remarks, self._refine, self.question)
        self.setLayout(column(*parts, gap=6, grow=body))
