"""The messages on a card, to read one at a time."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QWidget

from aum_app import phrases
from aum_app.widgets.controls import Button, CheckBox
from aum_app.widgets.layout import STRETCH, card, column, row
from aum_app.widgets.lists import Row, RowList
from aum_app.widgets.reading import Line, Reading, Style
from aum_app.widgets.tabs import TAB_MARGIN
from aum_app.window.voices import wording
from aum_core.domain.cards import Card
from aum_core.domain.library import Message

OnMessage = Callable[[int], object]


class CardMessages(QWidget):
    """Shows each message as a writer would get it, and its original only when asked."""

    def __init__(self, strike: OnMessage, swap: OnMessage) -> None:
        super().__init__()
        self._texts: dict[int, str] = {}
        self._originals: Mapping[int, Message] = {}
        self._awaited: int | None = None
        self.list = RowList[int](self.tr("Messages on the card"))
        self.list.setFixedWidth(290)
        self.list.moved.connect(self._show_chosen)
        self.text = Reading(self.tr("The message"))
        self._original = CheckBox(self.tr("Show the original"), lambda _: self._show_chosen())
        self._swap = Button(self.tr("Swap for another"), lambda: self._with_chosen(swap))
        self._strike = Button(self.tr("Strike out"), lambda: self._with_chosen(strike))
        page = card(self.text)
        right = column(page, row(self._original, STRETCH, self._swap, self._strike), grow=page)
        self.setLayout(row(self.list, right, gap=12, margin=TAB_MARGIN, grow=right))

    def show_card(self, shown: Card, originals: Mapping[int, Message]) -> None:
        place, chosen = self.list.currentRow(), self.list.value()
        self._texts = {message.id: message.text for message in shown.messages}
        self._originals = originals
        self.list.set_rows([Row(id, wording.gist(text)) for id, text in self._texts.items()])
        if self._awaited in self._texts:
            self.list.choose(self._awaited)
            self._awaited = None
        elif chosen is not None and chosen not in self._texts and self._texts:
            # It was struck out, and reading goes on from where it stood.
            self.list.choose(list(self._texts)[min(place, len(self._texts) - 1)])
        for control in (self._original, self._swap, self._strike):
            control.setEnabled(bool(self._texts))
        self._show_chosen()

    def go_to(self, message: int) -> None:
        """Choose this message, now or as soon as it is on the card."""
        if message in self._texts:
            self.list.choose(message)
            self._show_chosen()
        else:
            self._awaited = message

    def _with_chosen(self, act: OnMessage) -> None:
        if (chosen := self.list.value()) is not None:
            act(chosen)

    def _show_chosen(self) -> None:
        if (chosen := self.list.value()) is None:
            self.text.show_lines([(Style.SMALL, self.tr("This card has no messages."))])
            return
        lines: list[Line] = [
            (Style.HEADING, self.tr("As it would be sent")),
            (Style.TEXT, self._texts[chosen]),
        ]
        if self._original.isChecked() and (original := self._originals.get(chosen)):
            day = phrases.day(original.sent_at) if original.sent_at else ""
            lines += [
                (Style.HEADING, self.tr("As you wrote it")),
                (Style.SMALL, " · ".join(filter(None, [wording.readers(original.to), day]))),
                (Style.TEXT, original.text),
            ]
        self.text.show_lines(lines)
