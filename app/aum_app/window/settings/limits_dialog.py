"""A provider's limits, the details hidden from it, and exceptions to the sharing rules."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from aum_app.phrases import counted, one_line
from aum_app.widgets.controls import Action, Button, CheckBox, Chooser, NumberBox
from aum_app.widgets.dialogs import Dialog
from aum_app.widgets.layout import STRETCH, column, panel, row
from aum_app.widgets.lists import Row, RowList
from aum_app.widgets.text import Label
from aum_app.window.background.jobs import Jobs
from aum_core.domain.destinations import MOST_WORD_CAP, Destination
from aum_core.domain.disclosures import Exposure
from aum_core.domain.profile import Profile
from aum_core.services import reference
from aum_core.services.session import Session

_SUGGESTED_CAP = 15
_SUGGESTED_WORD_CAP = 500
_LIST_HEIGHT = 100


class _Cap(QWidget):
    """A limit that can be switched off, with a line beneath it."""

    def __init__(
        self, text: str, number: NumberBox, suggested: int, save: Callable[[int | None], object]
    ) -> None:
        super().__init__()
        self._save = save
        self._on = CheckBox(text, self._changed)
        self._number = number
        self._so_far = Label("", "small")
        number.show_value(suggested)
        number.valueChanged.connect(self._changed)
        self.setLayout(column(row(self._on, number, STRETCH), self._so_far, gap=2))

    def show_cap(self, cap: int | None, so_far: str) -> None:
        self._on.setChecked(cap is not None)
        self._number.setEnabled(cap is not None)
        if cap is not None and not self._number.hasFocus():
            self._number.show_value(cap)
        self._so_far.setText(so_far)

    def _changed(self, _: object) -> None:
        self._save(self._number.value() if self._on.isChecked() else None)


class LimitsDialog(Dialog):
    """Each change is saved at once, for all the writers of this writer's provider."""

    def __init__(self, parent: QWidget, name: str, session: Session, jobs: Jobs) -> None:
        super().__init__(parent, self.tr("Limits for {writer}").format(writer=name), "", 560)
        self._name = name
        self._session = session
        self._jobs = jobs
        writers = session.destinations
        self._scope = Label("", "muted")
        self._fields = _Cap(
            self.tr("Ever send it at most"),
            NumberBox(self.tr("Most fields"), 0, len(reference.fields()), self.tr(" fields")),
            _SUGGESTED_CAP,
            lambda cap: self._save(partial(writers.set_cap, name, cap)),
        )
        self._words = _Cap(
            self.tr("Of my writing, at most"),
            NumberBox(self.tr("Most words"), 0, MOST_WORD_CAP, self.tr(" words")),
            _SUGGESTED_WORD_CAP,
            lambda cap: self._save(partial(writers.set_word_cap, name, cap)),
        )
        self._details = self._details_part()
        self._details.hide()
        self.subject = Chooser[str](self.tr("Voice, field, section or sample")).shrinkable()
        self.exceptions = RowList[str](self.tr("Exceptions"))
        self.exceptions.setFixedHeight(_LIST_HEIGHT)
        self._remove = Button(self.tr("Remove exception"), self._remove_exception)
        allow = Button(self.tr("Allow"), lambda: self._except(self.subject.value(), True))
        deny = Button(self.tr("Keep from it"), lambda: self._except(self.subject.value(), False))
        about = self.tr("“Allow” is for this writer only. What is “Never sent” still never goes.")
        self.present(
            self._scope,
            self._fields,
            self._words,
            self._details,
            column(
                Label(self.tr("Exceptions to your rules"), "strong"), Label(about, "small"), gap=1
            ),
            row(self.subject, allow, deny, grow=self.subject),
            self.exceptions,
            beside=(self._remove,),
        )
        self._load()

    def _details_part(self) -> QWidget:
        writers = self._session.destinations
        self.hiding = CheckBox(
            self.tr("Hide names and other private details from it"),
            lambda hide: self._save(partial(writers.set_hiding, self._name, hide)),
        )
        self.let_go = Chooser[str](self.tr("Details that always go")).shrinkable()
        hide_again = Button(
            self.tr("Hide it again"),
            lambda: self._save(partial(writers.set_let_go, self._name, self.let_go.value(), False)),
        )
        always = Label(self.tr("You always let go"), "muted", wrap=False)
        self._let_go_row = panel(row(always, self.let_go, hide_again, grow=self.let_go))
        return panel(column(self.hiding, self._let_go_row, gap=4))

    def _load(self, _: object = None) -> None:
        session, name = self._session, self._name
        self._jobs.read(
            self,
            lambda: (
                session.destinations.get(name),
                session.disclosures.exposure(name),
                session.profile.load(),
            ),
            lambda loaded: self._loaded(*loaded),
            self.failed,
        )

    def _loaded(self, to: Destination, exposure: Exposure, profile: Profile) -> None:
        scope = self.tr("These hold for every writer of its provider, {provider}.")
        self._scope.setText(
            self.tr("These hold for every writer on this device.")
            if to.local
            else scope.format(provider=to.recipient)
        )
        so_far = self.tr("It has had {fields} so far. At the limit, AUM chooses only among those.")
        self._fields.show_cap(to.cap, so_far.format(fields=counted(len(exposure.fields), "field")))
        so_far = self.tr("It has had {words} so far. A text counts once, however often it goes.")
        self._words.show_cap(to.word_cap, so_far.format(words=counted(exposure.words, "word")))
        self._details.setVisible(not to.local)
        self.hiding.setChecked(to.hide_details)
        self.let_go.set_options((detail, one_line(detail)) for detail in sorted(to.let_go))
        self._let_go_row.setVisible(bool(to.let_go))
        cards = {card.key: reference.label_of(card) for card in profile.cards}

        def label(key: str) -> str:
            return cards.get(key) or reference.label(key)

        subjects = sorted(profile.rules, key=lambda key: (key not in cards, label(key)))
        self.subject.set_options((key, label(key)) for key in subjects)
        rows = [Row(key, label(key), "", self.tr("Allowed"), True) for key in sorted(to.allowed)]
        rows += [Row(key, label(key), "", self.tr("Kept from it")) for key in sorted(to.denied)]
        self.exceptions.set_rows(rows)
        self._remove.setEnabled(bool(rows))

    def _save(self, work: Action) -> None:
        self.notice.clear()
        self._jobs.write(self, work, self._load, self.failed)

    def _except(self, subject: str, allow: bool | None) -> None:
        self._save(partial(self._session.destinations.set_exception, self._name, subject, allow))

    def _remove_exception(self) -> None:
        if subject := self.exceptions.value():
            self._except(subject, None)
