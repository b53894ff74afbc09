"""What will be sent. It only shows a Preview: no text is ever read back from it."""

from collections.abc import Iterator

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame

from aum_app import payload_phrases, phrases
from aum_app.widgets.body_view import BodyView
from aum_app.widgets.controls import Button, EnterButton, keys_in_words
from aum_app.widgets.layout import STRETCH, FittedScroll, column, panel, row
from aum_app.widgets.notice import Notice
from aum_app.widgets.text import Label, set_role, tooltip
from aum_app.window.write.details_view import DetailsView
from aum_app.window.write.item_list import ItemList
from aum_app.window.write.readiness import Readiness
from aum_app.window.write.writer_row import WriterRow
from aum_core.domain.destinations import Destination
from aum_core.domain.outbound import Novelty, Preview

SEND_KEYS = "Ctrl+Return"
_SLOW_MS = 1500
_LEAST_HEIGHT = 70


class PreviewPanel(QFrame):
    """The choice of writer, all that would go to it, and the button that approves that.

    It is as tall as it needs to be. A request that has gone before takes one sentence.
    """

    approved = Signal()
    adding = Signal()
    undone = Signal()
    shown = Signal()

    def __init__(self, readiness: Readiness) -> None:
        super().__init__()
        self.preview: Preview | None = None
        self._folded = False
        self.readiness = readiness
        self.to = WriterRow()
        self.address = Label("", "small")
        self.summary = Label("", "strong")
        self.remarks = Label("", "small")
        self.private = DetailsView()
        self.notes = Notice()
        self.waiting = Notice()
        self._slow = QTimer(self, singleShot=True, interval=_SLOW_MS)
        self._slow.timeout.connect(self._say_slow)
        self.items = ItemList()
        self.items.detail_chosen.connect(self.private.choose)
        self.body = BodyView()
        self.add = Button(self.tr("Add more"), self.adding.emit, "link")
        self.undo = Button(self.tr("Undo my changes"), self.undone.emit, "link")
        self.unfold = Button(self.tr("Show what goes"), self._unfold, "link")
        self.exact = Button(self.tr("Exact text"), self._fit, "chip")
        self.exact.setCheckable(True)
        self.send = EnterButton("", self.approved.emit, "primary")
        self.send.setToolTip(tooltip(keys_in_words(SEND_KEYS)))
        self._arrange()
        for keys in (SEND_KEYS, "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self, self.send.click).setAutoRepeat(False)
        self.allow_send(False)

    def allow_send(self, allowed: bool) -> None:
        self.send.setEnabled(allowed)

    def show_working(self, working: bool) -> None:
        """Say so if a preview is slow to come, as it is for a long text."""
        if not working:
            self._slow.stop()
            self.waiting.clear()
        elif not self._slow.isActive():
            self._slow.start()

    def show_nothing(self, error: BaseException | None) -> None:
        self.preview = None
        self._show_writer(self.to.writer, error)
        self.notes.clear()
        self.send.setText(self.tr("Send"))
        self._fit()

    def show_preview(self, preview: Preview, *, changed: bool, again: bool) -> None:
        """`again` is for a request that has been answered, and would disclose nothing more."""
        outbound, was_folded = preview.outbound, self._folded or self.preview is None
        self.preview, self._folded = preview, again and was_folded
        self._show_writer(outbound.destination, None)
        self.summary.setText(payload_phrases.what_goes(outbound))
        self.remarks.say(" ".join(self._remarks(preview)))
        self.private.show_preview(preview)
        download = self.tr("Download") if preview.protection_reduced else ""
        self.notes.tell("\n".join(preview.notes), "warning", download, self.readiness.fetch_finder)
        self.items.show_items(outbound, preview.passages)
        self._can_undo = changed
        self.send.setText(payload_phrases.approval(outbound, again=again))
        set_role(self.send, "" if again else "primary")
        self._fit()
        self.shown.emit()

    def fold(self) -> None:
        """Make room for the draft."""
        self._folded = True
        self.exact.setChecked(False)
        self._fit()

    def _unfold(self) -> None:
        self._folded = False
        self._fit()
        self.exact.setFocus()

    def _say_slow(self) -> None:
        self.waiting.tell(self.tr("Looking for private details. A long text takes a while."))

    def _show_writer(self, to: Destination | None, error: BaseException | None) -> None:
        self.readiness.assess(to, error, self.to.has_any)
        self.to.show_place(to)
        self.address.say(phrases.address(to) if to else "")

    def _remarks(self, preview: Preview) -> Iterator[str]:
        outbound = preview.outbound
        if outbound.task.simple:
            yield self.tr("A simple question has the same answer whoever asks.")
        elif not preview.model_size:
            yield self.tr("Your model is empty, so the draft will not sound like you.")
        elif new := [item.key for item in outbound.items if item.novelty is not Novelty.KNOWN]:
            parts = payload_phrases.about_you(new, outbound.addressee.audience)
            some = self.tr("New to it: {parts}.").format(parts=payload_phrases.listed(parts))
            yield some if len(new) < len(outbound.items) else self.tr("That is all new to it.")
        if preview.held_back:
            yield self.tr("Your sharing rules keep back some more that would fit.")

    def _fit(self) -> None:
        preview = self.preview
        unfolded = preview is not None and not self._folded
        exact = preview is not None and self.exact.isChecked()
        self._hint.setVisible(preview is None)
        self.summary.setVisible(preview is not None)
        self._explained.setVisible(unfolded)
        self._parts.setVisible(unfolded and not exact)
        self.body.setVisible(exact)
        self.body.show_body(preview.outbound.body if preview and exact else "")
        self.exact.setVisible(preview is not None)
        self.unfold.setVisible(preview is not None and self._folded and not exact)
        self.add.setVisible(unfolded and not exact and bool(preview and preview.alternatives))
        self.undo.setVisible(preview is not None and self._can_undo)
        self._contents.setStretchFactor(self._middle, int(not exact))

    def _arrange(self) -> None:
        self._can_undo = False
        self._hint = Label(
            self.tr("What would be sent appears here. Nothing leaves until you press the button."),
            "muted",
        )
        self._explained = panel(column(self.remarks, self.notes, gap=6))
        self._parts = panel(column(self.private, self.items, gap=6))
        lead = (self.address, self.readiness, self.waiting, self._hint, self.summary)
        words = column(*lead, self._explained, self._parts, STRETCH, gap=6, margin=(0, 0, 4, 0))
        self._middle = FittedScroll(words, _LEAST_HEIGHT)
        links = row(self.unfold, self.add, self.undo, STRETCH, self.exact, gap=2)
        parts = (self.to, self._middle, self.body, links, self.send)
        self._contents = column(*parts, gap=6, margin=12, grow=self.body)
        self.setProperty("role", "card")
        self.setLayout(self._contents)
        self._fit()
