"""A field's earlier answers, and forgetting something for good."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from aum_app import phrases
from aum_app.phrases import counted, tr
from aum_app.widgets.controls import ProgressBar
from aum_app.widgets.dialogs import Dialog
from aum_app.widgets.lists import Row, RowList
from aum_app.widgets.text import Label
from aum_app.window.background.jobs import Jobs
from aum_core.domain.cards import Card, is_card_key
from aum_core.domain.people import Person
from aum_core.domain.profile import Earlier, Origin
from aum_core.domain.upkeep import Forgotten
from aum_core.services import reference
from aum_core.services.forgetting import ForgettingService
from aum_core.services.profile import ProfileService
from aum_core.services.session import Session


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
    """Confirms, forgets, and says what was out of reach."""

    def __init__(
        self, parent: QWidget, title: str, erases: str, forget: Callable[[], Forgotten], jobs: Jobs
    ) -> None:
        super().__init__(parent, title, self.tr("Forget for good"))
        self._forget = forget
        self._jobs = jobs
        self._busy = ProgressBar(self.tr("Forgetting"))
        self.confirm.setProperty("role", "danger")
        for_good = self.tr(
            "It replaces the automatic backups with a fresh one, and cannot be undone."
        )
        self.text = Label(f"{erases} {for_good}")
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
        logged = self.tr("Forgotten, and erased from {entries}.").format(entries=entries)
        done = logged if result.entries else self.tr("Forgotten.")
        self.text.setText("\n\n".join([done, *result.beyond_reach]))
        self._busy.hide()
        self.confirm.hide()
        self.cancel.setText(self.tr("Close"))
        self.cancel.setFocus()


def forget_item(parent: QWidget, key: str, session: Session, jobs: Jobs) -> None:
    """For a field, a sample or a card."""
    erases = tr("This erases it from your model, its earlier answers and your log.")
    if is_card_key(key):
        erases = tr(
            "This erases the card and its rules, and its text from your log. The messages that it "
            "was made from stay in your library."
        )
    forget = partial(session.forgetting.forget, key)

    def show(cards: list[Card]) -> None:
        title = tr("Forget “{item}”").format(item=reference.label(key))
        if card := next((card for card in cards if card.key == key), None):
            title = tr("Forget the card of your {name} voice").format(name=card.audience)
        ForgetDialog(parent, title, erases, forget, jobs)

    jobs.read(parent, session.cards.all, show)


def forget_removed_samples(
    parent: QWidget, forgetting: ForgettingService, jobs: Jobs
) -> ForgetDialog:
    title, erases = tr("Forget the removed samples"), tr("This erases them from your log.")
    return ForgetDialog(parent, title, erases, forgetting.forget_removed_samples, jobs)


def forget_person(
    parent: QWidget, person: Person, forgetting: ForgettingService, jobs: Jobs
) -> None:
    title = tr("Forget {name}").format(name=phrases.one_line(person.known_as, 40))
    erases = tr(
        "This erases {person}, your {messages} to them, even one that also went to others, and "
        "their traces on your cards and in your log."
    ).format(person=person.label, messages=counted(person.messages, "message"))
    ForgetDialog(parent, title, erases, partial(forgetting.forget, f"person:{person.key}"), jobs)


def forget_messages(
    parent: QWidget, messages: Sequence[int], forgetting: ForgettingService, jobs: Jobs
) -> None:
    count = counted(len(messages), "message")
    erases = tr(
        "This erases {messages} from your library, your cards and your log. No later import "
        "brings back what is erased."
    ).format(messages=count)
    title = tr("Delete {messages}").format(messages=count)
    ForgetDialog(parent, title, erases, partial(forgetting.forget_messages, messages), jobs)
