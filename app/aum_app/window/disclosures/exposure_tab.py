"""What one provider could know about the user: on the atom, over time, and in words."""

from aum_app import phrases, total_phrases
from aum_app.phrases import counted
from aum_app.widgets.atom import Atom, Mark
from aum_app.widgets.controls import Button, Chooser
from aum_app.widgets.curve import Curve
from aum_app.widgets.layout import STRETCH, card, column, panel, row
from aum_app.widgets.notice import Notice
from aum_app.widgets.reading import Line, Reading, Style
from aum_app.widgets.tabs import TAB_MARGIN
from aum_app.widgets.text import Label
from aum_app.window.background.jobs import Jobs
from aum_app.window.page import Links, Page
from aum_app.window.settings.limits_dialog import LimitsDialog
from aum_core.domain.changes import Change
from aum_core.domain.destinations import Destination
from aum_core.domain.disclosures import BlindSpot, ExposedItem, Exposure
from aum_core.domain.profile import Profile, is_writing_key
from aum_core.services import reference
from aum_core.services.session import Session


class ExposureTab(Page):
    """A provider's total: its fields, words of the user's writing, and details in the clear."""

    shows = Change.LOG | Change.WRITERS | Change.MODEL | Change.ERASURE

    def __init__(self, session: Session, jobs: Jobs, links: Links) -> None:
        super().__init__(jobs)
        self._session = session
        self._links = links
        self._exposures: dict[str, Exposure] = {}
        self._destinations: dict[str, Destination] = {}
        self._blind_spots: dict[str, list[BlindSpot]] = {}
        self._filled: list[str] = []
        self._cards: dict[str, str] = {}
        self.writer = Chooser[str](self.tr("Writer"), on_choice=lambda _: self._show()).shrinkable()
        self.limits = Button(self.tr("Limits…"), self._edit_limits)
        meanings = {
            Mark.LIT: self.tr("Sent"),
            Mark.QUIET: self.tr("Never sent"),
            Mark.EMPTY: self.tr("Empty"),
        }
        self.atom = Atom(self.tr("Fields that it has been sent"), meanings, 252)
        self.curve = Curve(self.tr("Fields sent, over time"), len(reference.fields()))
        self.summary = Label("", "heading")
        self._shared = Label("", "small")
        self.caveat = Notice()
        self.story = Reading(self.tr("What this writer could know about you"))
        self._empty = Notice()
        left = panel(
            column(
                row(self.writer, self.limits, grow=self.writer),
                row(STRETCH, self.atom, STRETCH),
                self.atom.legend(),
                Label(self.tr("Fields sent, over time"), "strong"),
                self.curve,
                grow=self.curve,
            )
        )
        left.setFixedWidth(320)
        self._content = panel(
            row(left, card(self.summary, self._shared, self.caveat, self.story), gap=14)
        )
        self._filler = panel(column(self._empty, STRETCH))
        self.setLayout(column(self._content, self._filler, margin=TAB_MARGIN))
        self._content.hide()
        self.atom.chosen.connect(
            lambda key: links.requests_with.emit(
                key, self._exposures[self.writer.value()].recipient
            )
        )

    def refresh(self) -> None:
        session = self._session
        self._jobs.read(
            self,
            lambda: (
                exposures := session.disclosures.exposures(),
                {n: session.disclosures.blind_spots(e.recipient) for n, e in exposures.items()},
                session.destinations.all(),
                session.profile.load(),
            ),
            lambda loaded: self._loaded(*loaded),
        )

    def _loaded(
        self,
        exposures: dict[str, Exposure],
        blind_spots: dict[str, list[BlindSpot]],
        destinations: list[Destination],
        profile: Profile,
    ) -> None:
        self._exposures = exposures
        self._blind_spots = blind_spots
        self._destinations = {to.name: to for to in destinations}
        self._filled = [field.key for field in profile.filled]
        self._cards = {card.key: reference.label_of(card) for card in profile.cards}
        most_first = sorted(exposures, key=lambda name: -len(exposures[name].items))
        self.writer.set_options((name, name) for name in most_first)
        self._content.setVisible(bool(exposures))
        self._filler.setVisible(not exposures)
        text = self.tr("Once you have a writer, this shows all that it has ever been sent.")
        self._empty.tell(text, button=self.tr("Choose one"), action=self._links.writers.emit)
        if exposures:
            self._show()

    def _show(self) -> None:
        name = self.writer.value()
        exposure, to = self._exposures[name], self._destinations.get(name)
        self.atom.show_marks(
            dict.fromkeys(self._filled, Mark.QUIET) | dict.fromkeys(exposure.fields, Mark.LIT)
        )
        self.curve.show_points(exposure.curve, to.cap if to else None)
        self.limits.setEnabled(to is not None)
        self.summary.setText(self.tr("What {writer} could know about you").format(writer=name))
        text = total_phrases.total(exposure) + self.tr(", counting all that may have been sent.")
        twins = [n for n, e in self._exposures.items() if e.recipient == exposure.recipient]
        if len(twins) > 1:
            text += self.tr(" {writers} share this total.").format(writers=", ".join(twins))
        self._shared.setText(text + self.tr(" The log has your requests themselves."))
        self.caveat.tell(
            " ".join(map(total_phrases.blind_spot, self._blind_spots[name])), "warning"
        )
        self.story.show_lines(self._story(exposure))

    def _story(self, exposure: Exposure) -> list[Line]:
        groups: dict[str, list[ExposedItem]] = {t.label: [] for t in reference.tiers().values()}
        for item in exposure.items:
            sample = is_writing_key(item.key)
            group = (
                self.tr("Samples of my writing")
                if sample
                else reference.fields()[item.key].tier.label
            )
            groups.setdefault(group, []).append(item)
        lines: list[Line] = []
        if exposure.details:
            lines.append((Style.HEADING, self.tr("Details that went in the clear")))
            lines.append((Style.TEXT, "\n".join(total_phrases.details(exposure))))
        for group, items in groups.items():
            if items:
                lines.append((Style.HEADING, group))
            for item in items:
                lines.append((Style.LABEL, self._cards.get(item.key) or reference.label(item.key)))
                for wording in item.wordings:
                    when = self.tr("Sent {times}, first on {day}").format(
                        times=counted(wording.times, "time"), day=phrases.day(wording.first_sent)
                    )
                    text = wording.text or self.tr("(Your log no longer holds this wording.)")
                    lines += [(Style.TEXT, text), (Style.SMALL, when)]
        return lines or [(Style.TEXT, self.tr("It has been sent nothing about you."))]

    def _edit_limits(self) -> None:
        LimitsDialog(self, self.writer.value(), self._session, self._jobs)
