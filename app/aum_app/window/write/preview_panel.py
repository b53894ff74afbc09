"""What will be sent. It only shows a Preview: no text is ever read back from it."""

from collections.abc import Iterator

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame

from aum_app import phrases
from aum_app.phrases import counted
from aum_app.widgets.atom import Atom, Mark
from aum_app.widgets.controls import Button, Chooser, keys_in_words
from aum_app.widgets.layout import STRETCH, column, panel, row, scrolling
from aum_app.widgets.notice import Notice
from aum_app.widgets.tabs import Tabs
from aum_app.widgets.text import Badge, ExactText, Label, set_role, tooltip
from aum_app.window.write.details_view import DetailsView
from aum_app.window.write.item_list import ItemList
from aum_app.window.write.readiness import Readiness
from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.outbound import Novelty, Preview, Reason
from aum_core.domain.text import size_in_words

SEND_KEYS = "Ctrl+Return"
_SLOW_MS = 1500


class PreviewPanel(QFrame):
    """The choice of writer, all that would go to it, and the button that approves that."""

    approved = Signal()
    adding = Signal()
    undone = Signal()

    def __init__(self, readiness: Readiness, *, compact: bool) -> None:
        super().__init__()
        self._compact = compact
        self._preferred, self._gone = "", False
        self.readiness = readiness
        self.to = Chooser[Destination | None](self.tr("Send to"), [(None, "")]).shrinkable()
        self.place = Badge()
        self.address = Label("", "small")
        meanings = {Mark.LIT: self.tr("Goes now"), Mark.ALERT: self.tr("Goes for the first time")}
        self.atom = Atom(
            self.tr("Fields that will go"), meanings | {Mark.QUIET: self.tr("Stays")}, 104
        )
        self.summary = Label("", "strong")
        self.names = Label("", "gist")
        self.details = Label("", "small")
        self.expand = Button(self.tr("Show all"), self._fit, "link")
        self.expand.setCheckable(True)
        self.private = DetailsView()
        self.notes = Notice()
        self.waiting = Notice()
        self._slow = QTimer(self, singleShot=True, interval=_SLOW_MS)
        self._slow.timeout.connect(self._say_slow)
        self.items = ItemList()
        self.items.detail_chosen.connect(self.private.choose)
        self.body = ExactText(self.tr("Exact text"))
        self.add = Button(self.tr("Add an item"), self.adding.emit, "link")
        self.undo = Button(self.tr("Undo my changes"), self.undone.emit, "link")
        self.send = Button("", self.approved.emit, "primary")
        self.send.setToolTip(tooltip(keys_in_words(SEND_KEYS)))
        self._hint = Label("", "muted")
        self._arrange()
        for keys in (SEND_KEYS, "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self, self.send.click).setAutoRepeat(False)
        self.allow_send(False)

    @property
    def destination(self) -> Destination | None:
        return self.to.value()

    def show_destinations(self, destinations: list[Destination], preferred: str) -> None:
        """If the chosen writer has gone, no other takes its place unasked."""
        by_name = {to.name: to for to in destinations}
        if before := self.destination:
            renamed = by_name.get(preferred) if before.name == self._preferred else None
            chosen = by_name.get(before.name, renamed)
        else:
            chosen = None if self._gone else by_name.get(preferred, next(iter(destinations), None))
        self._preferred, self._gone = preferred, chosen is None and bool(destinations)
        options: list[tuple[Destination | None, str]] = [(to, to.name) for to in destinations]
        none = self.tr("Choose a writer") if destinations else self.tr("No writer yet")
        self.to.set_options(options if chosen else [(None, none), *options])
        self.to.choose(chosen)
        self.to.setEnabled(bool(destinations))

    def choose_destination(self, name: str) -> None:
        if (index := self.to.findText(name)) >= 0:
            self.to.setCurrentIndex(index)

    def allow_send(self, allowed: bool) -> None:
        self.send.setEnabled(allowed)

    def show_working(self, working: bool) -> None:
        """Say so if a preview is slow to come, as it is for a long text."""
        if not working:
            self._slow.stop()
            self.waiting.clear()
        elif not self._slow.isActive():
            self._slow.start()

    def _say_slow(self) -> None:
        self.waiting.tell(self.tr("Looking for private details. A long text takes a while."))

    def show_nothing(self, error: BaseException | None) -> None:
        self._show_destination(self.destination, error)
        self._fit(showing=False)
        self.private.hide()
        self.notes.clear()
        self.send.setText(self.tr("Send"))

    def show_preview(self, preview: Preview, changed: bool) -> None:
        outbound = preview.outbound
        to = outbound.destination
        self._show_destination(to, None)
        self._show_summary(preview)
        self.private.show_preview(preview)
        download = self.tr("Download") if preview.protection_reduced else ""
        self.notes.tell("\n".join(preview.notes), "warning", download, self.readiness.fetch_finder)
        self.items.show_items(outbound.items, preview.passages)
        self.body.show_text(outbound.body)
        self.add.setVisible(bool(preview.alternatives))
        self.undo.setVisible(changed)
        self._tabs.setTabText(
            1,
            self.tr("Exact text ({size})").format(size=size_in_words(len(outbound.body.encode()))),
        )
        self._fit(showing=True)
        what = (
            counted(len(outbound.items), "item") if outbound.items else self.tr("just the request")
        )
        words = (
            self.tr("Copy {what} to {to}")
            if to.kind is Kind.CLIPBOARD
            else self.tr("Send {what} to {to}")
        )
        self.send.setText(words.format(what=what, to=phrases.one_line(to.name, 24)))

    def _show_destination(self, to: Destination | None, error: BaseException | None) -> None:
        self.readiness.assess(to, error, self.to.isEnabled())
        self.place.setVisible(to is not None)
        self.address.say(phrases.address(to) if to else "")
        if to:
            self.place.setText(phrases.place(to))
            set_role(self.place, "badge" if to.local else "warn-badge")

    def _show_summary(self, preview: Preview) -> None:
        outbound, items = preview.outbound, preview.outbound.items
        new = [item for item in items if item.novelty is Novelty.FIRST_TIME]
        self.atom.show_marks(
            {other.source.key: Mark.QUIET for other in preview.alternatives}
            | {item.key: Mark.ALERT if item in new else Mark.LIT for item in items}
        )
        parts = [self.tr("Your request")]
        if outbound.material or any(entry.material for entry in outbound.earlier):
            parts.append(self.tr("the pasted text"))
        if outbound.earlier:
            parts.append(counted(len(outbound.earlier), "earlier draft"))
        last = counted(len(items), "item") if items else self.tr("nothing about you")
        self.summary.setText(
            self.tr("{first} and {last}").format(first=", ".join(parts), last=last)
        )
        samples = sum(item.is_sample and not item.is_card for item in items)
        names = [counted(samples, "sample")] if samples else []
        once = self.tr("{item} (private, allowed this once)")
        for item in items:
            if item.reason is Reason.ALLOWED_ONCE:
                names.append(once.format(item=item.label))
            elif item.is_card or not item.is_sample:
                names.append(item.label)
        self.names.say(" · ".join(names))
        self.details.say(" ".join(self._details(preview, len(new))))

    def _details(self, preview: Preview, new: int) -> Iterator[str]:
        outbound = preview.outbound
        if outbound.items:
            yield phrases.share_of_model(outbound.size, preview.model_size) + "."
            novel = self.tr("New to this writer: {n}.").format(n=new)
            yield novel if new else self.tr("This writer has had them all before.")
        elif outbound.task.simple:
            yield self.tr("A simple question has the same answer whoever asks.")
        elif not preview.model_size:
            yield self.tr("Your model is empty, so the draft will not sound like you.")
        if preview.held_back:
            held = counted(preview.held_back, "closer item")
            yield self.tr("Your rules held back {items}.").format(items=held)

    def _fit(self, showing: bool | None = None) -> None:
        """The compact form shows the summary, and the rest on request."""
        if showing is None:
            showing = self._hint.isHidden()
        self._hint.setVisible(not showing)
        self._gist.setVisible(showing)
        self._tabs.setVisible(showing and (self.expand.isChecked() or not self._compact))

    def _arrange(self) -> None:
        words = column(STRETCH, self.summary, self.names, self.details, STRETCH, gap=3)
        self._gist = panel(row(self.atom, words, self.expand, gap=10, grow=words))
        listed = column(self.items, STRETCH, margin=(0, 0, 4, 0))
        links = row(self.add, STRETCH, self.undo)
        views = {
            self.tr("Items"): panel(column(scrolling(listed), links, gap=2)),
            self.tr("Exact text"): panel(column(self.body, margin=(0, 8, 0, 0))),
        }
        self._tabs = Tabs(self.tr("View of what will be sent"), views)
        self._tabs.setMinimumHeight(260 if self._compact else 190)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._hint.setText(
            self.tr(
                "Say what you need, and the few things about you that would help appear here. "
                "Nothing leaves until you press the button below."
            )
        )
        heading = Label(self.tr("What will be sent"), "heading")
        to = row(Label(self.tr("To"), "muted", wrap=False), self.to, self.place, grow=self.to)
        notices = (self.readiness, self.waiting, self.notes, self.private)
        rest = column(self._hint, self._tabs)
        middle = column(*notices, self._gist, rest, gap=6, grow=rest)
        # The quick window scrolls as a whole.
        room = middle if self._compact else scrolling(middle)
        parts = (heading, to, self.address, room, self.send)
        self.setProperty("role", "card")
        self.setLayout(column(*parts, gap=6, margin=14, grow=room))
        for full_size_only in (heading, self.atom):
            full_size_only.setVisible(not self._compact)
        self.expand.setVisible(self._compact)
        self._fit(showing=False)
