"""Pass what the user does on to the composition, and show its preview."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QWidget

from aum_app.window.background.jobs import Jobs
from aum_app.window.write.item_dialogs import EditDialog, PickDialog
from aum_app.window.write.nudges import Nudges
from aum_app.window.write.preview_panel import PreviewPanel
from aum_app.window.write.request_pane import RequestPane
from aum_app.window.write.sender import Sender
from aum_core.domain.audiences import Audience
from aum_core.domain.destinations import Destination
from aum_core.domain.disclosures import Disclosure
from aum_core.domain.outbound import Alternative, Item, Reason
from aum_core.domain.passages import Fate, Mention
from aum_core.domain.people import Person
from aum_core.domain.profile import Profile
from aum_core.domain.settings import Settings
from aum_core.services.drafting import Composition, PendingPreview
from aum_core.services.session import Session

_TYPING_PAUSE_MS = 120


class WritePresenter(QObject):
    """Send works only while the preview on show is the composition's pending one."""

    def __init__(
        self,
        page: QWidget,
        session: Session,
        composition: Composition,
        jobs: Jobs,
        pane: RequestPane,
        panel: PreviewPanel,
        sender: Sender,
        nudges: Nudges,
    ) -> None:
        super().__init__(page)
        self._page = page
        self._session = session
        self._composition = composition
        self._request = request = composition.request
        self._jobs = jobs
        self._pane = pane
        self._panel = panel
        self._sender = sender
        self._shown: PendingPreview | None = None
        self._offered = ""
        """The follow-up whose preview is to take the focus when it arrives."""
        self._nudges = nudges
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._preview)
        pane.changed.connect(self._request_typed)
        pane.addressing.audience_chosen.connect(self._audience_chosen)
        pane.addressing.person_chosen.connect(lambda who: self._apply(request.set_person, who.key))
        pane.language.activated.connect(
            lambda: self._apply(request.set_language, pane.language.value())
        )
        pane.cleared.connect(self.start_over)
        panel.to.chosen.connect(self._writer_chosen)
        panel.approved.connect(self._send)
        panel.private.toggled.connect(self._toggle_detail)
        panel.private.always_let_go.connect(lambda mention: self._set_always(mention, True))
        panel.private.let_go.connect(lambda details: self._apply(request.let_go, *details))
        panel.private.hiding_wanted.connect(self._start_hiding)
        panel.private.whole_material_chosen.connect(
            partial(self._apply, request.send_whole_material)
        )
        panel.undone.connect(self.undo_choices)
        panel.adding.connect(partial(self._pick, None))
        panel.items.pin_toggled.connect(self._toggle_pin)
        panel.items.dropped.connect(lambda item: self._apply(request.drop, item.key))
        panel.items.swapping.connect(self._pick)
        panel.items.editing.connect(self._reword)
        sender.pane.follow_up.textChanged.connect(self._follow_up_typed)
        sender.pane.change_finished.connect(self._offer_change)
        sender.started.connect(panel.fold)
        sender.pane.changed.connect(self._preview_soon)
        sender.ended.connect(self._show_follow_up)
        sender.ready_changed.connect(self._enable_send)

    def reload(self) -> None:
        """Read the vault again, and make a new preview from it."""
        self._composition.withdraw_preview()
        self._enable_send()
        session = self._session
        self._jobs.read(
            self,
            lambda: (
                session.destinations.writers(),
                session.audiences.all(),
                session.people.all(),
                session.settings.load(),
                session.profile.load(),
            ),
            lambda loaded: self._loaded(*loaded),
        )

    def start_over(self) -> None:
        self._sender.stop()
        self._sender.pane.leave()
        self._composition.start_over()
        self._sender.pane.notice.clear()
        self._sender.pane.question.clear()
        self._pane.clear()
        self.show_composition()

    def reopen(self, turns: list[Disclosure]) -> None:
        self.start_over()
        self._composition.reopen(turns)
        self.show_composition()

    def show_composition(self) -> None:
        """Show a request and a draft that did not come from the user's typing."""
        request = self._request
        self._pane.show_request(request.form, request.text, request.material)
        self._pane.text.moveCursor(QTextCursor.MoveOperation.End)
        self._sender.pane.show_version()
        self._preview()

    def use_writer(self) -> None:
        self._apply(self._request.set_writer, self._panel.to.writer)

    def undo_choices(self) -> None:
        self._apply(self._request.undo_choices)

    def _loaded(
        self,
        writers: list[Destination],
        audiences: list[Audience],
        people: list[Person],
        settings: Settings,
        profile: Profile,
    ) -> None:
        self._pane.addressing.offer(audiences, people)
        self._panel.to.offer(writers, settings.destination)
        self._nudges.consider(profile, settings)
        self.use_writer()

    def _request_typed(self) -> None:
        pane = self._pane
        self._request.write(pane.text.value(), pane.form, pane.material.value(), pane.kind.value())
        self._show_follow_up()

    def _follow_up_typed(self, text: str) -> None:
        self._request.set_follow_up(text)
        self._preview_soon()

    def _offer_change(self) -> None:
        self._offered = self._request.follow_up.strip()
        self._preview()

    def _show_follow_up(self) -> None:
        """The composition drops a follow-up once it is answered, or the request changes."""
        box = self._sender.pane.follow_up
        if box.text() != self._request.follow_up:
            box.setText(self._request.follow_up)
        self._preview_soon()

    def _audience_chosen(self, audience: Audience) -> None:
        self._request.set_audience(audience.name)
        self._panel.to.choose(audience.destination)
        self.use_writer()

    def _writer_chosen(self) -> None:
        self.use_writer()
        if to := self._panel.to.writer:
            self._jobs.write(self, lambda: self._session.settings.change(destination=to.name))

    def _apply(self, change: Callable[..., None], *arguments: object) -> None:
        """Make a change that is no typing, so that its preview need not wait for a pause."""
        change(*arguments)
        self._preview()

    def _preview_soon(self) -> None:
        self._enable_send()
        self._pause.start()

    def _preview(self) -> None:
        self._pause.stop()
        if not self._pane.addressing.show_choice(self._request.audience, self._request.person):
            self._request.choose_nobody()
        self._enable_send()
        if self._sender.busy:
            return  # what is being sent stays on show
        if self._composition.brief is None:
            self._show_nothing(None)
        else:
            self._panel.show_working(True)
            self._jobs.preview(self, self._composition.preview, self._show, self._show_nothing)

    def _show(self, pending: PendingPreview | None) -> None:
        if pending is None or pending is not self._composition.pending:
            return
        self._panel.show_working(False)
        self._shown, preview = pending, pending.preview
        self._pane.show_route(preview.route)
        self._pane.language.show_language(self._request.language, preview.outbound.language)
        again = self._composition.repeats(preview.outbound)
        self._panel.show_preview(preview, changed=self._request.has_choices, again=again)
        self._pane.addressing.show_outbound(preview.outbound)
        self._nudges.show_for(preview.outbound)
        self._enable_send()

    def _show_nothing(self, error: BaseException | None) -> None:
        self._panel.show_working(False)
        self._shown = None
        self._pane.show_route(None)
        self._pane.language.show_language(self._request.language, "")
        self._pane.addressing.show_outbound(None)
        self._nudges.show_for(None)
        self._panel.show_nothing(error)
        self._enable_send()

    def _current(self) -> PendingPreview | None:
        """The preview on show, unless it is out of date."""
        return self._shown if self._shown is self._composition.pending else None

    def _enable_send(self) -> None:
        shown = self._current() if self._sender.ready else None
        self._panel.allow_send(shown is not None)
        if shown and self._offered:
            if shown.preview.outbound.request == self._offered:
                self._panel.send.setFocus()
            self._offered = ""

    def _send(self) -> None:
        if (shown := self._current()) and self._sender.ready:
            self._sender.send(shown)

    def _toggle_pin(self, item: Item) -> None:
        pinned = item.reason in (Reason.PINNED, Reason.ALLOWED_ONCE)
        self._apply(self._request.unpin if pinned else self._request.pin, item.key)

    def _toggle_detail(self, mention: Mention) -> None:
        if mention.fate is Fate.LET_GO_ALWAYS:
            self._set_always(mention, False)
        else:
            change = self._request.hide if mention.fate.in_clear else self._request.let_go
            self._apply(change, mention.detail)

    def _set_always(self, mention: Mention, let_go: bool) -> None:
        self._request.hide(mention.detail)
        self._enable_send()
        self._change_provider(self._session.destinations.set_let_go, mention.detail, let_go)

    def _start_hiding(self) -> None:
        self._change_provider(self._session.destinations.set_hiding, True)
        self._apply(self._request.hide_details, True)

    def _change_provider(self, change: Callable[..., None], *arguments: object) -> None:
        if self._shown:
            name = self._shown.preview.outbound.destination.name
            self._jobs.write(self, partial(change, name, *arguments), lambda _: self.reload())

    def _pick(self, outgoing: Item | None) -> None:
        if shown := self._current():
            PickDialog(self._page, shown.preview, outgoing, partial(self._swap, outgoing))

    def _swap(self, outgoing: Item | None, incoming: Alternative) -> None:
        if outgoing:
            self._request.drop(outgoing.key)
        self._apply(self._request.add, incoming)

    def _reword(self, item: Item) -> None:
        reword = partial(self._apply, self._request.reword, item.key)
        wording = self._request.wording_of(item.key)
        EditDialog(self._page, item, wording, self._session.profile, self._jobs, reword)
