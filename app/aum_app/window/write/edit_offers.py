"""What the user's edit of a draft leads to: a proposed rule, and a message for the library."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from aum_app.widgets.controls import Button
from aum_app.window.background.jobs import Jobs
from aum_app.window.write.draft_pane import DraftPane
from aum_core.domain.coaching import RuleProposal
from aum_core.domain.disclosures import Disclosure, Outcome
from aum_core.services.session import Session


class EditOffers(QObject):
    """Notes each edit, and makes its two offers under the draft. Either takes one press."""

    proposed = Signal()

    def __init__(self, pane: DraftPane, session: Session, jobs: Jobs) -> None:
        super().__init__(pane)
        self._pane = pane
        self._coaching = session.coaching
        self._messages = session.edited_messages
        self._jobs = jobs
        self._proposal: RuleProposal | None = None
        self._entry: Disclosure | None = None
        self._noted: tuple[int, str] | None = None
        self._answer: tuple[int, str] | None = None
        self._copied = ""
        self._kept: set[int] = set()
        self._no = Button(self.tr("No thanks"), self._decline, "link")
        pane.proposal.add(self._no)
        pane.changed.connect(self._draft_changed)
        pane.done_with.connect(self.note_edit)
        pane.copied.connect(self._offer_to_keep)

    @property
    def is_proposing(self) -> bool:
        return self._proposal is not None

    def note_edit(self) -> None:
        entry, text, pasted = self._pane.entry, self._pane.text.value(), self._pane.pasted
        if entry is None or self._noted == (entry.id, text):
            return
        # An edit that has been undone is noted too, so that it no longer counts.
        if text != entry.draft or (self._noted and self._noted[0] == entry.id):
            self._noted = (entry.id, text)
            note = partial(self._coaching.note_edit, entry, text, pasted)
            self._jobs.write(self, note, lambda _: self.propose(entry))

    def propose(self, entry: Disclosure) -> None:
        if entry == self._pane.entry:
            find = partial(self._coaching.proposal, entry)
            self._jobs.read(self, find, partial(self._show_proposal, entry))

    def _draft_changed(self) -> None:
        pane, entry = self._pane, self._pane.entry
        if entry != self._entry:
            self._entry, self._proposal = entry, None
            pane.proposal.clear()
            pane.keeping.clear()
        elif pane.text.value() != self._copied:
            pane.keeping.clear()
        if entry and entry.outcome is Outcome.COPIED and self._answer != (entry.id, pane.pasted):
            self._answer = (entry.id, pane.pasted)
            self._jobs.write(self, partial(self._messages.note_answer, entry, pane.pasted))

    def _show_proposal(self, entry: Disclosure, proposal: RuleProposal | None) -> None:
        if entry != self._pane.entry:
            return
        self._proposal = proposal
        if proposal is None:
            self._pane.proposal.clear()
            return
        lines = [proposal.evidence, self.tr("New rule: {rule}").format(rule=proposal.rule.text)]
        lines += [self.tr("It replaces: {rule}").format(rule=r.text) for r in proposal.replaces]
        self._no.show()
        self._pane.proposal.tell("\n".join(lines), "info", self.tr("Add rule"), self._accept)
        self._pane.question.clear()
        self.proposed.emit()

    def _accept(self) -> None:
        if proposal := self._take_proposal():
            added = self.tr("Added to your “{audience}” card: {rule}").format(
                audience=proposal.audience, rule=proposal.rule.text
            )
            accept = partial(self._coaching.accept, proposal)
            self._jobs.write(self, accept, lambda _: self._added(added), self._pane.proposal.fail)

    def _added(self, text: str) -> None:
        if self._pane.entry and not self._proposal:
            self._pane.proposal.tell(text)

    def _decline(self) -> None:
        if proposal := self._take_proposal():
            self._jobs.write(self, partial(self._coaching.decline, proposal))

    def _take_proposal(self) -> RuleProposal | None:
        proposal, self._proposal = self._proposal, None
        self._no.hide()
        self._pane.proposal.clear()
        return proposal

    def _offer_to_keep(self) -> None:
        entry, text, pasted = self._pane.entry, self._pane.text.value(), self._pane.pasted
        if entry is None or entry.id in self._kept:
            return
        self._copied = text

        def offer(can_keep: bool) -> None:
            if can_keep and (entry, text) == (self._pane.entry, self._pane.text.value()):
                self._pane.keeping.tell(
                    self.tr("Keep your version in your library, to learn from?"),
                    button=self.tr("Keep it"),
                    action=partial(self._keep, entry, text, pasted),
                )

        self._jobs.read(self, partial(self._messages.can_keep, entry, text, pasted=pasted), offer)

    def _keep(self, entry: Disclosure, text: str, pasted: str) -> None:
        notice = self._pane.keeping

        def kept(added: bool) -> None:
            self._kept.add(entry.id)
            if entry == self._pane.entry:
                earlier = self.tr("You have kept a version of this draft before.")
                notice.tell(self.tr("Kept in your library.") if added else earlier)

        notice.clear()
        keep = partial(self._messages.keep, entry, text, pasted=pasted)
        self._jobs.write(self, keep, kept, notice.fail)
