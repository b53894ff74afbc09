"""A voice card: all that a writer is shown of how the user writes to one audience."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from aum_app import phrases
from aum_app.phrases import counted
from aum_app.widgets.controls import Action, Button, IconButton
from aum_app.widgets.dialogs import Dialog, ask
from aum_app.widgets.layout import STRETCH, column, panel, refill, row, scrolling
from aum_app.widgets.notice import Notice
from aum_app.widgets.tabs import TAB_MARGIN, Tabs
from aum_app.widgets.text import Label
from aum_app.window.background.jobs import Jobs
from aum_app.window.model.cards import RuleChooser
from aum_app.window.voices import wording
from aum_app.window.voices.card_messages import CardMessages
from aum_app.window.voices.work_bar import WorkBar
from aum_core.domain.audiences import Voice
from aum_core.domain.cards import Card, CardMessage, Rule
from aum_core.domain.changes import Change
from aum_core.domain.library import Message
from aum_core.domain.sharing import Sharing
from aum_core.services.session import Session


class CardDialog(Dialog):
    """Reviews a card and changes it. Each change is saved at once."""

    def __init__(self, parent: QWidget, audience: str, session: Session, jobs: Jobs) -> None:
        super().__init__(parent, wording.title(audience), self.tr("Accept this card"), 780)
        self._audience = audience
        self._session = session
        self._jobs = jobs
        self._card: Card | None = None
        self._about = Label("", "muted")
        self._caveat = Notice()
        self.messages = CardMessages(self._strike, self._swap)
        self._habits = column(gap=6)
        habits = scrolling(column(self._habits, STRETCH, margin=TAB_MARGIN))
        pages = {self.tr("Messages"): self.messages, self.tr("Habits and rules"): habits}
        self.tabs = Tabs(self.tr("The card"), pages)
        self.rule = RuleChooser(self.tr("Sharing rule"), self._set_sharing)
        self._refresh = Button(self.tr("Refresh"), self._ask_refresh)
        whole_card = panel(row(self.rule, self._refresh))
        self._bar = WorkBar(jobs, self.notice, self.tabs, whole_card, self.confirm)
        self.finished.connect(self._bar.stop)
        self.cancel.setText(self.tr("Close"))
        # The height is fixed for the whole body, so that a notice cannot push the buttons away.
        parts = (self._about, self._caveat, self.tabs, self.notice, self._bar)
        body = panel(column(*parts, gap=8, grow=self.tabs))
        body.setFixedHeight(470)
        self.present(body, beside=(whole_card,))
        self.confirm.hide()
        self.messages.list.setFocus()
        jobs.changed.connect(self._vault_changed)
        self._load()

    def submit(self) -> None:
        self.save(self._jobs.write, partial(self._session.cards.accept, self._audience))

    def _vault_changed(self, change: Change) -> None:
        if change & (Change.MODEL | Change.LIBRARY):
            self._load()

    def _load(self) -> None:
        session, audience = self._session, self._audience

        def read() -> tuple[Voice, Card, Mapping[int, Message]]:
            card = session.cards.get(audience)
            voice = next(v for v in session.audiences.voices() if v.audience.name == card.audience)
            return voice, card, session.cards.originals(audience)

        self._jobs.read(self, read, lambda loaded: self._loaded(*loaded), self.notice.fail)

    def _loaded(self, voice: Voice, card: Card, originals: Mapping[int, Message]) -> None:
        if not self._card or (card.habits, card.rules) != (self._card.habits, self._card.rules):
            refill(self._habits, self._habits_and_rules(card))
        self._card = card
        self.messages.show_card(card, originals)
        self.rule.choose(card.sharing)
        self.confirm.setVisible(voice.awaits_review)
        self._refresh.setVisible(bool(voice.messages))
        holds = self.tr(
            "{messages} ({words}), with stand-ins for the private details that AUM found."
        )
        sentences = [
            holds.format(
                messages=counted(len(card.messages), "message"),
                words=counted(len(card.text.split()), "word"),
            )
            if card.messages
            else "",
            self.tr("You accepted it on {day}.").format(day=phrases.day(card.reviewed_at))
            if card.reviewed_at
            else self.tr("It goes to no writer until you accept it."),
            wording.borrowing(voice),
        ]
        self._about.setText(" ".join(filter(None, sentences)))
        reduced = self.tr(
            "It was made without the model that finds names, so some may have been missed. Read "
            "each message, or download that model in Settings and refresh the card."
        )
        self._caveat.tell(reduced if card.protection_reduced else "", "warning")

    def _habits_and_rules(self, card: Card) -> list[QWidget]:
        no_habits = self.tr("There are too few messages to be sure of any.")
        no_rules = self.tr("None yet. Make the same change to two drafts, and AUM proposes one.")
        rules = Label(self.tr("Your rules"), "strong")
        rules.setContentsMargins(0, 10, 0, 0)
        return [
            Label(self.tr("Your habits, counted over all your messages in this voice"), "strong"),
            *([Label(habit.text) for habit in card.habits] or [Label(no_habits, "muted")]),
            rules,
            *([self._rule_row(rule) for rule in card.rules] or [Label(no_rules, "muted")]),
        ]

    def _rule_row(self, rule: Rule) -> QWidget:
        def remove() -> None:
            self.tabs.setFocus()
            self._write(partial(self._session.coaching.remove_rule, self._audience, rule))

        text = Label(rule.text)
        name = self.tr("Remove the rule “{rule}”").format(rule=rule.text)
        return panel(row(text, IconButton("delete", name, remove), margin=8, grow=text), "card")

    def _write(self, work: Action) -> None:
        self.notice.clear()
        self._jobs.write(self, work, failed=self.notice.fail)

    def _set_sharing(self, sharing: Sharing) -> None:
        if self._card:
            self._write(partial(self._session.profile.set_sharing, self._card.key, sharing))

    def _strike(self, message: int) -> None:
        self._write(partial(self._session.cards.strike, self._audience, message))

    def _swap(self, message: int) -> None:
        self._bar.run(
            self.tr("Looking for another message"),
            lambda *_: self._session.cards.swap(self._audience, message),
            self._swapped,
            stoppable=False,
        )

    def _swapped(self, other: CardMessage | None) -> None:
        if other:
            self.messages.go_to(other.id)
        else:
            self.notice.tell(self.tr("It is struck out. No other message is fit for its place."))

    def _ask_refresh(self) -> None:
        work = partial(self._session.cards.refresh, self._audience)
        refresh = partial(self._bar.run, self.tr("Making the card anew"), work)
        if not (self._card and self._card.reviewed_at):
            refresh()
            return
        text = self.tr(
            "AUM chooses its messages again from your library. The card stays accepted, so read "
            "the new ones: they go with your next request, and add to what a provider has had."
        )
        ask(self, self.tr("Refresh this card?"), text, self.tr("Refresh"), refresh, "primary")
