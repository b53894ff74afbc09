"""Rewording an item of the preview, and choosing one to add or to swap in."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from aum_app.widgets.controls import CheckBox
from aum_app.widgets.dialogs import Dialog
from aum_app.widgets.lists import Row, RowList
from aum_app.widgets.text import Label, SearchBox, TextEdit
from aum_app.window.background.jobs import Jobs
from aum_app.window.model.subject_notice import Check, SubjectNotice
from aum_core.domain import limits
from aum_core.domain.errors import InvalidInput
from aum_core.domain.outbound import Alternative, Block, Item, Preview
from aum_core.domain.profile import Sample, text_of
from aum_core.domain.text import checked_text
from aum_core.services.profile import ProfileService


class EditDialog(Dialog):
    """Rewords an item for this request, or in the model too."""

    def __init__(
        self,
        parent: QWidget,
        item: Item,
        wording: str | None,
        profile: ProfileService,
        jobs: Jobs,
        reword: Callable[[str | None], None],
    ) -> None:
        """`reword` gets the wording for this request, or `None` if the model now holds it."""
        super().__init__(parent, item.label, self.tr("Use this wording"))
        self._source, self._profile, self._jobs, self._reword = item.source, profile, jobs, reword
        self.text = TextEdit(item.label, lines=(4, 12))
        self.text.set_value(wording or text_of(item.source))
        self.keep = CheckBox(self.tr("Also change it in my model"))
        self.subjects = SubjectNotice(jobs, self._checker, self.text.edited, self.keep.toggled)
        self.present(self.text, self.keep, self.subjects)
        self.text.setFocus()

    def _checker(self) -> Check:
        source = self._source
        if isinstance(source, Sample) and self.keep.isChecked():
            added = self._profile.subjects_added
            return partial(added, source.id, source.request, self.text.value())
        return lambda: ()

    def submit(self) -> None:
        source = self._source
        limit = limits.SAMPLE_CHARS if isinstance(source, Sample) else limits.FIELD_CHARS
        try:
            text = checked_text(self.text.value(), self.tr("The wording"), limit)
        except InvalidInput as error:
            self.failed(error)
            return
        if not self.keep.isChecked():
            self._finish(text)
            return
        save: Callable[[], object]
        if isinstance(source, Sample):
            save = partial(self._profile.edit_sample, source.id, source.task, source.request, text)
        else:
            save = partial(self._profile.set_field, source.key, text)
        self.working()
        self._jobs.write(self, save, lambda _: self._finish(None), self.failed)

    def _finish(self, wording: str | None) -> None:
        self._reword(wording)
        self.accept()


class PickDialog(Dialog):
    """Picks an item to add or swap in. A device-only one takes a tick as well."""

    def __init__(
        self,
        parent: QWidget,
        preview: Preview,
        outgoing: Item | None,
        then: Callable[[Alternative], None],
    ) -> None:
        title = self.tr("Swap “{item}” for…").format(item=outgoing.label) if outgoing else ""
        super().__init__(parent, title or self.tr("Add more about you"), self.tr("Use this"), 540)
        self._alternatives = preview.alternatives
        self._then = then
        outbound = preview.outbound
        self.search = SearchBox(self.tr("Search"))
        self.list = RowList[Alternative](self.tr("Items, closest first"))
        self.list.setFixedHeight(300)
        once = self.tr("Let it leave this device this once. The log will say so.")
        self.once = CheckBox(once, lambda _: self._enable())
        lead = self.tr("Those closest to your request come first.")
        if outgoing is None and len(outbound.items) >= outbound.k:
            lead += self.tr(" The request is full, so this takes the place of what fits least.")
        self.search.textChanged.connect(self._fill)
        self.list.moved.connect(self._moved)
        self.list.activated.connect(self.confirm.click)
        self.present(Label(lead, "muted"), self.search, self.list, self.once)
        self._fill()

    def submit(self) -> None:
        if chosen := self.list.value():
            self._then(chosen)
        self.accept()

    def _fill(self) -> None:
        blocks = {
            Block.DEVICE_ONLY: self.tr("Stays on this device"),
            Block.NEVER: self.tr("Never sent"),
            Block.DENIED: self.tr("Kept from this writer"),
            Block.CAP: self.tr("Over this writer's limit"),
        }
        wanted = self.search.text().casefold()
        rows = []
        for other in self._alternatives:
            novelty = self.tr("First time") if other.first_time else ""
            aside = blocks[other.block] if other.block else novelty
            text = text_of(other.source)
            if wanted in f"{other.label} {text}".casefold():
                rows.append(Row(other, other.label, text, aside, warn=other.block is not None))
        self.list.set_rows(rows)
        self._moved()

    def _moved(self) -> None:
        self.once.setChecked(False)
        self._enable()

    def _enable(self) -> None:
        chosen = self.list.value()
        self.once.setEnabled(chosen is not None and chosen.block is Block.DEVICE_ONLY)
        self.confirm.setEnabled(chosen is not None and (not chosen.block or self.once.isChecked()))
