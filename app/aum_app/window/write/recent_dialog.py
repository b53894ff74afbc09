"""Reopening a recent draft."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from aum_app import phrases
from aum_app.widgets.dialogs import Dialog
from aum_app.widgets.lists import Row, RowList
from aum_app.window.background.jobs import Jobs
from aum_core.domain.disclosures import Disclosure
from aum_core.domain.tasks import Form
from aum_core.services.disclosures import DisclosureService


class RecentDialog(Dialog):
    """Lists the latest drafts by their first request, and passes one's turns to `then`."""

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
        jobs.read(self, disclosures.recent_conversations, self._loaded, self.failed)

    def submit(self) -> None:
        if chosen := self.list.value():
            self._jobs.read(self, partial(self._disclosures.conversation, chosen), self._open)

    def _loaded(self, conversations: list[list[Disclosure]]) -> None:
        self.list.set_rows([self._row(turns[0], turns[-1]) for turns in conversations])
        self.list.setVisible(bool(conversations))
        self.confirm.setEnabled(bool(conversations))
        self.notice.tell("" if conversations else self.tr("Your drafts will be listed here."))

    def _row(self, first: Disclosure, last: Disclosure) -> Row[int]:
        words = {
            Form.WRITE: "{request}",
            Form.REPLY: self.tr("{request} (to “{pasted}”)"),
            Form.REWRITE: self.tr("Rewrite of “{pasted}”"),
        }[first.form]
        title = words.format(request=first.request, pasted=phrases.one_line(first.material, 50))
        return Row(last.id, title, last.latest, phrases.recent(last.time))

    def _open(self, turns: list[Disclosure]) -> None:
        self.accept()
        self._then(turns)
