"""Sent mail without an export: from a mailbox, or from a mail program on this computer."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from aum_app import phrases
from aum_app.widgets.controls import Button, CheckBox, IconButton
from aum_app.widgets.layout import STRETCH, card, column, panel, refill, row
from aum_app.widgets.notice import Notice
from aum_app.widgets.rows import described
from aum_app.window.background.jobs import Jobs
from aum_core.domain.mailboxes import Mailbox, SentMailFound
from aum_core.services import learning
from aum_core.services.mailboxes import MailboxService


class MailSources(QWidget):
    """A card for each of the two. Nothing is looked for, or connected to, until the user asks."""

    connect_wanted = Signal()
    fetch_wanted = Signal(object)
    """A `Mailbox`."""
    chosen = Signal(object)
    """A list of paths."""

    def __init__(self, mailboxes: MailboxService, jobs: Jobs) -> None:
        super().__init__()
        self._mailboxes, self._jobs = mailboxes, jobs
        self._accounts, self._folders = column(gap=6), column(gap=4)
        self._notice = Notice()
        connect = Button(self.tr("Connect a mailbox…"), self.connect_wanted.emit)
        look = Button(self.tr("Look on this computer"), self._look)
        server = self.tr("Gmail, iCloud, Yahoo, or any other with IMAP and an app password.")
        here = self.tr("The sent mail that Thunderbird or Apple Mail keeps here.")
        self.setLayout(
            column(
                card(described(self.tr("Your mailbox"), server, connect), self._accounts),
                card(
                    described(self.tr("Your mail program"), here, look), self._notice, self._folders
                ),
            )
        )
        self._load()

    def _load(self) -> None:
        self._jobs.read(self, self._mailboxes.all, self._show_accounts)

    def _show_accounts(self, mailboxes: list[Mailbox]) -> None:
        refill(self._accounts, [self._account(mailbox) for mailbox in mailboxes])

    def _account(self, mailbox: Mailbox) -> QWidget:
        remove = partial(self._mailboxes.remove, mailbox.address)
        buttons = (
            Button(self.tr("Fetch new mail"), partial(self.fetch_wanted.emit, mailbox)),
            IconButton(
                "delete",
                self.tr("Disconnect {address}").format(address=mailbox.address),
                lambda: self._jobs.write(self, remove, lambda _: self._load()),
            ),
        )
        about = described(mailbox.address, phrases.mailbox(mailbox), *buttons)
        return panel(column(about, margin=(0, 6, 0, 0)), "ruled")

    def _look(self) -> None:
        self._jobs.read(
            self, learning.sent_mail_on_this_computer, self._show_found, self._notice.fail
        )

    def _show_found(self, found: SentMailFound) -> None:
        none = "" if found.folders else self.tr("AUM found no sent mail of either here.")
        self._notice.tell("\n".join(found.problems) or none, "warning")
        boxes = {
            each.path: CheckBox(
                ", ".join(filter(None, [each.program, each.account, each.path.stem]))
            )
            for each in found.folders
        }

        def read() -> None:
            if ticked := [path for path, box in boxes.items() if box.isChecked()]:
                self.chosen.emit(ticked)

        for box in boxes.values():
            box.setChecked(True)
        onward = panel(row(STRETCH, Button(self.tr("Read these"), read, "primary")))
        refill(self._folders, [*boxes.values(), onward] if boxes else [])
