"""What an import found: the user's voices, who gets each, and a line of each."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from aum_app import phrases
from aum_app.phrases import counted, tr
from aum_app.widgets.controls import Action, Button
from aum_app.widgets.layout import STRETCH, column, panel, refill, row
from aum_app.widgets.text import Badge, Label
from aum_app.window.background.jobs import Jobs
from aum_app.window.learn.proposals import HabitsCard, Proposal, SuggestionCard
from aum_app.window.voices import wording
from aum_app.window.voices.card_dialog import CardDialog
from aum_app.window.voices.sorting_dialogs import MergeDialog, MoveDialog, RenameDialog
from aum_core.domain import limits
from aum_core.domain.audiences import Voice
from aum_core.domain.changes import Change
from aum_core.domain.learning import WritingStudy
from aum_core.domain.library import Kept
from aum_core.services.learning import LearningService
from aum_core.services.session import Session

_LINE_CHARS = 190


def kept_in_words(kept: Kept) -> Iterator[str]:
    """What an import did to the library."""
    limit = {"size": limits.MESSAGE_CHARS, "room": limits.LIBRARY_MESSAGES}
    for count, words in (
        (kept.added, tr("Kept {messages} in your library.")),
        (kept.known, tr("Left out {messages} as repeated or already known.")),
        (kept.too_long, tr("Left out {messages} of over {size:,} characters.")),
        (
            kept.too_old,
            tr("Your library holds the newest {room:,}, and had no room for {messages}."),
        ),
    ):
        if count:
            yield words.format(messages=counted(count, "message"), **limit)


class VoiceList(QWidget):
    """The voices that have messages. It follows the vault as the user corrects them."""

    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__()
        self.tiles: dict[str, QWidget] = {}
        self._session = session
        self._jobs = jobs
        self._shown: object = None
        self._heading = Label("", "heading")
        self._list = column(gap=8)
        lead = self.tr(
            "Each has a card of typical messages, with names and details replaced. A card goes "
            "to no writer until you accept it."
        )
        self.setLayout(column(self._heading, Label(lead, "muted"), 4, self._list, gap=2))
        jobs.changed.connect(self._vault_changed)
        self._load()

    def _vault_changed(self, change: Change) -> None:
        if change & (Change.AUDIENCES | Change.MODEL) and self.isVisible():
            self._load()

    def _load(self) -> None:
        session = self._session

        def line_of(voice: Voice) -> str:
            """The original, since the user would not know it by its invented names."""
            if not (voice.card and voice.card.messages):
                return ""
            original = session.cards.originals(voice.audience.name).get(voice.card.messages[0].id)
            return phrases.one_line(original.text, _LINE_CHARS) if original else ""

        def read() -> tuple[list[Voice], dict[str, str]]:
            voices = session.audiences.voices()
            return voices, {voice.audience.name: line_of(voice) for voice in voices}

        self._jobs.read(self, read, lambda loaded: self._loaded(*loaded))

    def _loaded(self, voices: list[Voice], lines: dict[str, str]) -> None:
        if (voices, lines) == self._shown:
            return
        self._shown = voices, lines
        focused = self.window().focusWidget() or self
        places = [n for n, tile in enumerate(self.tiles.values()) if tile.isAncestorOf(focused)]
        self.tiles = {
            voice.audience.name: self._tile(voice, voices, lines[voice.audience.name])
            for voice in voices
            if voice.messages
        }
        found = self.tr("You write in {voices}").format(voices=counted(len(self.tiles), "voice"))
        self._heading.setText(found)
        tiles = list(self.tiles.values())
        refill(self._list, tiles)
        if places and tiles:
            # The button that had the focus is gone, and the keyboard would lose its place.
            tiles[min(places[0], len(tiles) - 1)].setFocus()

    def _tile(self, voice: Voice, voices: Sequence[Voice], line: str) -> QFrame:
        name, session, jobs = voice.audience.name, self._session, self._jobs
        actions: dict[str, Action] = {
            self.tr("Rename…"): partial(RenameDialog, self, name, session, jobs)
        }
        if len(voices) > 1:
            actions[self.tr("Merge…")] = partial(MergeDialog, self, name, voices, session, jobs)
        if len(voices) > 1 and voice.people:
            move = partial(MoveDialog, self, voice.people, voices, session, jobs)
            actions[self.tr("Move a person…")] = move
        if voice.card:
            actions[self.tr("Open card…")] = partial(CardDialog, self, name, session, jobs)
        buttons = [Button(text, action, "link") for text, action in actions.items()]
        for button in buttons:
            button.setAccessibleDescription(wording.title(name))
        title = Label(phrases.one_line(name, 24), "strong", wrap=False)
        accepted = [Badge(self.tr("Accepted"))] if voice.card and voice.card.reviewed_at else []
        who = f"{wording.readers([p.known_as for p in voice.people], 4)} · "
        who += counted(voice.messages, "message")
        borrows = [Label(wording.borrowing(voice), "small")] if voice.borrows_from else []
        unfit = self.tr("None of its messages is fit for a card.")
        tile = panel(
            column(
                row(title, *accepted, STRETCH, *buttons, gap=6),
                Label(f"“{line}”") if line else Label(unfit, "muted"),
                Label(who, "small"),
                *borrows,
                gap=3,
                margin=(12, 7, 8, 10),
            ),
            "card",
        )
        tile.setFocusProxy(buttons[0])
        return tile


def proposals_from(
    study: WritingStudy, answers: Mapping[str, str], learning: LearningService, jobs: Jobs
) -> Iterator[Proposal]:
    """The fields and the habits. `answers` are what the fields say now."""
    yield from (SuggestionCard(s, answers[s.field], learning, jobs) for s in study.suggestions)
    yield HabitsCard(study.habits, learning, jobs)


class Notes(QWidget):
    """What “Accept all” stores besides the cards. It is folded unless it replaces an answer."""

    def __init__(
        self, study: WritingStudy, answers: Mapping[str, str], learning: LearningService, jobs: Jobs
    ) -> None:
        super().__init__()
        self._proposals = list(proposals_from(study, answers, learning, jobs))
        habits = self.tr("“Accept all” also keeps the counts that drafts are checked against.")
        both = self.tr(
            "“Accept all” also puts {answers} about your style in My model, and keeps the counts "
            "that drafts are checked against."
        ).format(answers=counted(len(study.suggestions), "answer"))
        words = both if study.suggestions else habits
        if replaced := sum(bool(answers[suggestion.field]) for suggestion in study.suggestions):
            replaces = self.tr("That replaces {answers} already there.")
            words += " " + replaces.format(answers=counted(replaced, "answer"))
        about = Label(words, "muted")
        self._toggle = Button("", lambda: self._fold(not self._body.isHidden()), "link")
        self._body = panel(column(*self._proposals, gap=8))
        self.setLayout(column(row(about, self._toggle, grow=about), self._body))
        self._fold(not replaced)

    def savers(self) -> list[Action]:
        """A function to store each proposal that the user has neither accepted nor left out."""
        return [proposal.saver() for proposal in self._proposals if not proposal.settled]

    def _fold(self, folded: bool) -> None:
        self._body.setVisible(not folded)
        self._toggle.setText(self.tr("Show them") if folded else self.tr("Hide them"))
