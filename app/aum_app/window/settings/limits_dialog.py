"""A destination's cap, and its exceptions to the sharing rules. Each change is saved at once."""

from functools import partial

from PySide6.QtWidgets import QWidget

from aum_app.phrases import counted
from aum_app.widgets.controls import Action, Button, CheckBox, Chooser, NumberBox
from aum_app.widgets.dialogs import Dialog
from aum_app.widgets.layout import STRETCH, row
from aum_app.widgets.lists import Row, RowList
from aum_app.widgets.text import Label
from aum_app.window.background.jobs import Jobs
from aum_core.domain.destinations import Destination
from aum_core.domain.disclosures import Exposure
from aum_core.domain.profile import Profile
from aum_core.services import reference
from aum_core.services.session import Session

_SUGGESTED_CAP = 15


class LimitsDialog(Dialog):
    def __init__(self, parent: QWidget, name: str, session: Session, jobs: Jobs) -> None:
        super().__init__(parent, self.tr("Limits for {writer}").format(writer=name), "", 520)
        self._name = name
        self._session = session
        self._jobs = jobs
        self.capped = CheckBox(self.tr("Ever send it at most"), lambda _: self._save_cap())
        self.cap = NumberBox(self.tr("Most fields"), 0, len(reference.fields()), self.tr(" fields"))
        self.cap.show_value(_SUGGESTED_CAP)
        self.cap.valueChanged.connect(self._save_cap)
        self._so_far = Label("", "small")
        self.subject = Chooser[str](self.tr("Field, section or sample")).shrinkable()
        self.exceptions = RowList[str](self.tr("Exceptions"))
        self.exceptions.setFixedHeight(140)
        self._remove = Button(self.tr("Remove exception"), self._remove_exception)
        allow = Button(self.tr("Allow"), lambda: self._except(self.subject.value(), True))
        deny = Button(self.tr("Keep from it"), lambda: self._except(self.subject.value(), False))
        about = self.tr("For this writer only. What you have marked “Never sent” still never goes.")
        self.present(
            row(self.capped, self.cap, STRETCH),
            self._so_far,
            6,
            Label(self.tr("Exceptions to your rules"), "strong"),
            Label(about, "small"),
            row(self.subject, allow, deny, grow=self.subject),
            self.exceptions,
            beside=(self._remove,),
        )
        self._load()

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
        self.capped.setChecked(to.cap is not None)
        self.cap.setEnabled(to.cap is not None)
        if to.cap is not None and not self.cap.hasFocus():
            self.cap.show_value(to.cap)
        so_far = self.tr("It has had {fields} so far. At the limit, AUM chooses only among those.")
        self._so_far.setText(so_far.format(fields=counted(len(exposure.fields), "field")))
        self.subject.set_options(
            (key, reference.label(key)) for key in sorted(profile.rules, key=reference.label)
        )
        rows = [
            Row(key, reference.label(key), "", self.tr("Allowed"), True)
            for key in sorted(to.allowed)
        ]
        rows += [
            Row(key, reference.label(key), "", self.tr("Kept from it")) for key in sorted(to.denied)
        ]
        self.exceptions.set_rows(rows)
        self._remove.setEnabled(bool(rows))

    def _save(self, work: Action) -> None:
        self.notice.clear()
        self._jobs.write(self, work, self._load, self.failed)

    def _save_cap(self) -> None:
        cap = self.cap.value() if self.capped.isChecked() else None
        self._save(partial(self._session.destinations.set_cap, self._name, cap))

    def _except(self, subject: str, allow: bool | None) -> None:
        self._save(partial(self._session.destinations.set_exception, self._name, subject, allow))

    def _remove_exception(self) -> None:
        if subject := self.exceptions.value():
            self._except(subject, None)
