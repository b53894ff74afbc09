"""Every request, newest first, beside the details of one."""

from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut

from aum_app import payload_phrases, phrases
from aum_app.widgets.controls import Button
from aum_app.widgets.dialogs import ask
from aum_app.widgets.layout import STRETCH, column, panel, row
from aum_app.widgets.lists import Row, RowList
from aum_app.widgets.notice import Notice
from aum_app.widgets.tabs import TAB_MARGIN
from aum_app.window.background.jobs import Jobs
from aum_app.window.disclosures.entry_view import EntryView
from aum_app.window.disclosures.filters import Filters
from aum_app.window.model.transfer import Transfer
from aum_app.window.page import Links, Page
from aum_core.domain.changes import Change
from aum_core.domain.disclosures import Disclosure, LogFilter
from aum_core.services.disclosures import CANNOT_RECALL, DisclosureService

_PAGE = 50


class LogTab(Page):
    """The log's entries, newest first, beside the one that is chosen."""

    shows = Change.LOG | Change.EDITS | Change.ERASURE

    def __init__(
        self, disclosures: DisclosureService, jobs: Jobs, links: Links, transfer: Transfer
    ) -> None:
        super().__init__(jobs)
        self._service = disclosures
        self._links = links
        self._transfer = transfer
        self._entries: dict[int, Disclosure] = {}
        self.filters = Filters(Button(self.tr("Export…"), self._export))
        self.list = RowList[int](self.tr("Requests"))
        self.older = Button(self.tr("Show older"), self._load_older)
        self.entry = EntryView(self._ask_erase)
        self.empty = Notice()
        left = panel(column(self.list, self.older, gap=6))
        left.setFixedWidth(320)
        self._results = panel(row(left, self.entry, gap=14))
        self._filler = panel(column(self.empty, STRETCH))
        self.setLayout(column(self.filters, self._results, self._filler, margin=TAB_MARGIN))
        self._results.hide()
        self.filters.changed.connect(self._load_newest)
        self.list.moved.connect(self._show_entry)
        QShortcut(QKeySequence.StandardKey.Find, self, self.filters.search.setFocus)

    def refresh(self) -> None:
        self._jobs.read(self, self._service.destination_names, self.filters.show_destinations)
        self._load_newest(max(len(self._entries), _PAGE))

    def _load_newest(self, size: int = _PAGE) -> None:
        read = partial(self._service.page, self.filters.value(), size=size + 1)
        self._jobs.read(self, read, partial(self._loaded, {}, size))

    def _load_older(self) -> None:
        where, oldest = self.filters.value(), min(self._entries)
        read = partial(self._service.page, where, size=_PAGE + 1, before=oldest)
        self._jobs.read(self, read, partial(self._loaded, self._entries, _PAGE))

    def _loaded(self, newer: dict[int, Disclosure], size: int, entries: list[Disclosure]) -> None:
        """One entry more than `size` is read, to learn whether there are older ones."""
        self._entries = newer | {entry.id: entry for entry in entries[:size]}
        self.older.setVisible(len(entries) > size)
        self.list.set_rows([self._row(entry) for entry in self._entries.values()])
        self._results.setVisible(bool(self._entries))
        self._filler.setVisible(not self._entries)
        if self.filters.value() == LogFilter():
            text = self.tr("Nothing has been sent yet. Each request that you approve appears here.")
            self.empty.tell(text, button=self.tr("Write something"), action=self._links.write.emit)
        else:
            self.empty.tell(self.tr("No request matches."))
        self._show_entry()

    def _row(self, entry: Disclosure) -> Row[int]:
        failed = not entry.outcome.succeeded
        return Row(
            entry.id,
            entry.request or self.tr("(text deleted)"),
            f"{entry.destination} · {payload_phrases.carried(entry)}",
            phrases.OUTCOMES[entry.outcome] if failed else phrases.recent(entry.time),
            warn=failed,
        )

    def _show_entry(self) -> None:
        if (chosen := self.list.value()) is not None:
            self.entry.show_entry(self._entries[chosen])

    def _ask_erase(self, entry: Disclosure) -> None:
        erase = partial(self._jobs.write, self, partial(self._service.erase, entry.id))
        ask(self, self.tr("Delete this entry's text?"), CANNOT_RECALL, self.tr("Delete"), erase)

    def _export(self) -> None:
        where = self.filters.value()
        self._transfer.export(
            self.tr("Export the log") if where == LogFilter() else self.tr("Export these requests"),
            {
                ("aum-log.csv", self.tr("CSV, for a spreadsheet")): partial(
                    self._service.as_csv, where
                ),
                ("aum-log.json", self.tr("JSON")): partial(self._service.as_json, where),
            },
        )
