"""An account's Sent folder, over IMAP: opened read-only, over verified TLS, and never changed."""

import imaplib
import re
import socket
import ssl
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import truststore
from imap_tools.errors import ImapToolsError, MailboxLoginError
from imap_tools.mailbox import BaseMailBox, MailBox, MailBoxStartTls

from aum_core.domain import limits as library_limits
from aum_core.domain.errors import MailboxError
from aum_core.domain.mailboxes import IMAP_PORT, STARTTLS_PORTS, Mailbox
from aum_core.domain.work import Cancellation
from aum_core.sources import folders, limits

_SILENCE_SECONDS = 60
_UID = re.compile(rb"UID (\d+)")
# A search's answer is one line, and imaplib refuses a line of over a megabyte.
_SEARCHED_AT_ONCE = 20_000
_NO_TLS = re.compile("WRONG_VERSION|RECORD_LAYER|TLS not supported")
_FAULTS = (OSError, imaplib.IMAP4.error, ImapToolsError, ValueError)


class SentFolder:
    """`uids` has the newest first. They stay valid for as long as `validity` is the same."""

    def __init__(self, box: BaseMailBox, host: str, cancellation: Cancellation) -> None:
        self._client, self._host, self._cancellation = box.client, host, cancellation
        count = int(box.folder.set(_sent_among(box, host), readonly=True)[1][0])
        self.validity = int(self._client.response("UIDVALIDITY")[1][0] or 0)
        oldest = max(1, count - library_limits.LIBRARY_MESSAGES + 1)
        self.too_old = oldest - 1
        self.uids: list[int] = []
        for start in range(oldest, count + 1, _SEARCHED_AT_ONCE):
            some = f"{start}:{min(count, start + _SEARCHED_AT_ONCE - 1)}"
            self.uids += map(int, box.uids(f"{some} UNDELETED", charset=None))
        self.uids.sort(reverse=True)

    def messages(self, uids: Sequence[int]) -> Iterator[tuple[int, bytes]]:
        """In the given order. Each is cut one byte past the limit, before any large attachment."""
        return self._fetch(uids, f"BODY.PEEK[]<0.{limits.FETCHED_BYTES + 1}>")

    def headers(self, uids: Sequence[int]) -> Iterator[tuple[int, bytes]]:
        return self._fetch(uids, "BODY.PEEK[HEADER.FIELDS (FROM MESSAGE-ID DATE)]")

    def _fetch(self, uids: Sequence[int], part: str) -> Iterator[tuple[int, bytes]]:
        for start in range(0, len(uids), limits.FETCHED_AT_ONCE):
            batch = uids[start : start + limits.FETCHED_AT_ONCE]
            with _explained(self._host, self._cancellation):
                status, lines = self._client.uid(
                    "FETCH", ",".join(map(str, batch)), f"(UID {part})"
                )
                if status != "OK":
                    raise MailboxError(f"{self._host} would not hand over some of the messages.")
            found = dict(_by_uid(lines))
            # One that is missing has been deleted in the meantime.
            yield from ((uid, found[uid]) for uid in batch if uid in found)


@contextmanager
def sent_folder(
    mailbox: Mailbox, password: str, cancellation: Cancellation
) -> Iterator[SentFolder]:
    """Raises MailboxError or Cancelled, as do the folder's methods."""
    server = urlsplit(f"//{mailbox.server}")
    host, port = server.hostname or "", server.port or IMAP_PORT
    connect = MailBoxStartTls if port in STARTTLS_PORTS else MailBox
    trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    with _explained(host, cancellation):
        box = connect(host, port, timeout=_SILENCE_SECONDS, ssl_context=trust)
    line = box.client.socket()
    try:
        with cancellation.interrupting(lambda: _hang_up(line)):
            with _explained(host, cancellation):
                sign_in = box.login if f"{mailbox.address}{password}".isascii() else box.login_utf8
                sign_in(mailbox.address, password, initial_folder=None)
                folder = SentFolder(box, host, cancellation)
            yield folder
    finally:
        with suppress(*_FAULTS):
            box.client.shutdown()
        line.close()


def _hang_up(line: socket.socket) -> None:
    """Below TLS, which another thread may be reading."""
    with suppress(OSError):
        socket.socket.shutdown(line, socket.SHUT_RDWR)


def _sent_among(box: BaseMailBox, host: str) -> str:
    listed = [each for each in box.folder.list() if "\\Noselect" not in each.flags]
    marked = [each for each in listed if "\\Sent" in each.flags]
    named = [each for each in listed if folders.is_sent(each.name.split(each.delim or "/")[-1])]
    if not (marked or named):
        raise MailboxError(f"AUM found no folder of sent mail at {host}. Export that mail instead.")
    return (marked or named)[0].name


def _by_uid(lines: Sequence[object]) -> Iterator[tuple[int, bytes]]:
    """A server may give the UID before the message or after it."""
    for line, following in zip(lines, [*lines[1:], b""], strict=True):
        if isinstance(line, tuple):
            after = following if isinstance(following, bytes) else b""
            if uid := _UID.search(line[0] + after):
                yield int(uid[1]), line[1]


@contextmanager
def _explained(host: str, cancellation: Cancellation) -> Iterator[None]:
    try:
        yield
    except _FAULTS as error:
        cancellation.check()
        raise MailboxError(_cause(error, host)) from None
    cancellation.check()


def _cause(error: Exception, host: str) -> str:
    """A server's own words are left out, since they may repeat what it was sent."""
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            f"The certificate of {host} is not trusted ({error.verify_message or error}), so your "
            "password was not sent. Check the server's name."
        )
    if isinstance(error, ssl.SSLError | imaplib.IMAP4.abort) and _NO_TLS.search(str(error)):
        return f"{host} offers no TLS on that port, so your password was not sent."
    if isinstance(error, MailboxLoginError) or "AUTHENTICATIONFAILED" in str(error):
        return (
            f"{host} refused the address or the password. Most providers want an app password, and "
            "not the one that you sign in with."
        )
    if isinstance(error, socket.gaierror):
        return f"AUM could not find {host}. Check its name, and your connection."
    if isinstance(error, ConnectionRefusedError):
        return f"{host} refused the connection. Check its name and port."
    if isinstance(error, TimeoutError):
        return f"{host} did not answer within {_SILENCE_SECONDS} seconds."
    if isinstance(error, OSError | imaplib.IMAP4.abort):
        return f"The connection to {host} was dropped."
    return f"{host} gave an answer that AUM does not understand."
