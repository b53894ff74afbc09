"""The user's mail accounts, and how far each has been fetched."""

import json
from datetime import datetime

from aum_core.domain.mailboxes import Mailbox
from aum_core.vault.database import Database


class MailboxStore:
    """Keeps a password only if it is given one."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Mailbox]:
        rows = self._database.query(
            """SELECT address, server, me, password != '',
                (SELECT max(added_at) FROM fetched WHERE mailbox = address)
            FROM mailboxes ORDER BY address"""
        )
        return [
            Mailbox(
                address,
                server,
                tuple(json.loads(me)),
                bool(kept),
                time and datetime.fromisoformat(time),
            )
            for address, server, me, kept, time in rows
        ]

    def password(self, address: str) -> str:
        return (
            self._database.value("SELECT password FROM mailboxes WHERE address = ?", (address,))
            or ""
        )

    def save(self, mailbox: Mailbox, password: str) -> None:
        """With another server or other senders, all is to be fetched again."""
        row = (mailbox.address, mailbox.server, json.dumps(sorted(mailbox.me)))
        with self._database.transaction():
            self._database.query(
                "DELETE FROM mailboxes WHERE address = ? AND (server != ? OR me != ?)", row
            )
            self._database.query(
                "INSERT INTO mailboxes VALUES (?1, ?2, ?3, ?4) "
                "ON CONFLICT DO UPDATE SET password = ?4",
                (*row, password),
            )

    def remove(self, address: str) -> None:
        self._database.query("DELETE FROM mailboxes WHERE address = ?", (address,))

    def fetched(self, address: str, validity: int) -> list[range]:
        rows = self._database.query(
            "SELECT first, last FROM fetched WHERE mailbox = ? AND validity = ?",
            (address, validity),
        )
        return [range(first, last + 1) for first, last in rows]

    def note_fetched(self, address: str, validity: int, uids: range, added_at: str) -> None:
        if uids:
            self._database.query(
                "INSERT INTO fetched SELECT address, ?, ?, ?, ? FROM mailboxes WHERE address = ?",
                (validity, uids[0], uids[-1], added_at, address),
            )

    def undo(self, added_at: str) -> None:
        self._database.query("DELETE FROM fetched WHERE added_at = ?", (added_at,))
