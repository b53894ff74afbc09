"""“Does it sound like me?”: approve three requests, then pick among their drafts blind."""

from functools import partial

from PySide6.QtWidgets import QWidget

from aum_app import detail_phrases, phrases
from aum_app.widgets.controls import Button, Chooser, ProgressBar
from aum_app.widgets.dialogs import Dialog
from aum_app.widgets.layout import STRETCH, Part, card, column, panel, refill, row, scrolling
from aum_app.widgets.rows import described
from aum_app.widgets.tabs import Tabs
from aum_app.widgets.text import ExactText, Label
from aum_app.window.background.jobs import Jobs
from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.outbound import Novelty, Preview
from aum_core.domain.settings import Mode
from aum_core.domain.text import reveal_invisible
from aum_core.domain.trials import BlindDraft, Round, TrialResults
from aum_core.domain.work import Cancellation
from aum_core.services.session import Session

_SHOWN_CHARS = 3000


class TrialDialog(Dialog):
    """Plays a round of the blind test, and shows which mode the user has picked most."""

    def __init__(self, parent: QWidget, session: Session, jobs: Jobs) -> None:
        super().__init__(parent, self.tr("Does it sound like me?"), "", 760)
        self._session, self._trials, self._jobs = session, session.trials, jobs
        self._running = Cancellation()
        self._modes = phrases.MODES
        self.writer = Chooser[str](
            self.tr("Writer"), on_choice=lambda _: self._prepare()
        ).shrinkable(16)
        self._step = column()
        scroll = scrolling(self._step)
        scroll.setFixedHeight(430)
        self._bar = ProgressBar(self.tr("The writer is working"))
        self.finished.connect(lambda: self._running.cancel())
        self.present(
            scroll, self._bar, beside=(Label(self.tr("Writer"), "muted", wrap=False), self.writer)
        )
        jobs.read(self, session.destinations.writers, self._show_writers, self.failed)

    def _show(self, *parts: Part, choosing: bool = False) -> None:
        self._bar.hide()
        self.writer.setEnabled(choosing)
        refill(self._step, [panel(column(*parts, margin=(0, 0, 4, 0)))])

    def _show_writers(self, destinations: list[Destination]) -> None:
        # Local writers come first: paper mode would send a provider fields that it has not had.
        usable = sorted(
            (to for to in destinations if to.kind is not Kind.CLIPBOARD),
            key=lambda to: not to.local,
        )
        self.writer.set_options((to.name, to.name) for to in usable)
        if usable:
            self._prepare()
        else:
            self.notice.tell(
                self.tr("The test needs a writer other than the clipboard."), "warning"
            )

    def _prepare(self) -> None:
        self._show(STRETCH, choosing=True)
        self.notice.clear()
        prepare = partial(self._trials.prepare, self.writer.value())
        self._jobs.preview(self, prepare, self._show_round, self.failed)

    def _show_round(self, played: Round) -> None:
        to = played.previews[Mode.VOICE].outbound.destination
        views = {
            self._modes[mode]: self._view(preview) for mode, preview in played.previews.items()
        }
        lead = self.tr(
            "AUM asks for the same made-up text in three ways, and you pick the one that sounds "
            "most like you without knowing which is which. These are the three requests."
        )
        where = Label(f"{phrases.place(to)}: {phrases.address(to)}", "small")
        words = self.tr("Send these 3 requests to {writer}").format(
            writer=phrases.one_line(to.name, 24)
        )
        self._show(
            Label(lead, "muted"),
            Label(played.situation.request, "strong"),
            Tabs(self.tr("The three requests"), views),
            row(
                where,
                Button(words, partial(self._run, played), "primary"),
                grow=where,
            ),
            choosing=True,
        )

    def _view(self, preview: Preview) -> QWidget:
        items = preview.outbound.items
        new = self.tr("{item} (first time)")
        names = [
            new.format(item=i.label) if i.novelty is Novelty.FIRST_TIME else i.label for i in items
        ]
        lines = [", ".join(names) or self.tr("Nothing about you."), *preview.notes]
        lines += [
            self.tr("Holds {what}.").format(what=detail_phrases.finding(f))
            for f in preview.findings
        ]
        body = ExactText(self.tr("Exact text"))
        body.show_text(preview.outbound.body)
        return panel(column(Label("\n".join(lines), "small"), body, margin=(0, 8, 0, 0), grow=body))

    def _run(self, played: Round) -> None:
        approve = self._session.drafting.approve
        approvals = {
            mode: approve(p.outbound, p.outbound.digest) for mode, p in played.previews.items()
        }
        stop = Button(self.tr("Stop"), lambda: self._running.cancel())
        self._show(row(Label(self.tr("Writing three drafts…"), "muted"), STRETCH, stop), STRETCH)
        self._running = self._jobs.start(
            self,
            partial(self._trials.run, approvals),
            partial(self._show_drafts, played),
            self._broke_off,
            lambda progress: self._bar.show_share(progress.done, progress.total),
        )

    def _broke_off(self, error: BaseException) -> None:
        self._prepare()
        self.notice.fail(error)

    def _show_drafts(self, played: Round, drafts: list[BlindDraft]) -> None:
        cards = []
        for draft in drafts:
            pick = Button(self.tr("This one"), partial(self._pick, played, draft))
            text = draft.text[:_SHOWN_CHARS] + "…" * (len(draft.text) > _SHOWN_CHARS)
            pick.setAccessibleDescription(text)
            cards.append(card(pick, Label(reveal_invisible(text)), STRETCH))
        side_by_side = row(*cards)
        for index in range(len(cards)):
            side_by_side.setStretch(index, 1)
        question = Label(self.tr("Which sounds most like you?"), "strong")
        self._show(question, Label(played.situation.request, "muted"), side_by_side, STRETCH)

    def _pick(self, played: Round, draft: BlindDraft) -> None:
        self._show(STRETCH)
        record = partial(self._trials.record, played, draft)
        self._jobs.write(self, record, partial(self._show_results, draft.mode), self.failed)

    def _show_results(self, picked: Mode, results: TrialResults) -> None:
        lines = []
        for mode, name in self._modes.items():
            low, high = results.interval(mode)
            line = self.tr(
                "{wins} of {rounds}. Its true share is probably {low:.0%} to {high:.0%}."
            )
            about = line.format(wins=results.wins[mode], rounds=results.rounds, low=low, high=high)
            lines.append(described(name, about))
        leader, adopt = results.leader, list[Part]()
        verdict = self.tr("By chance each would win a third. It is too early to tell them apart.")
        if leader:
            if results.beats_chance(leader):
                verdict = self.tr("“{mode}” wins more often than chance would explain.")
            use = self.tr("Use “{mode}” from now on").format(mode=self._modes[leader])
            adopt = [Button(use, partial(self._adopt, leader))]
        self._show(
            Label(self.tr("You picked “{mode}”.").format(mode=self._modes[picked]), "strong"),
            card(*lines),
            Label(verdict.format(mode=self._modes[leader or picked])),
            row(
                Button(self.tr("Clear the score"), self._start_again, "link"),
                STRETCH,
                *adopt,
                Button(self.tr("Next round"), self._prepare, "primary"),
            ),
            STRETCH,
        )

    def _adopt(self, mode: Mode) -> None:
        done = self.tr("Drafts now use “{mode}”.").format(mode=self._modes[mode])
        change = partial(self._session.settings.change, mode=mode)
        self._jobs.write(self, change, lambda _: self.notice.tell(done), self.failed)

    def _start_again(self) -> None:
        self._jobs.write(self, self._trials.start_again, lambda _: self._prepare(), self.failed)
