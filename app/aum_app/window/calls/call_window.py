"""What the two approval windows share: who asks, the request, its preview, and declining."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QDialog

from aum_app.bridge import focus
from aum_app.bridge.protocol import Call, Reason
from aum_app.bridge.server import IncomingCall
from aum_app.widgets.controls import Button, keys_in_words
from aum_app.widgets.layout import STRETCH, Part, column, row
from aum_app.widgets.notice import Notice
from aum_app.widgets.text import Label
from aum_app.window.calls.key_guard import QUIET_MS, KeyGuard
from aum_app.window.write.composer import Composer
from aum_app.window.write.preview_panel import SEND_KEYS
from aum_app.window.write.surroundings import Surroundings
from aum_core.domain.origins import Caller, PreviewOrigin
from aum_core.domain.tasks import Form


class CallWindow(Composer):
    """Shows one call at a time. It is built ahead and reused, and holds nothing while hidden."""

    keeps_ready = True
    freed = Signal()
    """It has become free for the next call, and may have closed."""
    closed = Signal()
    abandoned = Signal(object)

    def __init__(self, around: Surroundings, origin: PreviewOrigin) -> None:
        super().__init__(around, origin)
        self.incoming: IncomingCall | None = None
        self.title = Label("", "heading")
        self.title.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.who = Label("", "small")
        self.notice = Notice()
        self.decline = Button(self.tr("Decline"), self.close)
        self._guard = KeyGuard(self, self.title)
        self._guard.doubted.connect(self._show_doubt)
        self._guard.dropped_approval.connect(self._ask_again)
        self._guard.used.connect(self._renew)
        # A click, too, may have been meant for whatever this window has just covered.
        self._unread = False
        self._reading = QTimer(self, singleShot=True, interval=QUIET_MS)
        self._reading.timeout.connect(lambda: self._sender.pause(False))
        self.preview.shown.connect(self._preview_shown)
        self._sender.started.connect(self._send_started)
        self._sender.ended.connect(self._send_ended)
        self.escaped.connect(self.close)
        self.request.tools.hide()
        self.request.show_captions()
        self._nudges.withdraw()

    @property
    def is_free(self) -> bool:
        """A draft whose caller has gone gives way to the next call. Recent has it."""
        return not (self._sender.busy or (self.incoming and self.incoming.waiting))

    def take(self, incoming: IncomingCall, *, expected: bool) -> None:
        """`expected` is whether the user has just asked for this window."""
        if self.incoming:
            self._empty()
        # A send that was stopped by closing says so only afterwards.
        self.draft.notice.clear()
        self.draft.show_version()
        self.incoming, call = incoming, incoming.call
        incoming.ended.connect(self._call_ended)
        incoming.renew()
        form = Form.REPLY if call.material.strip() else Form.WRITE
        caller = Caller(self._name(call), call.person, call.has_signature)
        self.composition.request.set_caller(caller)
        self.request.show_request(form, call.request, call.material)
        self._start_preview(incoming)
        self._introduce(call)
        self._unread = True
        self._reading.stop()
        self._sender.pause(True)
        self._guard.start(expected=expected)
        focus.accept(call.activation_token)
        self.come_forward()
        (self.title if call.request.strip() else self.request.text).setFocus()

    def come_forward(self) -> None:
        self.showNormal()
        self.raise_()
        self.activateWindow()

    def come_forward_first(self) -> None:
        """The user expects the request that they just made, and must not take this for it."""
        self._guard.start(expected=False)
        self.notice.tell(self.tr("This is an earlier request. Your new one comes next."), "warning")
        self.come_forward()

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        self._empty()
        self.closed.emit()
        self._announce_free()

    def _name(self, call: Call) -> str:
        """Who asks, as the log will have it."""
        return call.caller

    def _start_preview(self, incoming: IncomingCall) -> None:
        raise NotImplementedError

    def _introduce(self, call: Call) -> None:
        """Say who asks, and for what."""
        raise NotImplementedError

    def _arrange(self, *footer: Part) -> None:
        words = column(self.title, self.who, gap=1)
        lower = self._draft_over_preview()
        parts = (words, self.notice, self.request, lower, row(self.decline, STRETCH, *footer))
        self.setLayout(column(*parts, margin=14, grow=lower))
        self.setMinimumWidth(540)
        self.resize(600, 680)
        self.ensurePolished()

    def _empty(self) -> None:
        incoming, self.incoming = self.incoming, None
        if incoming:
            incoming.ended.disconnect(self._call_ended)
            incoming.answer(Reason.REFUSED)
        self.flush()
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        self.presenter.start_over()
        # Unlike on the Write page, one caller's text must not be an Undo away from the next's.
        for box in (self.request.text, self.request.material):
            box.document().clearUndoRedoStacks()
        self.notice.clear()

    def _call_ended(self) -> None:
        if self._sender.busy or self.composition.draft.text:
            self._announce_free()
        else:
            self.abandoned.emit(self)
            self.close()

    def _preview_shown(self) -> None:
        if self._unread:
            self._unread = False
            self._reading.start()

    def _renew(self) -> None:
        if self.incoming:
            self.incoming.renew()

    def _send_started(self) -> None:
        self.notice.clear()
        if self.incoming:
            self.incoming.hold(True)

    def _send_ended(self) -> None:
        if self.incoming:
            self.incoming.hold(self.draft.entry is not None)
        self._announce_free()

    def _announce_free(self) -> None:
        """Not at once: closing, or the end of a send, has more to do to this window first."""
        QTimer.singleShot(0, self, self.freed.emit)

    def _show_doubt(self, doubting: bool) -> None:
        words = self.tr(
            "You may be typing for another window, so keys do nothing here. To go on, click here "
            "or press {keys}."
        )
        self.notice.tell(words.format(keys=keys_in_words(SEND_KEYS)) if doubting else "", "warning")

    def _ask_again(self) -> None:
        words = self.tr("Nothing was sent yet. Press {keys} again to approve what is below.")
        self.notice.tell(words.format(keys=keys_in_words(SEND_KEYS)))
