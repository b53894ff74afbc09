"""Where the draft arrives, with its earlier versions and the way to ask for another."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QSizePolicy, QWidget

from aum_app.widgets.changes import Changes
from aum_app.widgets.controls import Button, IconButton, ProgressBar
from aum_app.widgets.layout import STRETCH, column, panel, row
from aum_app.widgets.notice import Notice
from aum_app.widgets.text import Label, LineEdit
from aum_app.window.desktop.clipboard import Clipboard
from aum_app.window.write.draft_text import DraftText
from aum_app.window.write.remarks import Remarks
from aum_app.window.write.replies_dialog import RepliesDialog
from aum_core.domain.disclosures import Disclosure
from aum_core.domain.outbound import DraftUpdate
from aum_core.domain.replies import WriterReply
from aum_core.domain.tasks import Form
from aum_core.services.drafting import Draft

COPY_KEYS = "Ctrl+Shift+C"
_GATHER_MS = 15
_LEAST_HEIGHT = 130


class DraftPane(QWidget):
    """A view of a `Draft`, which it passes the user's edits on to."""

    stopped = Signal()
    change_finished = Signal()
    """The user has said what should change, and wants to see what that would send."""
    changed = Signal()
    """Another version is showing, or the user has edited this one."""
    done_with = Signal()
    """The user has copied this version, or is about to leave it."""
    copied = Signal()
    chosen = Signal(int)
    """The user wants the draft from this one of the writer's replies instead."""

    def __init__(self, draft: Draft, clipboard: Clipboard) -> None:
        super().__init__()
        self._clipboard = clipboard
        self._draft = draft
        self._replace_next = False
        self._without_draft: tuple[WriterReply, ...] = ()
        self.text = DraftText(
            self.tr("Draft"), self.tr("Your draft appears here. You can edit it.")
        )
        self.changes = Changes(self.tr("What changed"))
        self.notice = Notice()
        self.strays = Notice()
        self.subject = Notice()
        self.whole = Button("", self._show_replies, "link")
        self.remarks = Remarks(self.text, self.replace_text)
        self.proposal = Notice()
        self.keeping = Notice(closable=True)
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
        self.follow_up.returnPressed.connect(self.change_finished)
        self._update()

    @property
    def entry(self) -> Disclosure | None:
        """The log entry of the version that is showing."""
        return self._draft.entry

    @property
    def pasted(self) -> str:
        """A website's answer as it was pasted into the version that is showing."""
        return self._draft.pasted

    @property
    def has_anything(self) -> bool:
        """A draft, a writer at work, a place for a website's answer, or an error."""
        draft = self._draft
        return bool(draft.text or draft.writing or draft.entry or self.notice.text())

    def leave(self) -> None:
        """Call before the draft moves on from the version that is showing."""
        if self.entry:
            self.done_with.emit()

    def begin(self) -> None:
        """The earlier draft stays until the new one has something to put in its place."""
        self._replace_next, self._without_draft = True, ()
        self.copy.setText(self.tr("Copy"))
        self.notice.clear()
        self.question.clear()
        self._update()
        self.changed.emit()

    def extend(self, update: DraftUpdate) -> None:
        if not self._draft.writing:
            return
        if update.trying:
            self.notice.tell(self.tr("Trying for a better draft. Stop keeps the best so far."))
            return
        if self._replace_next or update.restart:
            self._unshown.clear()
            self.text.set_value("")
        self._replace_next = False
        self._unshown.append(update.text)
        if not self._gathering.isActive():
            self._gathering.start()

    def end(self, entry: Disclosure | None) -> None:
        """A rewrite that has just arrived is shown as its changes."""
        self._unshown.clear()
        if entry and entry == self.entry:
            self.compare.setChecked(entry.form is Form.REWRITE and bool(entry.draft))
        self.show_version(entry.replies if entry and not entry.draft else ())

    def show_version(self, without_draft: tuple[WriterReply, ...] = ()) -> None:
        self._without_draft = without_draft
        self.text.set_value(self._draft.text)
        self._update()
        self.changed.emit()

    def replace_text(self, text: str) -> None:
        """As an edit that can be undone."""
        cursor = QTextCursor(self.text.document())
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(text)

    def _show_gathered(self) -> None:
        if self._draft.writing and self._unshown:
            self.text.append_text("".join(self._unshown))
        self._unshown.clear()

    def _replies(self) -> tuple[WriterReply, ...]:
        """A reply that held no message makes no version, and can still be read."""
        return self._without_draft or self._draft.replies

    def _show_replies(self) -> None:
        entry = None if self._without_draft else self.entry
        unedited = entry and entry.draft == self._draft.text
        choose = self.chosen.emit if unedited else None
        RepliesDialog(self, self._replies(), entry.draft if entry else "", choose)

    def _ask_for(self, change: str) -> None:
        self.follow_up.setText(change)
        self.change_finished.emit()

    def _step(self, by: int) -> None:
        self.leave()
        self._draft.step(by)
        self.show_version()

    def _text_edited(self) -> None:
        if self.text.is_being_replaced:
            # A website's second answer, pasted over its first, is no edit of the user's.
            self._draft.edit("")
        self._draft.edit(self.text.value())
        self.show_version()

    def _update(self) -> None:
        draft = self._draft
        entry, count, before, writing = (
            draft.entry,
            len(draft.versions),
            draft.made_from,
            draft.writing,
        )
        comparing = bool(before) and self.compare.isChecked()
        if comparing:
            self.changes.show_changes(before, draft.text)
        self.changes.setVisible(comparing)
        self.text.setVisible(not comparing)
        self.text.setReadOnly(writing)
        self.compare.setVisible(bool(before))
        self.strays.tell(draft.warning, "warning")
        subject = draft.subject and self.tr("Subject: {subject}").format(subject=draft.subject)
        copy_subject = partial(self._clipboard.copy, draft.subject)
        self.subject.tell(subject, "plain", self.tr("Copy subject"), copy_subject)
        replies = len(self._replies())
        several = self.tr("Best of {n}").format(n=replies)
        self.whole.setText(several if replies > 1 else self.tr("Whole reply"))
        self.whole.setVisible(bool(replies))
        self.stop.setVisible(writing)
        self._busy.setVisible(writing)
        self.copy.setEnabled(not writing and not self.text.document().isEmpty())
        self.more.setVisible(entry is not None)
        self._refine.setVisible(entry is not None and not self.text.document().isEmpty())
        self._stepper.setVisible(entry is not None and count > 1)
        self._position.setText(self.tr("{n} of {total}").format(n=draft.position + 1, total=count))
        self.earlier.setEnabled(draft.position > 0)
        self.later.setEnabled(draft.position < count - 1)

    def _copy(self) -> None:
        self._clipboard.copy(self.text.value())
        self.copy.setText(self.tr("Copied"))
        self._copied.start()
        self.done_with.emit()
        self.copied.emit()

    def _arrange(self) -> None:
        for box in (self.text, self.changes):
            box.setMinimumHeight(_LEAST_HEIGHT)
            box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._busy.setFixedWidth(70)
        self._busy.setRange(0, 0)
        self._stepper = panel(row(self.earlier, self._position, self.later, gap=0))
        follow_ups = {
            self.tr("Shorter"): self.tr("make it shorter"),
            self.tr("Warmer"): self.tr("make it warmer"),
        }
        chips = [
            Button(text, partial(self._ask_for, follow_up), "chip")
            for text, follow_up in follow_ups.items()
        ]
        self._refine = panel(row(*chips, self.follow_up, gap=6))
        title = Label(self.tr("Draft"), "heading", wrap=False)
        tools = (self.whole, self.compare, self.more, self.stop, self.copy)
        header = row(title, self._stepper, self._busy, STRETCH, *tools, gap=6)
        body = column(self.text, self.changes)
        parts = (header, self.notice, self.subject, body, self.strays, self.remarks, self._refine)
        offers = (self.proposal, self.keeping, self.question)
        self.setLayout(column(*parts, *offers, gap=6, grow=body))
