"""Changing the passphrase, the recovery code and the data key. Each asks for the passphrase."""

from functools import partial

from PySide6.QtWidgets import QWidget

from aum_app.widgets.controls import Action
from aum_app.widgets.dialogs import Dialog
from aum_app.widgets.text import Label, LineEdit
from aum_app.window.background.jobs import Jobs
from aum_app.window.desktop.clipboard import Clipboard
from aum_app.window.entry.new_passphrase import NewPassphrase
from aum_app.window.entry.recovery_code import RecoveryCode
from aum_core.services.forgetting import OUTSIDE
from aum_core.services.keys import KeyService, new_recovery_code


class _Guarded(Dialog):
    """So that someone who finds the window unlocked cannot take the vault over."""

    def __init__(
        self, parent: QWidget, title: str, action: str, keys: KeyService, jobs: Jobs
    ) -> None:
        super().__init__(parent, title, action, 500)
        self._keys = keys
        self._jobs = jobs
        name = self.tr("Your current passphrase")
        self.current = LineEdit(name, name, secret=True)

    def _run(self, change: Action) -> None:
        passphrase = self.current.text()

        def work() -> None:
            self._keys.confirm(passphrase)
            change()

        self.save(self._jobs.write, work)


class PassphraseDialog(_Guarded):
    """Takes the current passphrase, and the new one twice."""

    def __init__(self, parent: QWidget, keys: KeyService, jobs: Jobs) -> None:
        super().__init__(parent, self.tr("Change the passphrase"), self.tr("Change"), keys, jobs)
        self.new = NewPassphrase(jobs)
        self.new.entered.connect(self.confirm.click)
        self.present(self.current, self.new)

    def submit(self) -> None:
        if problem := self.new.problem():
            self.notice.tell(problem, "error")
        else:
            self._run(partial(self._keys.set_passphrase, self.new.value()))


class NewCodeDialog(_Guarded):
    """The code is shown before it takes effect, so the one in force is never an unseen one."""

    def __init__(
        self, parent: QWidget, keys: KeyService, jobs: Jobs, clipboard: Clipboard, *, rotate: bool
    ) -> None:
        title = self.tr("Change the vault's key") if rotate else self.tr("New recovery code")
        action = self.tr("Change the key") if rotate else self.tr("Use this code")
        super().__init__(parent, title, action, keys, jobs)
        self._rotate = rotate
        self._code = new_recovery_code()
        self.code = RecoveryCode(self._code, clipboard)
        self.confirm.setEnabled(False)
        self.code.saved.connect(self.confirm.setEnabled)
        note = Label(self.tr("Keep your old code until this has finished. Then it stops working."))
        self.present(self.code, note, self.current)

    def submit(self) -> None:
        if self._rotate:
            self._run(partial(self._keys.rotate, self.current.text(), self._code))
        else:
            self._run(partial(self._keys.set_recovery_code, self._code))


class DeleteEverythingDialog(_Guarded):
    """Only confirms. Whoever opened it deletes the vault once it is accepted."""

    def __init__(self, parent: QWidget, keys: KeyService, jobs: Jobs) -> None:
        super().__init__(
            parent, self.tr("Delete everything?"), self.tr("Delete for good"), keys, jobs
        )
        self.confirm.setProperty("role", "danger")
        text = self.tr(
            "This deletes your model, samples, log, writers, API keys and automatic backups. It "
            "cannot be undone, and what was sent cannot be recalled."
        )
        self.present(Label(text), Label(OUTSIDE, "muted"), self.current)

    def submit(self) -> None:
        self._run(lambda: None)
