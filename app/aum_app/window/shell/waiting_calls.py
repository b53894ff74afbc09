"""The calls that wait for the user, whether or not the vault is open."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from aum_app.bridge.protocol import Reason, Want
from aum_app.bridge.server import IncomingCall

if TYPE_CHECKING:
    from aum_app.window.calls.approvals import Approvals


class WaitingCalls(QObject):
    """Shows them in the order in which they came, once there is an open vault to show them in."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._calls: list[IncomingCall] = []
        self._approvals: Approvals | None = None

    @property
    def first(self) -> IncomingCall | None:
        return next((each for each in self._calls if each.waiting), None)

    def add(self, incoming: IncomingCall) -> bool:
        """Return whether there is a vault to show it in."""
        self._calls.append(incoming)
        incoming.ended.connect(self._ended)
        if self._approvals is None:
            self.changed.emit()
        elif not (occupied := self._approvals.occupied):
            self._show_first(at_once=self.first is incoming)
        elif incoming.call.want is Want.DRAFT:
            occupied.come_forward_first()
        return self._approvals is not None

    def open_in(self, approvals: Approvals) -> None:
        self._approvals = approvals
        approvals.freed.connect(self._show_next)
        self._show_first(at_once=True)

    def refuse_all(self) -> None:
        """For a lock, once the windows are out of the way."""
        self._approvals = None
        for incoming in list(self._calls):
            incoming.answer(Reason.LOCKED)

    def _ended(self) -> None:
        self._calls = [incoming for incoming in self._calls if incoming.waiting]
        self.changed.emit()

    def _show_next(self) -> None:
        self._show_first(at_once=False)

    def _show_first(self, *, at_once: bool) -> None:
        if self._approvals and self.first and not self._approvals.occupied:
            self._approvals.show(self.first, at_once=at_once)
