"""One log entry."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from aum_app import detail_phrases, payload_phrases, phrases
from aum_app.widgets.body_view import BodyView
from aum_app.widgets.controls import Button
from aum_app.widgets.layout import column, panel, row
from aum_app.widgets.reading import Line, Reading, Style
from aum_app.widgets.tabs import Tabs
from aum_app.widgets.text import Badge, Label, set_role
from aum_core.domain.cards import is_card_key
from aum_core.domain.disclosures import Disclosure
from aum_core.services import reference


class EntryView(QFrame):
    """What one request said and carried, in summary and as the exact text."""

    def __init__(self, erase: Callable[[Disclosure], object]) -> None:
        super().__init__()
        self._entry: Disclosure | None = None
        self._title = Label("", "heading")
        self.outcome = Badge()
        self.facts = Label("", "small")
        self.story = Reading(self.tr("The request, the draft and the items"))
        self.body = BodyView()
        self.erase = Button(
            self.tr("Delete text"), lambda: self._entry and erase(self._entry), "link"
        )
        tabs = Tabs(
            self.tr("View of the entry"),
            {
                self.tr("Summary"): panel(column(self.story, margin=(0, 6, 0, 0))),
                self.tr("Exact text"): panel(column(self.body, margin=(0, 8, 0, 0))),
            },
        )
        tabs.setCornerWidget(self.erase)
        heading = row(self._title, self.outcome, grow=self._title)
        self.setProperty("role", "card")
        self.setLayout(column(heading, self.facts, tabs, gap=4, margin=14, grow=tabs))

    def show_entry(self, entry: Disclosure) -> None:
        self._entry = entry
        self._title.setText(self.tr("Writer: {writer}").format(writer=entry.destination))
        self.outcome.setText(phrases.OUTCOMES[entry.outcome])
        set_role(self.outcome, "badge" if entry.outcome.succeeded else "warn-badge")
        place = self.tr("on this device") if entry.local else entry.recipient
        facts = (
            f"{phrases.moment(entry.time)} · {reference.tasks()[entry.task].label} · {place}",
            payload_phrases.origin(entry),
            payload_phrases.carried(entry),
            payload_phrases.times_sent(entry),
        )
        self.facts.setText("\n".join(filter(None, facts)))
        self.story.show_lines(self._story(entry))
        self.body.show_body(entry.body)
        self.erase.setEnabled(not entry.erased)

    def _story(self, entry: Disclosure) -> list[Line]:
        lines: list[Line] = []
        in_clear = map(detail_phrases.finding, entry.in_clear)
        # A local writer's turn only remembers them for the next one.
        hidden = [f"{d.text} → {d.placeholder}" for d in entry.hidden if not entry.local]
        for heading, text in (
            (self.tr("What happened"), entry.note),
            (self.tr("Request"), entry.request or self.tr("The text of this entry was deleted.")),
            (self.tr("Pasted text"), entry.material),
            (self.tr("Subject"), entry.subject),
            (self.tr("Draft"), entry.draft),
            (self.tr("Your version"), entry.edited),
            *payload_phrases.replies(entry.replies, entry.draft),
            (self.tr("Details that went in the clear"), "\n".join(in_clear)),
            (self.tr("Details that were hidden"), "\n".join(hidden)),
        ):
            if text:
                lines += [(Style.HEADING, heading), (Style.TEXT, text)]
        if entry.items:
            lines.append((Style.HEADING, self.tr("Items, as they read then")))
        for item in entry.items:
            once = self.tr(" (you allowed it this once)") if item.allowed_once else ""
            label = reference.label(item.key)
            if is_card_key(item.key) and entry.audience:
                label = self.tr("Your “{name}” voice").format(name=entry.audience)
            lines.append((Style.LABEL, label + once))
            if item.request:
                lines.append((Style.SMALL, self.tr("For: {request}").format(request=item.request)))
            if item.text:
                lines.append((Style.TEXT, item.text))
        return [*lines, (Style.HEADING, self.tr("Address")), (Style.TEXT, entry.address)]
