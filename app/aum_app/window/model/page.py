"""The atom as a map on the left; the fields of one tier, or the samples, on the right."""

from datetime import UTC, datetime

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut

from aum_app import phrases
from aum_app.widgets.atom import Atom, Mark
from aum_app.widgets.controls import Button
from aum_app.widgets.layout import PAGE_MARGIN, STRETCH, column, panel, row, scrolling
from aum_app.widgets.lists import Row, RowList
from aum_app.widgets.text import Label, SearchBox
from aum_app.window.background.jobs import Jobs
from aum_app.window.model.cards import Card, FieldCard, RuleChooser, SampleCard
from aum_app.window.model.sample_dialog import SampleDialog
from aum_app.window.model.transfer import Transfer
from aum_app.window.page import Links, Page
from aum_core.domain.changes import Change
from aum_core.domain.profile import Entry, Field, Profile, Sample, Sharing, is_sample_key, text_of
from aum_core.domain.tasks import TaskType
from aum_core.services import reference
from aum_core.services.profile import ProfileService

_SAMPLES, _DUE = "samples", "due"


class ModelPage(Page):
    """Where the user reads, searches and edits their fields and samples, and sets their rules."""

    shows = Change.MODEL

    def __init__(
        self, profile: ProfileService, jobs: Jobs, links: Links, transfer: Transfer
    ) -> None:
        super().__init__(jobs)
        self.cards: dict[str, Card] = {}
        self._service = profile
        self._links = links
        self._profile: Profile | None = None
        self._wanted = ""
        meanings = {
            Mark.LIT: self.tr("Answered"),
            Mark.ALERT: self.tr("Due a look"),
            Mark.EMPTY: self.tr("Empty"),
        }
        self.atom = Atom(self.tr("Map of your model"), meanings, 252)
        self.sections = RowList[str](self.tr("Sections"))
        self.search = SearchBox(self.tr("Search your model"))
        self._heading = Label("", "heading")
        self._about = Label("", "muted")
        self.tier_rule = RuleChooser(self.tr("Rule for the whole section"), self._set_tier_rule)
        self.tier_rule.set_options(
            [
                (Sharing.ANYWHERE, self.tr("Each has its own rule")),
                (Sharing.LOCAL, self.tr("All stay on this device")),
                (Sharing.NEVER, self.tr("None is ever sent")),
            ]
        )
        self._add = Button(self.tr("Add a sample"), self._add_sample, "primary")
        self._card_list = column(STRETCH, margin=(0, 0, 6, 0))
        self._scroll = scrolling(self._card_list)
        # One card at a time, so that a search that matches all 60 never freezes the window.
        self._builder = QTimer(self, singleShot=True, interval=0)
        self._builder.timeout.connect(self._show_cards)
        self._arrange(transfer)
        self.atom.chosen.connect(self.show_item)
        self.sections.moved.connect(self._change_section)
        self.search.textChanged.connect(self._show_section)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        self.setFocusProxy(self.search)

    def refresh(self) -> None:
        self._jobs.read(self, self._service.load, self._loaded)

    def flush(self) -> None:
        for card in self.cards.values():
            card.save()

    def show_item(self, key: str) -> None:
        self._wanted = key
        self.refresh()

    def _loaded(self, profile: Profile) -> None:
        self._profile = profile
        now = datetime.now(UTC)
        self.atom.show_marks(
            {field.key: Mark.ALERT if field.is_due(now) else Mark.LIT for field in profile.filled}
        )
        rows = [Row(_SAMPLES, self.tr("Samples of my writing"), aside=str(len(profile.samples)))]
        # From the outside in, since the outer rings matter most to a draft.
        *rings, cross_shell = reference.tiers()
        rows += [self._tier_row(profile, key) for key in (*reversed(rings), cross_shell)]
        due = sum(field.is_due(now) for field in profile.filled)
        if due or self.sections.value() == _DUE:
            rows.insert(0, Row(_DUE, self.tr("Due a look"), aside=str(due), warn=True))
        self.sections.set_rows(rows)
        if wanted := self._wanted:
            self.search.clear()
            self.sections.choose(
                _SAMPLES if is_sample_key(wanted) else reference.fields()[wanted].tier.key
            )
        self._show_section()

    def _tier_row(self, profile: Profile, key: str) -> Row[str]:
        fields = [field for field in profile.fields if field.spec.tier.key == key]
        count = self.tr("{n} of {total}").format(
            n=sum(bool(f.value) for f in fields), total=len(fields)
        )
        return Row(key, reference.tiers()[key].label, aside=count)

    def _change_section(self) -> None:
        self.search.clear()
        self._scroll.verticalScrollBar().setValue(0)
        self._show_section()

    def _show_section(self) -> None:
        if self._profile is None:
            return
        searching = bool(self.search.text().strip())
        tier = None if searching else reference.tiers().get(self.sections.value() or "")
        self.tier_rule.setVisible(tier is not None)
        self._add.setVisible(self.sections.value() == _SAMPLES and not searching)
        if tier:
            heading, about = tier.label, tier.about
            self.tier_rule.choose(self._profile.tier_sharing[tier.key])
        elif searching:
            heading = self.tr("Search results")
            about = self.tr("{n} found.").format(n=len(self._entries(self._profile)))
        elif self.sections.value() == _DUE:
            heading, about = self.tr("Due a look"), self.tr("All up to date.")
            if self._entries(self._profile):
                about = self.tr("People change. Confirm each answer, change it, or delete it.")
        else:
            heading = self.tr("Samples of my writing")
            about = self.tr(
                "A few lines in your own words do more for a draft than any description."
            )
        self._heading.setText(heading)
        self._about.setText(about)
        self._show_cards()

    def _entries(self, profile: Profile) -> list[Field | Sample]:
        if words := self.search.text().casefold().split():
            every: list[Field | Sample] = [*profile.fields, *profile.samples]
            return [entry for entry in every if all(word in _searched(entry) for word in words)]
        if self.sections.value() == _DUE:
            return [field for field in profile.filled if phrases.overdue(field)]
        if self.sections.value() == _SAMPLES:
            return list(profile.samples)
        return [field for field in profile.fields if field.spec.tier.key == self.sections.value()]

    def _show_cards(self) -> None:
        assert self._profile
        entries = {entry.key: entry for entry in self._entries(self._profile)}
        order = list(self._profile.rules)
        for key in [key for key in self.cards if key not in order]:
            self.cards.pop(key).discard()
        for key, card in self.cards.items():
            if key in entries:
                card.show_entry(entries[key])
            # The card being typed in stays, even if its new text no longer matches the search.
            card.setVisible(key in entries or (card.text.hasFocus() and not self._wanted))
        if unbuilt := next(
            (entry for key, entry in entries.items() if key not in self.cards), None
        ):
            self._build(unbuilt, order)
            self._builder.start()
        elif self._wanted:
            self._reveal(self.cards.get(self._wanted))
            self._wanted = ""

    def _build(self, entry: Field | Sample, order: list[str]) -> None:
        card: Card
        if isinstance(entry, Sample):
            card = SampleCard(entry, self._service, self._jobs, self._links)
        else:
            card = FieldCard(entry, self._service, self._jobs, self._links)
        place = sum(order.index(key) < order.index(entry.key) for key in self.cards)
        self._card_list.insertWidget(place, card)
        self.cards[entry.key] = card

    def _reveal(self, card: Card | None) -> None:
        if card:
            card.text.setFocus()
            # The cards have no positions until the layout has run.
            QTimer.singleShot(30, card, lambda: self._scroll.ensureWidgetVisible(card, 0, 80))

    def _set_tier_rule(self, sharing: Sharing) -> None:
        tier = reference.tiers()[self.sections.value() or ""]
        self._jobs.write(self, lambda: self._service.set_sharing(tier.subject, sharing))

    def _add_sample(self) -> None:
        SampleDialog(self, self._service, self._jobs, TaskType.COMMUNICATION)

    def _arrange(self, transfer: Transfer) -> None:
        files = row(
            Button(self.tr("Import…"), transfer.import_model),
            Button(self.tr("Export…"), transfer.export_model),
        )
        title = Label(self.tr("My model"), "title")
        learn = Button(self.tr("Learn from my writing…"), self._links.learn.emit)
        left = panel(
            column(
                title,
                self.atom,
                self.atom.legend(),
                self.sections,
                learn,
                files,
                gap=8,
                grow=self.sections,
            )
        )
        left.setFixedWidth(self.atom.width())
        words = column(self._heading, self._about, gap=0)
        header = row(words, self.tier_rule, self._add, margin=(0, 2, 0, 0), grow=words)
        right = column(self.search, header, self._scroll, grow=self._scroll)
        self.setLayout(row(left, right, gap=22, margin=PAGE_MARGIN, grow=right))


def _searched(entry: Entry) -> str:
    if isinstance(entry, Field):
        about = f"{entry.key} {entry.spec.label} {entry.spec.question}"
    else:
        about = f"sample {entry.request}"
    return f"{about} {text_of(entry)}".casefold()
