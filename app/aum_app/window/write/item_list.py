"""The items of a payload, each in full, with why it was chosen and what can be done to it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import QTimer, Signal, SignalInstance
from PySide6.QtWidgets import QFrame, QWidget

from aum_app import payload_phrases, phrases, voice_phrases
from aum_app.widgets.controls import Button, IconButton
from aum_app.widgets.layout import STRETCH, column, row
from aum_app.widgets.marked_text import Look, MarkedText, Stretch
from aum_app.widgets.notice import Notice
from aum_app.widgets.text import Badge, Label
from aum_app.window.write.highlights import stretches_of
from aum_core.domain.cards import Card
from aum_core.domain.outbound import Item, Novelty, Outbound, Reason
from aum_core.domain.passages import Part, Passage
from aum_core.domain.settings import Settings
from aum_core.domain.text import reveal_invisible


class ItemList(QWidget):
    """A row for each item that is new to the provider, and one line that opens to the others.

    Its signals carry the `Item` that was acted on.
    """

    pin_toggled = Signal(object)
    editing = Signal(object)
    swapping = Signal(object)
    dropped = Signal(object)
    card_wanted = Signal(str)
    """The audience whose card the user wants to change."""
    detail_chosen = Signal(object)
    """The `Mention` of a private detail in an item."""

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[ItemRow] = []
        self._outbound: Outbound | None = None
        self._passages: Sequence[Passage] = ()
        self._opened = False
        self.known = Notice()
        self._layout = column(self.known, gap=0)
        self.setLayout(self._layout)
        # Building every row for the first preview would freeze the window in mid-sentence.
        self._pause = QTimer(self, singleShot=True, interval=5)
        self._pause.timeout.connect(self._build_ahead)
        self._pause.start()

    @property
    def rows(self) -> list["ItemRow"]:
        return [line for line in self._rows if not line.isHidden()]

    def show_items(self, outbound: Outbound, passages: Sequence[Passage]) -> None:
        self._outbound, self._passages = outbound, passages
        self._fill(outbound)

    def _toggle(self) -> None:
        self._opened = not self._opened
        if self._outbound:
            self._fill(self._outbound)

    def _fill(self, outbound: Outbound) -> None:
        """Rows are reused, which keeps typing smooth and the keyboard's focus in place."""
        new = [item for item in outbound.items if _stands_out(item)]
        known = [item for item in outbound.items if not _stands_out(item)]
        items = new + known if self._opened else new
        while len(self._rows) < len(items):
            self._add_row()
        for line, item in zip(self._rows, items, strict=False):
            line.show_item(item, [each for each in self._passages if each.key == item.key])
        for index, line in enumerate(self._rows):
            line.setVisible(index < len(items))
        if self._layout.indexOf(self.known) != len(new):
            self._layout.removeWidget(self.known)
            self._layout.insertWidget(len(new), self.known)
        parts = payload_phrases.about_you([i.key for i in known], outbound.addressee.audience)
        local = outbound.destination.local
        words = (
            self.tr("Used on this device: {parts}") if local else self.tr("Sent before: {parts}")
        )
        self.known.tell(
            words.format(parts=payload_phrases.listed(parts)) if known else "",
            "plain",
            self.tr("Fold") if self._opened else self.tr("Show"),
            self._toggle,
        )

    def _build_ahead(self) -> None:
        if len(self._rows) < Settings.k:
            self._add_row()
            self._pause.start()

    def _add_row(self) -> None:
        line = ItemRow(self)
        line.hide()
        self._rows.append(line)
        self._layout.addWidget(line)
        line.ensurePolished()


def _stands_out(item: Item) -> bool:
    return item.novelty is not Novelty.KNOWN or item.reason is Reason.ALLOWED_ONCE


class ItemRow(QFrame):
    """One item, as it will be worded, with its buttons."""

    item: Item

    def __init__(self, owner: ItemList) -> None:
        super().__init__()

        def button(picture: str, signal: SignalInstance) -> IconButton:
            return IconButton(picture, "", lambda: signal.emit(self.item))

        self.pin = button("pin", owner.pin_toggled)
        self.edit = IconButton("write", "", lambda: self._edit(owner))
        self.swap = button("swap", owner.swapping)
        self.drop = button("close", owner.dropped)
        self.pin.setCheckable(True)
        self.label = Label("", "strong", wrap=False)
        self.novelty = Badge(warn=True)
        self.overdue = Badge(warn=True)
        self.asked = Label("", "small")
        self.text = Label()
        self.marked = MarkedText("")
        self.marked.chosen.connect(owner.detail_chosen)
        self.why = Label("", "small")
        self.unfold = Button("", self._show_text, "link")
        self.unfold.setCheckable(True)
        self._passages: Sequence[Passage] = ()
        self._folded_for: tuple[str, Novelty] | None = None
        buttons = row(self.pin, self.edit, self.swap, self.drop, gap=0)
        self.setProperty("role", "ruled")
        self.setLayout(
            column(
                row(self.label, STRETCH, buttons, gap=4),
                row(self.unfold, STRETCH),
                self.asked,
                self.text,
                self.marked,
                row(
                    self.novelty, self.overdue, self.why, gap=6, margin=(0, 2, 0, 0), grow=self.why
                ),
                gap=1,
                margin=(0, 5, 0, 8),
            )
        )

    def show_item(self, item: Item, passages: Sequence[Passage]) -> None:
        self.item = item
        self.label.setText(item.label)
        self._passages = passages
        self.unfold.setVisible(item.is_card)
        if self._folded_for != (item.key, item.novelty):
            # A card is long, so one that this writer has had already takes one line.
            self._folded_for = (item.key, item.novelty)
            self.unfold.setChecked(item.novelty is not Novelty.KNOWN)
        self._show_text()
        self.swap.setVisible(not item.is_card)
        self.novelty.say(phrases.NOVELTY[item.novelty])
        self.overdue.say(phrases.overdue(item.source))
        edited = self.tr(". Reworded for this request") if item.edited else ""
        self.why.setText(phrases.REASONS[item.reason] + edited)
        self.pin.setChecked(item.reason in (Reason.PINNED, Reason.ALLOWED_ONCE))
        for button, words in (
            (self.pin, self.tr("Pin {item}")),
            (self.edit, self.tr("Edit {item}")),
            (self.swap, self.tr("Swap {item}")),
            (self.drop, self.tr("Drop {item}")),
        ):
            button.rename(words.format(item=item.label))

    def _show_text(self) -> None:
        item, passages = self.item, self._passages
        text = item.text
        if item.is_card:
            unfolded = self.unfold.isChecked()
            words = self.tr("Hide its {parts}") if unfolded else self.tr("Show its {parts}")
            self.unfold.setText(words.format(parts=voice_phrases.card(item)))
            text = voice_phrases.card_in_full(item) if unfolded else ""
        asked = self.tr("For: {request}").format(request=item.request) if item.request else ""
        has_details = any(passage.mentions for passage in passages)
        self.asked.say("" if has_details else reveal_invisible(asked))
        self.text.say("" if has_details else reveal_invisible(text))
        self.marked.setVisible(has_details)
        self.marked.setAccessibleName(self.tr("Private details in {item}").format(item=item.label))
        self.marked.show_stretches(list(self._stretches(passages)) if has_details else [])

    def _edit(self, owner: ItemList) -> None:
        if isinstance(self.item.source, Card):
            owner.card_wanted.emit(self.item.source.audience)
        else:
            owner.editing.emit(self.item)

    def _stretches(self, passages: Sequence[Passage]) -> Iterator[Stretch]:
        for passage in passages:
            if passage.part is Part.SAMPLE_REQUEST:
                yield Stretch(self.tr("For: "), Look.CAPTION)
                for stretch in stretches_of(passage):
                    plain = stretch.look is Look.PLAIN
                    yield replace(stretch, look=Look.CAPTION) if plain else stretch
                yield Stretch("\n")
            else:
                yield from stretches_of(passage)
