"""Names to watch for, and how long the log keeps its text."""

import re
from functools import partial

from aum_app.phrases import counted
from aum_app.widgets.controls import Button, Chooser
from aum_app.widgets.dialogs import ask
from aum_app.widgets.layout import card
from aum_app.widgets.notice import Notice
from aum_app.widgets.rows import described, setting, tab
from aum_app.widgets.text import Label, TextEdit
from aum_app.window.background.jobs import Jobs
from aum_app.window.page import Page
from aum_core.domain.changes import Change
from aum_core.domain.learning import Habits
from aum_core.domain.settings import Settings
from aum_core.services.disclosures import CANNOT_RECALL
from aum_core.services.session import Session

_PERIODS = (7, 30, 90, 365)


class PrivacyTab(Page):
    """Sets the names to point out and how long the log keeps text, and shows the kept habits."""

    shows = Change.SETTINGS | Change.LEARNING

    def __init__(self, session: Session, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._settings = session.settings
        self._disclosures = session.disclosures
        self._learning = session.learning
        self._habits = Label("", "small")
        drop = partial(jobs.write, self, partial(session.learning.keep_habits, None))
        self.drop_habits = Button(self.tr("Delete them"), drop)
        self._days = 0
        self._unsaved = False
        title = self.tr("Names to watch for")
        self.names = TextEdit(title, self.tr("One on each line, or with commas between"), (5, 12))
        self.names.edited.connect(self._names_edited)
        self.names.left.connect(self.flush)
        self.notice = Notice()
        keep = self.tr("Keep the text of the log")
        self.retention = Chooser[int](keep, on_choice=self._ask_retention)
        about = self.tr(
            "AUM finds names and other private details by itself, and can miss some. These names "
            "are always found, in any case, and by a first name or a surname alone."
        )
        after = self.tr(
            "After this, an entry keeps only when it went, to whom, and with which items."
        )
        self.setLayout(
            tab(
                card(described(title, about), self.names, self.notice),
                setting(keep, after, self.retention),
                setting(self.tr("Measured habits"), self._habits, self.drop_habits),
            )
        )

    def refresh(self) -> None:
        self._jobs.read(self, self._settings.load, self._loaded)
        self._jobs.read(self, self._learning.habits, self._show_habits)

    def _show_habits(self, habits: Habits | None) -> None:
        self.drop_habits.setEnabled(habits is not None)
        if habits:
            kept = self.tr("Counts from {texts}, used to check drafts. They are never sent.")
            self._habits.setText(kept.format(texts=counted(habits.texts, "text")))
        else:
            self._habits.setText(self.tr("None are kept. Drafts are checked against your samples."))

    def flush(self) -> None:
        if self._unsaved:
            text = self.names.value()
            save = partial(self._settings.change, names=re.split(r"[,\n]", text))
            self._jobs.write(self, save, lambda _: self._saved(text), self.notice.fail)

    def _names_edited(self) -> None:
        self._unsaved = True

    def _saved(self, text: str) -> None:
        self._unsaved = text != self.names.value()
        self.notice.clear()

    def _loaded(self, settings: Settings) -> None:
        if not self._unsaved:
            self.names.set_value("\n".join(settings.names))
        self._days = settings.retention_days
        periods = sorted({*_PERIODS, self._days} - {0})
        options = [
            (days, self.tr("For {days}").format(days=counted(days, "day"))) for days in periods
        ]
        self.retention.set_options([(0, self.tr("For good")), *options])
        self.retention.choose(self._days)

    def _ask_retention(self, days: int) -> None:
        save = partial(self._jobs.write, self, partial(self._disclosures.keep_for, days))
        if days == 0 or days >= self._days > 0:
            save()
            return
        self.retention.choose(self._days)
        title = self.tr("Delete text older than {days}?").format(days=counted(days, "day"))
        ask(self, title, CANNOT_RECALL, self.tr("Delete, now and from now on"), save)
