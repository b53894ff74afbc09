"""Signing in to a mailbox."""

from collections.abc import Callable
from dataclasses import dataclass, field

from PySide6.QtWidgets import QWidget

from aum_app.widgets.controls import CheckBox, ProgressBar
from aum_app.widgets.dialogs import Dialog, form
from aum_app.widgets.text import Label, LineEdit
from aum_app.window.background.jobs import Jobs
from aum_core.domain.mailboxes import Mailbox
from aum_core.domain.work import Cancellation
from aum_core.domain.writing import Author
from aum_core.services.mailboxes import MailboxService, service_of


@dataclass(frozen=True)
class SignedIn:
    """An account whose server has just accepted its password."""

    mailbox: Mailbox
    password: str = field(repr=False)
    keep_password: bool
    senders: list[Author]


class MailboxDialog(Dialog):
    """Stays open, with what was typed, until the server accepts the password. It stores nothing."""

    def __init__(
        self,
        parent: QWidget,
        mailboxes: MailboxService,
        jobs: Jobs,
        then: Callable[[SignedIn], None],
        known: Mailbox | None = None,
    ) -> None:
        super().__init__(parent, self.tr("Connect a mailbox"), self.tr("Sign in"), 520)
        self._mailboxes, self._jobs, self._then, self._known = mailboxes, jobs, then, known
        self._asking = Cancellation()
        self.address = LineEdit(self.tr("Email address"))
        self.server = LineEdit(self.tr("IMAP server"), "imap.example.org")
        self.password = LineEdit(self.tr("App password"), secret=True)
        self.keep = CheckBox(self.tr("Keep the password in my vault"))
        self.about = Label("", "small")
        self._busy = ProgressBar(self.tr("Signing in"))
        self.address.textChanged.connect(self._fill_in_server)
        self.server.textChanged.connect(self._explain)
        self.password.returnPressed.connect(self.confirm.click)
        self.finished.connect(lambda: self._asking.cancel())
        if known:
            self.address.setText(known.address)
            self.server.setText(known.server)
        lead = self.tr("AUM reads your Sent folder and changes nothing, and only when you ask.")
        boxes = (self.address, self.server, self.password)
        rows = form(*((box.accessibleName(), box) for box in boxes))
        self.present(Label(lead, "muted"), rows, self.about, self.keep, self._busy)
        self._explain()
        (self.password if known else self.address).setFocus()

    def submit(self) -> None:
        address, password = self.address.text().strip(), self.password.text()
        me = self._known.me if self._known and self._known.address == address else ()
        mailbox, keep = Mailbox(address, self.server.text(), me), self.keep.isChecked()

        def signed_in(senders: list[Author]) -> None:
            self.accept()
            self._then(SignedIn(mailbox, password, keep, senders))

        self.working()
        self._busy.show_share(0, 0)
        self._asking = self._jobs.start(
            self,
            lambda _, stop: self._mailboxes.senders(mailbox, password, stop),
            signed_in,
            self.failed,
        )

    def failed(self, error: BaseException) -> None:
        self._busy.hide()
        super().failed(error)

    def _fill_in_server(self, address: str) -> None:
        if not self.server.isModified():
            service = service_of(address) if "@" in address else None
            self.server.setText(service.server if service else "")
        self._explain()

    def _explain(self) -> None:
        service = service_of(self.server.text() or self.address.text())
        usual = self.tr("Most providers want an app password, made in your account's settings.")
        self.about.setText(service.about if service else usual)
        self.password.setEnabled(service is None or bool(service.server))
