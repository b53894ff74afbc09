"""Reopening a recent draft."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from aum_app import phrases
from aum_app.widgets.dialogs import Dialog
from aum_app.widgets.lists import Row, RowList
from aum_app.window.background.jobs import Jobs
from aum_core.domain.disclosures import Disclosure
from aum_core.services.disclosures import DisclosureService


class RecentDialog(Dialog):
    """Lists the latest drafts, and passes the chosen one's conversation to `then`."""

    def __init__(
        self,
        parent: QWidget,
        disclosures: DisclosureService,
        jobs: Jobs,
        then: Callable[[list[Disclosure]], None],
    ) -> None:
        super().__init__(parent, self.tr("Recent drafts"), self.tr("Open"), 560)
        self._disclosures, self._jobs, self._then = disclosures, jobs, then
        self.list = RowList[int](self.windowTitle())
        self.list.setFixedHeight(320)
        self.list.activated.connect(self.confirm.click)
        self.present(self.list)
        jobs.read(self, disclosures.recent_drafts, self._loaded, self.failed)

    def submit(self) -> None:
        if chosen := self.list.value():
            self._jobs.read(self, partial(self._disclosures.conversation, chosen), self._open)

    def _loaded(self, entries: list[Disclosure]) -> None:
        self.list.set_rows(
            [Row(e.id, e.request, e.latest, phrases.recent(e.time)) for e in entries]
        )
        self.list.setVisible(bool(entries))
        self.confirm.setEnabled(bool(entries))
        self.notice.tell("" if entries else self.tr("Your drafts will be listed here."))

    def _open(self, turns: list[Disclosure]) -> None:
        self.accept()
        self._then(turns)
