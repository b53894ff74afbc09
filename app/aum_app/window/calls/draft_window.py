"""Approving a draft for a text box in a browser or in Thunderbird."""

from functools import partial

from PySide6.QtCore import QTimer

from aum_app.bridge.protocol import Call
from aum_app.bridge.server import IncomingCall
from aum_app.phrases import one_line
from aum_app.widgets.controls import CheckBox, EnterButton
from aum_app.widgets.passing_notice import PassingNotice
from aum_app.window.calls.call_window import CallWindow
from aum_app.window.write.surroundings import Surroundings
from aum_core.domain.changes import Change
from aum_core.domain.disclosures import Disclosure, Outcome
from aum_core.domain.learning import Remark, RemarkKind
from aum_core.domain.origins import PreviewOrigin

_TYPING_PAUSE_MS = 400
_MOST_WARNINGS = 3


class DraftWindow(CallWindow):
    """A finished draft goes straight to the box. One that needs a look waits here for the user."""

    def __init__(self, around: Surroundings) -> None:
        super().__init__(around, PreviewOrigin.EXTENSION)
        self.setWindowTitle(self.tr("Approve a draft"))
        self.review = CheckBox(self.tr("Show me the draft here first"), self._set_review)
        self.insert = EnterButton(self.tr("Put it in the box"), self._hand_back, "primary")
        self._sender.finished.connect(self._drafted)
        self.draft.changed.connect(self._offer_insert)
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing.timeout.connect(self._keep_edit)
        self.draft.text.edited.connect(self._typing.start)
        self.draft.done_with.connect(self._keep_edit)
        self.warning = PassingNotice()
        self.destroyed.connect(self.warning.deleteLater)
        around.jobs.changed.connect(self._vault_changed)
        self._arrange(self.review, self.insert)
        self.refresh()

    def refresh(self) -> None:
        super().refresh()
        load = self._session.settings.load
        self._jobs.read(self, load, lambda settings: self.review.setChecked(settings.review_drafts))

    def flush(self) -> None:
        super().flush()
        self._keep_edit()

    def _name(self, call: Call) -> str:
        return f"{call.caller} ({call.site})" if call.site else call.caller

    def _start_preview(self, incoming: IncomingCall) -> None:
        self.preview.to.choose_preferred()
        self.presenter.use_writer()

    def _introduce(self, call: Call) -> None:
        self.title.setText(self.tr("{name} asks for a draft").format(name=call.caller))
        facts = (
            call.site and self.tr("For a box on {site}.").format(site=call.site),
            call.person and self.tr("To {person}.").format(person=one_line(call.person)),
            self.tr("The box gets the draft, and nothing else."),
        )
        self.who.setText(" ".join(filter(None, facts)))
        self._offer_insert()

    def _set_review(self, review: bool) -> None:
        self._jobs.write(self, partial(self._session.settings.change, review_drafts=review))

    def _drafted(self, entry: Disclosure) -> None:
        if self.draft.entry != entry or entry.outcome is Outcome.COPIED:
            return
        is_sound = entry.outcome is Outcome.COMPLETED and not entry.note
        if is_sound and not self.review.isChecked() and len(self.composition.draft.versions) == 1:
            check = partial(self._session.coaching.check, entry, entry.draft)
            self._jobs.read(self, check, partial(self._checked, entry))
        elif self.insert.isVisible():
            self.insert.setFocus()

    def _checked(self, entry: Disclosure, remarks: list[Remark]) -> None:
        """The page can read its box, so a draft that repeats a private field stays here."""
        if self.draft.entry != entry or any(each.kind is RemarkKind.PRIVATE for each in remarks):
            return
        warnings = [remark.text for remark in remarks if remark.kind.is_warning]
        if warnings and self.incoming and self.incoming.waiting:
            text = "\n".join(
                [self.tr("AUM, on the draft in your box:"), *warnings[:_MOST_WARNINGS]]
            )
            self.warning.warn(text, self.screen().availableGeometry())
        self._hand_back()

    def _hand_back(self) -> None:
        if self.incoming and self.incoming.waiting:
            self.incoming.answer(self.composition.draft.text)
            self.close()

    def _offer_insert(self) -> None:
        draft, waiting = self.composition.draft, bool(self.incoming and self.incoming.waiting)
        drafted = draft.entry is not None and bool(draft.text.strip())
        self.insert.setVisible(drafted and waiting)
        self.review.setVisible(not drafted)
        self.decline.setText(self.tr("Close") if drafted else self.tr("Decline"))

    def _call_ended(self) -> None:
        self.notice.tell(self.tr("The box has gone. Copy the draft from here."), "warning")
        self._offer_insert()
        super()._call_ended()

    def _keep_edit(self) -> None:
        if entry := self.draft.entry:
            keep = partial(
                self._session.saved_work.keep_edit, entry.id, self.composition.draft.text
            )
            self._jobs.write(self, keep)

    def _vault_changed(self, change: Change) -> None:
        if change & Change.ERASURE and (entry := self.draft.entry):
            self._typing.stop()
            self._jobs.read(self, partial(self._session.disclosures.get, entry.id), self._reread)

    def _reread(self, entry: Disclosure) -> None:
        """The draft on show must not keep words that were just erased from the vault."""
        if self.draft.entry is None or self.draft.entry.id != entry.id:
            return
        self.composition.draft.edit(entry.latest)
        self.draft.show_version()
        if entry.erased:
            self.close()
