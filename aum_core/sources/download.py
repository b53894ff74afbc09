"""One pass over the messages of a Sent folder that have not been fetched before."""

from collections.abc import Callable, Collection, Iterator, Sequence

from aum_core.domain.errors import Cancelled, MailboxError
from aum_core.domain.mailboxes import Mailbox
from aum_core.domain.work import Cancellation, OnProgress, Progress, ignore
from aum_core.domain.writing import Author, OwnText, Tally
from aum_core.sources import imap, limits, mail
from aum_core.sources.entries import warner
from aum_core.sources.own import texts_of
from aum_core.sources.reading import ranked
from aum_core.sources.records import Record, Skip

_SENDERS_OF = 500

Fetched = Callable[[int], Sequence[range]]
"""Gives the UIDs that need no fetching, for a folder of this validity."""


def senders(mailbox: Mailbox, password: str, cancellation: Cancellation) -> list[Author]:
    """Who sent the newest messages, from their headers alone."""
    with imap.sent_folder(mailbox, password, cancellation) as folder:
        headers = folder.headers(folder.uids[:_SENDERS_OF])
        return ranked(mail.record_of(head, ignore) for _, head in headers)


class Download:
    """Once a message has come, a stop or a dropped connection only ends `texts` early."""

    def __init__(self, mailbox: Mailbox, password: str, fetched: Fetched) -> None:
        self._mailbox, self._password, self._fetched = mailbox, password, fetched
        self.validity = 0
        self.covered = range(0)
        """The UIDs that have now been dealt with."""

    def texts(
        self, me: Collection[str], on_progress: OnProgress, cancellation: Cancellation, tally: Tally
    ) -> Iterator[OwnText]:
        return texts_of(self._records(tally, on_progress, cancellation), me, tally)

    def _records(
        self, tally: Tally, on_progress: OnProgress, cancellation: Cancellation
    ) -> Iterator[Record | Skip]:
        with imap.sent_folder(self._mailbox, self._password, cancellation) as folder:
            self.validity, done = folder.validity, self._fetched(folder.validity)
            wanted = [uid for uid in folder.uids if not any(uid in each for each in done)]
            if folder.too_old:
                tally.skipped["older than the library has room for"] += folder.too_old
            warn, count = warner(self._mailbox.address, tally), 0
            try:
                for count, (uid, message) in enumerate(folder.messages(wanted), 1):
                    self.covered = range(uid, wanted[0] + 1)
                    if count % limits.FETCHED_AT_ONCE == 1:
                        on_progress(Progress("Fetching your sent mail", count, len(wanted)))
                    yield mail.record_of(message, warn, most=limits.FETCHED_BYTES)
            except (Cancelled, MailboxError) as error:
                if not count:
                    raise
                got = f"AUM has {count:,} of {len(wanted):,} messages. Fetch again for the rest."
                tally.problems.append(f"{error} {got}")
