"""Locking, keys and backups."""

from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt

from aum_app import phrases
from aum_app.faults import describe
from aum_app.phrases import counted
from aum_app.widgets.controls import Action, Button, CheckBox, Chooser
from aum_app.widgets.dialogs import Dialog, pick_new_file
from aum_app.widgets.layout import column
from aum_app.widgets.notice import Notice
from aum_app.widgets.rows import setting, tab
from aum_app.widgets.text import Label
from aum_app.window.background.jobs import Jobs
from aum_app.window.desktop.clipboard import Clipboard
from aum_app.window.model.past_dialogs import forget_removed_samples
from aum_app.window.page import Links, Page
from aum_app.window.settings.key_dialogs import (
    DeleteEverythingDialog,
    NewCodeDialog,
    PassphraseDialog,
)
from aum_core.domain.changes import Change
from aum_core.domain.settings import Settings
from aum_core.domain.upkeep import Backup
from aum_core.services.backups import SUFFIX
from aum_core.services.session import Session

_IDLE_MINUTES = (5, 15, 30, 60)


class VaultTab(Page):
    """The settings and actions that concern the vault as a whole."""

    shows = Change.SETTINGS | Change.MODEL

    def __init__(self, session: Session, jobs: Jobs, links: Links, clipboard: Clipboard) -> None:
        super().__init__(jobs)
        self._session = session
        self._links = links
        self._clipboard = clipboard
        self.notice = Notice(closable=True)
        self.idle = Chooser[int](self.tr("Lock when unused"), on_choice=self._set_idle)
        self.keyring = CheckBox(self.tr("Use the system keyring"), self._use_keyring)
        self.backups = Label("", "small")
        self.warning = Notice()
        self._removed = Label("", "small")
        self._forget = Button(self.tr("Forget them…"), self._forget_removed_samples)
        cards = tab(
            setting(
                self.tr("Lock when unused"),
                self.tr(
                    "AUM also locks after sleep, and with the screen where the desktop says so."
                ),
                self.idle,
            ),
            setting(
                self.tr("Backups"),
                self.backups,
                Button(self.tr("Check the vault"), self._check),
                Button(self.tr("Back up now…"), self._pick_backup),
            ),
            setting(
                self.tr("Passphrase and recovery code"),
                self.tr("Either one opens the vault. Backups that you made keep the old ones."),
                Button(self.tr("Change passphrase…"), self._change_passphrase),
                Button(self.tr("New code…"), partial(self._new_code, rotate=False)),
            ),
            setting(
                self.tr("Unlock without typing"),
                self.tr("Anyone who can use your account on this computer could then open AUM."),
                self.keyring,
            ),
            setting(
                self.tr("The vault's key"),
                self.tr(
                    "Change it if someone may have an old copy of your vault and its passphrase. "
                    "The automatic backups start afresh."
                ),
                Button(self.tr("Change key…"), partial(self._new_code, rotate=True)),
            ),
            setting(self.tr("Removed samples"), self._removed, self._forget),
            setting(
                self.tr("Delete everything"),
                self.tr("Removes the vault and its automatic backups from this computer."),
                Button(self.tr("Delete…"), self._delete_everything),
            ),
        )
        self.setLayout(column(self.notice, self.warning, cards, gap=0))

    def refresh(self) -> None:
        session = self._session
        self._jobs.read(
            self,
            lambda: (
                session.settings.load(),
                session.keys.uses_keyring(),
                session.backups.automatic(),
                session.keys.backup_warning(),
                len(session.forgetting.removed_samples()),
            ),
            lambda loaded: self._loaded(*loaded),
        )

    def _loaded(
        self, settings: Settings, keyring: bool, backups: list[Backup], warning: str, removed: int
    ) -> None:
        self.warning.tell(warning, "warning")
        self._forget.setEnabled(bool(removed))
        held = self.tr(
            "The log and the automatic backups may still hold {samples} that you removed."
        )
        self._removed.setText(
            held.format(samples=counted(removed, "sample"))
            if removed
            else self.tr("None is waiting to be forgotten.")
        )
        minutes = sorted({*_IDLE_MINUTES, settings.idle_minutes} - {0})
        options = [(n, self.tr("After {time}").format(time=counted(n, "minute"))) for n in minutes]
        self.idle.set_options([*options, (0, self.tr("Never"))])
        self.idle.choose(settings.idle_minutes)
        self.keyring.setChecked(keyring)
        if backups:
            made = self.tr("Last automatic one: {time}.").format(
                time=phrases.moment(backups[0].made)
            )
        else:
            made = self.tr("AUM makes one when you lock or quit.")
        self.backups.setText(
            made + self.tr(" Those share the vault's disk, so keep one elsewhere too.")
        )

    def _set_idle(self, minutes: int) -> None:
        self._jobs.write(self, partial(self._session.settings.change, idle_minutes=minutes))

    def _run(self, work: Action, success: str) -> None:
        def end(error: BaseException | None) -> None:
            self.notice.tell(describe(error) if error else success, "error" if error else "info")
            self.refresh()

        self.notice.tell(self.tr("Working…"))
        self._jobs.start(self, lambda *_: work(), lambda _: end(None), end)

    def _use_keyring(self, wanted: bool) -> None:
        self._run(partial(self._session.keys.use_keyring, wanted), "")

    def _check(self) -> None:
        self._run(self._session.backups.verify, self.tr("Every page was read. The vault is sound."))

    def _pick_backup(self) -> None:
        pick_new_file(
            self, self.tr("Back up the vault"), f"aum-{date.today()}{SUFFIX}", self._back_up
        )

    def _back_up(self, path: Path) -> None:
        saved = self.tr("Saved and checked: {file}. It opens with today's passphrase or code.")
        self._run(partial(self._session.backups.save, path), saved.format(file=path))

    def _tell_after(self, dialog: Dialog, text: str) -> None:
        dialog.accepted.connect(lambda: self.notice.tell(text))
        dialog.accepted.connect(self.refresh)

    def _forget_removed_samples(self) -> None:
        dialog = forget_removed_samples(self, self._session.forgetting, self._jobs)
        dialog.finished.connect(self.refresh)

    def _change_passphrase(self) -> None:
        dialog = PassphraseDialog(self, self._session.keys, self._jobs)
        self._tell_after(dialog, self.tr("The passphrase is changed."))

    def _new_code(self, *, rotate: bool) -> None:
        dialog = NewCodeDialog(self, self._session.keys, self._jobs, self._clipboard, rotate=rotate)
        self._tell_after(dialog, self.tr("Done. The new recovery code is in force."))

    def _delete_everything(self) -> None:
        dialog = DeleteEverythingDialog(self, self._session.keys, self._jobs)
        dialog.accepted.connect(self._links.delete_everything, Qt.ConnectionType.QueuedConnection)
