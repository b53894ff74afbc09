"""Approving the text that an assistant gets, in order to write as the user."""

from functools import partial

from aum_app.bridge.protocol import Call
from aum_app.bridge.server import IncomingCall
from aum_app.phrases import one_line
from aum_app.window.calls.call_window import CallWindow
from aum_app.window.write.surroundings import Surroundings
from aum_core.domain.destinations import Destination
from aum_core.domain.disclosures import Disclosure
from aum_core.domain.origins import PreviewOrigin


class VoiceWindow(CallWindow):
    """The request is the assistant's own, so it can be read here and not changed."""

    def __init__(self, around: Surroundings) -> None:
        super().__init__(around, PreviewOrigin.ASSISTANT)
        self.setWindowTitle(self.tr("Approve an assistant's request"))
        for box in (self.request.text, self.request.material):
            box.setReadOnly(True)
        self.preview.to.fix(None)
        self._sender.finished.connect(self._handed_over)
        self._arrange()
        self.refresh()

    def _start_preview(self, incoming: IncomingCall) -> None:
        self._sender.hand_over = incoming.hand_over
        self.preview.to.fix(None)
        self.presenter.use_writer()
        find = partial(self._session.assistants.called, incoming.call.caller)
        self._jobs.write(self, find, partial(self._use, incoming.call), self.notice.fail)

    def _introduce(self, call: Call) -> None:
        self.title.setText(self.tr("An assistant asks how you write"))
        facts = (
            self.tr("It calls itself “{name}”, which AUM cannot check.").format(name=call.caller),
            call.person and self.tr("It is writing to {name}.").format(name=one_line(call.person)),
        )
        self.who.setText(" ".join(filter(None, facts)))
        self.preview.exact.setChecked(True)

    def _use(self, call: Call, assistant: Destination) -> None:
        if self.incoming and self.incoming.call is call:
            self.preview.to.fix(assistant)
            self.presenter.use_writer()

    def _handed_over(self, entry: Disclosure) -> None:
        if not entry.note:
            self.close()

    def _share_room(self) -> None:
        """There is never a draft, so what the draft's place would say goes on top."""
        self.draft.hide()
        self._column.setStretchFactor(self.preview, 1)
        if trouble := self.draft.notice.text():
            self.notice.tell(trouble, "error")
