"""Reading the user's sent mail from their mail server, when they ask. No password comes out."""

import re
from dataclasses import replace
from functools import partial

from aum_core import bundled
from aum_core.domain.coaching import WritingReport
from aum_core.domain.errors import InvalidInput, NotFound
from aum_core.domain.mailboxes import Mailbox, MailService
from aum_core.domain.text import checked_text
from aum_core.domain.work import Cancellation, OnProgress, ignore
from aum_core.domain.writing import Author
from aum_core.services.library import LibraryService
from aum_core.vault.stores import Stores

_SERVER = re.compile(r"(?:[\w-]{1,63}(?:\.[\w-]{1,63})*|\[[\da-f:]+\])(?::(\d{1,5}))?")
_MOST_CHARS = 320


def service_of(address_or_server: str) -> MailService | None:
    """The large provider that an address or a server belongs to. Opens no connection."""
    name = address_or_server.strip().lower().rpartition("@")[2].partition(":")[0]
    known = (each for each in bundled.mail_services() if name in (*each.domains, each.server))
    return next(known, None) if name else None


class MailboxService:
    """The user's mail accounts. Only `senders` and `fetch` open a connection."""

    def __init__(self, stores: Stores, library: LibraryService) -> None:
        self._store = stores.mailboxes
        self._library = library

    def all(self) -> list[Mailbox]:
        return self._store.all()

    def get(self, address: str) -> Mailbox:
        for mailbox in self.all():
            if mailbox.address.casefold() == address.strip().casefold():
                return mailbox
        raise NotFound(f"No mailbox is connected for {address!r}.")

    def senders(
        self, mailbox: Mailbox, password: str, cancellation: Cancellation | None = None
    ) -> list[Author]:
        """Sign in, and say who sent its newest messages. With several, the user must choose."""
        # Imported late, to keep the readers off the start-up path.
        from aum_core.sources.download import senders

        return senders(
            _checked(mailbox), _checked_password(password), cancellation or Cancellation()
        )

    def save(self, mailbox: Mailbox, password: str = "") -> Mailbox:
        """Give the password only if the user wishes it kept. Any earlier one goes."""
        mailbox = _checked(mailbox)
        self._store.save(mailbox, password and _checked_password(password))
        return self.get(mailbox.address)

    def remove(self, address: str) -> None:
        """Its password goes. Its messages stay in the library."""
        self._store.remove(self.get(address).address)

    def fetch(
        self,
        address: str,
        password: str = "",
        on_progress: OnProgress = ignore,
        cancellation: Cancellation | None = None,
    ) -> WritingReport:
        """Like `LibraryService.add`, for the messages not yet fetched, newest first.

        What has come is kept if it is cancelled, and if the connection drops, which the report's
        tally then says. The next call goes on from there.
        """
        from aum_core.sources.download import Download

        mailbox, cancellation = self.get(address), cancellation or Cancellation()
        password = _checked_password(password or self._store.password(mailbox.address))
        download = Download(mailbox, password, partial(self._store.fetched, mailbox.address))

        def stored(mark: str) -> None:
            self._store.note_fetched(mailbox.address, download.validity, download.covered, mark)

        read = partial(download.texts, mailbox.me, on_progress, cancellation)
        return self._library._add_fetched(read, stored, on_progress, cancellation)


def _checked(mailbox: Mailbox) -> Mailbox:
    address = checked_text(mailbox.address, "The address", _MOST_CHARS)
    if not address.isprintable():
        raise InvalidInput("The address must be on one line.")
    server = mailbox.server.strip().lower().removeprefix("imaps://").rstrip("/")
    service = service_of(server or address)
    if service and not service.server:
        raise InvalidInput(service.about)
    # A guess could send the password to a stranger.
    if not (server := server or (service.server if service else "")):
        raise InvalidInput("Name the IMAP server. Your mail provider's help pages give it.")
    if not (found := _SERVER.fullmatch(server)) or not 0 < int(found[1] or 1) < 2**16:
        raise InvalidInput("The server is a name such as imap.example.org, perhaps with :993.")
    me = [checked_text(name, "The sender", _MOST_CHARS) for name in mailbox.me] or [address]
    return replace(mailbox, address=address, server=server, me=tuple(dict.fromkeys(me)))


def _checked_password(password: str) -> str:
    if not password or not password.isprintable() or len(password) > _MOST_CHARS:
        raise InvalidInput("Give the mailbox's password, on one line.")
    return password
