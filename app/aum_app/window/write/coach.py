"""After a draft: the voice check, noticing edits, and at most one question."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from aum_app.widgets.dialogs import Dialog
from aum_app.window.background.jobs import Jobs
from aum_app.window.model.sample_dialog import SampleDialog
from aum_app.window.write.coach_dialogs import AnswerDialog, ContradictionDialog, KeepDialog
from aum_app.window.write.draft_pane import DraftPane
from aum_app.window.write.edit_offers import EditOffers
from aum_core.domain.changes import Change
from aum_core.domain.coaching import Question
from aum_core.domain.disclosures import Disclosure, Outcome
from aum_core.domain.learning import Contradiction, Remark
from aum_core.domain.tasks import Situation
from aum_core.services import reference
from aum_core.services.session import Session

_TYPING_PAUSE_MS = 250


class Coach(QObject):
    """Shows remarks under the draft as it is edited, and asks the question that would help most."""

    asked = Signal()

    def __init__(self, pane: DraftPane, session: Session, jobs: Jobs) -> None:
        super().__init__(pane)
        self._pane = pane
        self._coaching = session.coaching
        self._profile = session.profile
        self._jobs = jobs
        self._question: Question | None = None
        self._offers = EditOffers(pane, session, jobs)
        self._offers.proposed.connect(self.asked)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._check)
        pane.changed.connect(self._draft_changed)
        jobs.changed.connect(self._vault_changed)
        pane.question.closer.clicked.connect(self._dismiss)
        pane.more.offer({self.tr("Keep my edited version as a sample…"): self._keep})

    def ask(self, entry: Disclosure) -> None:
        if entry.outcome.succeeded:
            self._offers.propose(entry)
        if entry.outcome is Outcome.COMPLETED and self._pane.entry == entry:
            self._jobs.read(self, partial(self._coaching.question, entry), self._show_question)

    def note_edit(self) -> None:
        self._offers.note_edit()

    def _draft_changed(self) -> None:
        self._pane.remarks.outdate()
        if self._pane.entry:
            self._pause.start()
        else:
            self._pane.remarks.show_remarks(())

    def _vault_changed(self, change: Change) -> None:
        """A new rule, greeting or correction changes what is worth a remark."""
        if change & (Change.MODEL | Change.AUDIENCES | Change.LEARNING) and self._pane.entry:
            self._pause.start()

    def _check(self) -> None:
        if entry := self._pane.entry:
            text = self._pane.text.value()
            check = partial(self._coaching.check, entry, text)
            self._jobs.read(self, check, partial(self._show_remarks, entry, text))

    def _show_remarks(self, entry: Disclosure, text: str, remarks: list[Remark]) -> None:
        if (entry, text) == (self._pane.entry, self._pane.text.value()):
            self._pane.remarks.show_remarks(remarks)

    def _show_question(self, question: Question | None) -> None:
        self._question = question
        if question is None or self._offers.is_proposing:
            return
        if isinstance(question, Contradiction):
            text, action = question.evidence.rstrip(".") + ".", self.tr("Look")
        elif isinstance(question, Situation):
            kind = reference.tasks()[question.task].label.lower()
            text = self.tr("A sample of this kind ({kind}) would help next time.").format(kind=kind)
            action = self.tr("Write one")
        else:
            text, action = question.question, self.tr("Answer")
        self._pane.question.tell(text, button=action, action=partial(self._answer, question))
        self.asked.emit()

    def _answer(self, question: Question) -> None:
        pane, jobs = self._pane, self._jobs
        dialog: Dialog
        if isinstance(question, Contradiction):
            dialog = ContradictionDialog(pane, question, self._coaching, self._profile, jobs)
        elif isinstance(question, Situation):
            dialog = SampleDialog(pane, self._profile, jobs, question.task)
        else:
            dialog = AnswerDialog(pane, question, self._profile, jobs)
        dialog.accepted.connect(pane.question.clear)

    def _dismiss(self) -> None:
        if self._question:
            self._jobs.write(self, partial(self._coaching.dismiss, self._question))

    def _keep(self) -> None:
        if entry := self._pane.entry:
            pane = self._pane
            store = partial(self._coaching.keep_as_sample, entry, pasted=pane.pasted)
            KeepDialog(pane, entry, pane.text.value(), store, self._profile, self._jobs)
