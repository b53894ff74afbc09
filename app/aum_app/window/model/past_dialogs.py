"""A field's earlier answers, and forgetting an item for good."""

from functools import partial

from PySide6.QtWidgets import QWidget

from aum_app import phrases
from aum_app.phrases import counted
from aum_app.widgets.controls import ProgressBar
from aum_app.widgets.dialogs import Dialog
from aum_app.widgets.lists import Row, RowList
from aum_app.widgets.text import Label
from aum_app.window.background.jobs import Jobs
from aum_core.domain.profile import Earlier, Origin
from aum_core.domain.upkeep import Forgotten
from aum_core.services import reference
from aum_core.services.forgetting import ForgettingService
from aum_core.services.profile import ProfileService


class HistoryDialog(Dialog):
    """Lists a field's earlier answers, and restores one."""

    def __init__(self, parent: QWidget, name: str, profile: ProfileService, jobs: Jobs) -> None:
        title = self.tr("Earlier answers: {item}").format(item=reference.label(name))
        super().__init__(parent, title, self.tr("Restore"), 540)
        self._restore = partial(profile.set_field, name, origin=Origin.RESTORED)
        self._jobs = jobs
        self.list = RowList[Earlier](self.tr("Earlier answers"))
        self.list.setFixedHeight(220)
        self.list.moved.connect(self._show_chosen)
        self._full = Label()
        self.present(self.list, self._full)
        jobs.read(self, partial(profile.history, name), self._loaded, self.failed)

    def submit(self) -> None:
        if chosen := self.list.value():
            self.save(self._jobs.write, partial(self._restore, chosen.value))

    def _loaded(self, history: list[Earlier]) -> None:
        until = self.tr("Until {time}")
        self.list.set_rows(
            [Row(e, e.value, until.format(time=phrases.moment(e.replaced_at))) for e in history]
        )
        self.list.setVisible(bool(history))
        self.confirm.setEnabled(bool(history))
        self._show_chosen()

    def _show_chosen(self) -> None:
        chosen = self.list.value()
        self._full.setText(chosen.value if chosen else self.tr("It has had no other answer."))


class ForgetDialog(Dialog):
    """Confirms, forgets, and says what was out of reach. With no key, all the removed samples."""

    def __init__(
        self, parent: QWidget, key: str | None, forgetting: ForgettingService, jobs: Jobs
    ) -> None:
        title = self.tr("Forget the removed samples")
        if key:
            title = self.tr("Forget “{item}”").format(item=reference.label(key))
        super().__init__(parent, title, self.tr("Forget for good"))
        self._forget = partial(forgetting.forget, key) if key else forgetting.forget_removed_samples
        self._jobs = jobs
        self._busy = ProgressBar(self.tr("Forgetting"))
        self.confirm.setProperty("role", "danger")
        self.text = Label(
            self.tr(
                "This erases it from your model, its earlier answers and your log, and replaces "
                "the automatic backups with a fresh one. It cannot be undone."
            )
            if key
            else self.tr(
                "This erases them from your log, and replaces the automatic backups with a fresh "
                "one. It cannot be undone."
            )
        )
        self.present(self.text, self._busy)

    def submit(self) -> None:
        self.working()
        self._busy.show_share(0, 0)
        self._jobs.write(self, self._forget, self._done, self.failed)

    def failed(self, error: BaseException) -> None:
        self._busy.hide()
        super().failed(error)

    def _done(self, result: Forgotten) -> None:
        entries = counted(result.entries, "log entry")
        done = self.tr("Forgotten, and erased from {entries}.").format(entries=entries)
        self.text.setText("\n\n".join([done, *result.beyond_reach]))
        self._busy.hide()
        self.confirm.hide()
        self.cancel.setText(self.tr("Close"))
