"""Keeps the preview in step with the request. Send works only while the two agree."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from aum_app.window.background.jobs import Jobs
from aum_app.window.model.sample_dialog import SampleDialog
from aum_app.window.write.item_dialogs import EditDialog, PickDialog
from aum_app.window.write.preview_panel import PreviewPanel
from aum_app.window.write.request_pane import RequestPane
from aum_app.window.write.sender import Sender
from aum_core.domain.destinations import Destination
from aum_core.domain.outbound import Alternative, Block, Brief, Item, Preview, Reason
from aum_core.domain.profile import Profile
from aum_core.domain.settings import Mode, Settings
from aum_core.domain.tasks import TaskType
from aum_core.services import reference
from aum_core.services.session import Session

_TYPING_PAUSE_MS = 120
_UNCHANGED = Brief("", "")


class WritePresenter(QObject):
    def __init__(
        self,
        page: QWidget,
        session: Session,
        jobs: Jobs,
        request: RequestPane,
        panel: PreviewPanel,
        sender: Sender,
    ) -> None:
        super().__init__(page)
        self.preview: Preview | None = None
        """What the panel shows, or `None` while that is out of date."""
        self._page = page
        self._session = session
        self._jobs = jobs
        self._request = request
        self._panel = panel
        self._sender = sender
        self._changes = _UNCHANGED
        self._serial = 0
        self._unsampled: set[TaskType] = set()
        self._offer_declined = False
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._prepare)

        request.changed.connect(self._request_changed)
        request.audience.activated.connect(self._change_audience)
        sender.pane.follow_up.textChanged.connect(self._outdate)
        sender.pane.changed.connect(self._draft_changed)
        request.cleared.connect(self.start_over)
        request.nudge.closer.clicked.connect(self.withdraw_offer)
        panel.to.activated.connect(self._change_destination)
        panel.approved.connect(self._send)
        panel.masking_toggled.connect(lambda mask: self._change(mask=mask))
        panel.undone.connect(self.undo)
        panel.adding.connect(partial(self._pick, None))
        panel.items.pin_toggled.connect(self._toggle_pin)
        panel.items.dropped.connect(self._drop)
        panel.items.swapping.connect(self._pick)
        panel.items.editing.connect(self._edit)
        sender.ready_changed.connect(self._enable_send)

    def reload(self) -> None:
        self._outdate()
        session = self._session
        self._jobs.read(self, session.audiences.all, self._request.show_audiences)
        self._jobs.read(
            self,
            lambda: (session.destinations.all(), session.settings.load(), session.profile.load()),
            lambda loaded: self._loaded(*loaded),
        )

    def start_over(self) -> None:
        self._sender.stop()
        self._sender.pane.clear()
        self._request.clear()
        self.undo()

    def withdraw_offer(self) -> None:
        """Stop offering to write a sample, so that the user never faces two questions."""
        self._offer_declined = True
        self._request.nudge.clear()

    def _loaded(
        self, destinations: list[Destination], settings: Settings, profile: Profile
    ) -> None:
        before = self._panel.destination
        self._panel.show_destinations(destinations, settings.destination)
        if self._panel.destination != before:
            self._changes = replace(self._changes, allowed_once=())
        sampled = {sample.task for sample in profile.samples}
        wanted = settings.mode is Mode.VOICE
        self._unsampled = {t for t in TaskType if wanted and not t.simple and t not in sampled}
        self._prepare()

    def _outdate(self) -> None:
        self._serial += 1
        self.preview = None
        self._enable_send()
        self._pause.start()

    def _prepare(self) -> None:
        self._outdate()
        self._pause.stop()
        if self._sender.busy:
            return  # what is being sent stays on show
        brief = self._brief()
        if brief is None:
            self._show_nothing(self._serial, None)
            return
        self._jobs.read(
            self,
            partial(self._session.drafting.prepare, brief),
            partial(self._show, self._serial),
            partial(self._show_nothing, self._serial),
        )

    def _brief(self) -> Brief | None:
        request, pane, to = self._request, self._sender.pane, self._panel.destination
        if to is None:
            return None
        brief = replace(
            self._changes,
            destination=to.name,
            task=request.kind.value(),
            audience=request.audience.value().name,
        )
        if pane.entry and (wish := pane.follow_up.text().strip()):
            return replace(brief, request=wish, follows=pane.entry.id, draft=pane.text.value())
        if request.empty:
            return None
        material = request.material.value()
        return replace(brief, request=request.text.value(), form=request.form, material=material)

    def _request_changed(self) -> None:
        # Leave to send a device-only item was given for the request as it then stood.
        self._changes = replace(self._changes, allowed_once=())
        self._sender.pane.follow_up.clear()
        self._outdate()

    def _draft_changed(self) -> None:
        if self._sender.pane.follow_up.text():
            self._outdate()

    def _change_audience(self) -> None:
        self._panel.choose_destination(self._request.audience.value().destination)
        self._change(allowed_once=())

    def _show(self, serial: int, preview: Preview) -> None:
        if serial != self._serial:
            return
        self.preview = preview
        self._request.show_route(preview.route)
        self._panel.show_preview(preview, replace(self._changes, mask=None) != _UNCHANGED)
        self._offer_situation(preview.outbound.task)
        self._enable_send()

    def _show_nothing(self, serial: int, error: BaseException | None) -> None:
        if serial == self._serial:
            self._request.show_route(None)
            self._request.nudge.clear()
            self._panel.show_nothing(error)

    def _enable_send(self) -> None:
        self._panel.allow_send(self.preview is not None and self._sender.ready)

    def _send(self) -> None:
        if self.preview and self._sender.ready:
            self._sender.send(self.preview.outbound)
            self._changes = replace(self._changes, allowed_once=())

    def _change_destination(self) -> None:
        self._change(allowed_once=())
        if to := self._panel.destination:
            self._jobs.write(self, lambda: self._session.settings.change(destination=to.name))

    def _change(self, **changes: Any) -> None:
        self._changes = replace(self._changes, **changes)
        self._prepare()

    def undo(self) -> None:
        self._changes = Brief("", "", mask=self._changes.mask or None)
        self._prepare()

    def _toggle_pin(self, item: Item) -> None:
        if item.reason in (Reason.PINNED, Reason.ALLOWED_ONCE):
            self._change(**self._unpinned(item.key))
        else:
            self._change(pinned=(*self._changes.pinned, item.key))

    def _drop(self, item: Item) -> None:
        self._change(dropped=self._changes.dropped | {item.key}, **self._unpinned(item.key))

    def _unpinned(self, key: str) -> dict[str, tuple[str, ...]]:
        return {
            "pinned": tuple(other for other in self._changes.pinned if other != key),
            "allowed_once": tuple(other for other in self._changes.allowed_once if other != key),
        }

    def _pick(self, outgoing: Item | None) -> None:
        if self.preview:
            PickDialog(self._page, self.preview, outgoing, partial(self._swap, outgoing))

    def _swap(self, outgoing: Item | None, incoming: Alternative) -> None:
        if outgoing:
            self._drop(outgoing)
        key = incoming.source.key
        among = "allowed_once" if incoming.block is Block.DEVICE_ONLY else "pinned"
        self._change(
            dropped=self._changes.dropped - {key}, **{among: (*getattr(self._changes, among), key)}
        )

    def _edit(self, item: Item) -> None:
        def reword(text: str | None) -> None:
            others = {key: old for key, old in self._changes.edits.items() if key != item.key}
            self._change(edits=others if text is None else others | {item.key: text})

        wording = self._changes.edits.get(item.key)
        EditDialog(self._page, item, wording, self._session.profile, self._jobs, reword)

    def _offer_situation(self, task: TaskType) -> None:
        if self._offer_declined or task not in self._unsampled:
            self._request.nudge.clear()
            return
        text = self.tr("You have no sample of this kind ({kind}). One helps a lot.")
        self._request.nudge.tell(
            text.format(kind=reference.tasks()[task].label.lower()),
            button=self.tr("Write one"),
            action=lambda: SampleDialog(self._page, self._session.profile, self._jobs, task),
        )
