"""The user's own messages. They are read a few at a time, and never all at once."""

import hashlib
import json
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime

from aum_core.domain.learning import Register
from aum_core.domain.library import Message
from aum_core.domain.writing import OwnText
from aum_core.vault.database import Database, Row, stamp
from aum_core.vault.people_store import PeopleStore

_BATCH = 500
_LIST = "SELECT value FROM json_each(?)"
_IN_AUDIENCE = "audience = (SELECT id FROM audiences WHERE name = ?)"
_WITH_PERSON = "id IN (SELECT message FROM recipients WHERE person = ?)"
_COLUMNS = """id, text, medium, sent_at, signature, added_at,
    (SELECT json_group_array(name) FROM recipients AS r JOIN people AS p ON p.id = r.person
    WHERE message = m.id)"""


class LibraryStore:
    """Adds, reads and deletes messages. Every list has the newest first."""

    def __init__(self, database: Database, people: PeopleStore) -> None:
        self._database = database
        self._people = people

    def add(self, own: OwnText, medium: Register, added_at: str, audience: str = "") -> bool:
        """Return whether it was new. `audience` is for a message whose person has none."""
        query = self._database.query
        sent_at = stamp(own.sent_at) if own.sent_at else ""
        to = [recipient.address.casefold() for recipient in own.recipients]
        content = _digest(sorted(to), sent_at, own.text.split())
        identity = _digest(own.identity) if own.identity else content
        if query(
            """SELECT 1 FROM messages WHERE identity = ?1 OR content = ?2
            UNION ALL SELECT 1 FROM deleted_messages WHERE digest IN (?1, ?2)""",
            (identity, content),
        ):
            return False
        people = list(dict.fromkeys(map(self._people.id_for, own.recipients)))
        message = self._database.value(
            """INSERT INTO messages
                (identity, content, added_at, sent_at, medium, person, signature, text, audience)
            VALUES (?, ?, ?, ?, ?, ?6, ?, ?, ifnull(
                (SELECT audience FROM people WHERE id = ?6),
                (SELECT id FROM audiences WHERE name = ?)))
            RETURNING id""",
            (
                *(identity, content, added_at, sent_at, medium.value),
                *(people[0] if people else None, own.signature, own.text, audience),
            ),
        )
        for position, person in enumerate(people):
            query("INSERT INTO recipients VALUES (?, ?, ?)", (message, position, person))
        return True

    def count(self, audience: str = "") -> int:
        where, parameters = (_IN_AUDIENCE, [audience]) if audience else ("1", [])
        count: int = self._database.value(
            f"SELECT count(*) FROM messages WHERE {where}", parameters
        )
        return count

    def get(self, messages: Collection[int]) -> list[Message]:
        return self._read(f"id IN ({_LIST})", [json.dumps(list(messages))], len(messages))

    def each(
        self, *, audience: str = "", person: int | None = None, after: Message | None = None
    ) -> Iterator[Message]:
        """Read in batches, so that other work on the vault goes on in between."""
        where, parameters = ["1"], list[object]()
        if audience:
            where.append(_IN_AUDIENCE)
            parameters.append(audience)
        if person is not None:
            where.append(_WITH_PERSON)
            parameters.append(person)
        while True:
            last = (_stored_time(after), after.id) if after else ("~", 0)
            condition = " AND ".join([*where, "(sent_at, id) < (?, ?)"])
            if not (batch := self._read(condition, [*parameters, *last], _BATCH)):
                return
            yield from batch
            after = batch[-1]

    def latest_to(self, person: int, most: int) -> list[Message]:
        """Those with this person as their first recipient, less any that were struck out."""
        return self._read("person = ? AND NOT struck", [person], most)

    def latest_with(self, person: int, most: int) -> list[Message]:
        """Those with this person anywhere among their recipients."""
        return self._read(_WITH_PERSON, [person], most)

    def latest_in(self, audience: str, most: int) -> list[Message]:
        return self._read(f"{_IN_AUDIENCE} AND NOT struck", [audience], most)

    def unsorted(self, medium: Register, most: int) -> list[Message]:
        """Those that went to nobody in particular, and have no audience yet."""
        return self._read(
            "person IS NULL AND audience IS NULL AND medium = ?", [medium.value], most
        )

    def sort(self, medium: Register, audience: str) -> None:
        """Give the `unsorted` messages of a medium to an audience."""
        self._database.query(
            """UPDATE messages SET audience = (SELECT id FROM audiences WHERE name = ?)
            WHERE person IS NULL AND audience IS NULL AND medium = ?""",
            (audience, medium.value),
        )

    def has_unsorted(self) -> bool:
        return bool(self._database.query("SELECT 1 FROM messages WHERE audience IS NULL LIMIT 1"))

    def usable(self, messages: Collection[int]) -> set[int]:
        """Those of these that are still here, and have not been struck out."""
        return set(self._ids(f"id IN ({_LIST}) AND NOT struck", json.dumps(list(messages))))

    def strike(self, messages: Collection[int]) -> None:
        self._database.query(
            f"UPDATE messages SET struck = 1 WHERE id IN ({_LIST})", (json.dumps(list(messages)),)
        )

    def forget_disguises(self, messages: Collection[int]) -> None:
        self._database.query(
            f"UPDATE messages SET disguised = '' WHERE id IN ({_LIST})",
            (json.dumps(list(messages)),),
        )

    def audiences_of(self, messages: Collection[int]) -> list[str]:
        rows = self._database.query(
            f"""SELECT DISTINCT a.name FROM messages AS m JOIN audiences AS a ON a.id = m.audience
            WHERE m.id IN ({_LIST})""",
            (json.dumps(list(messages)),),
        )
        return [name for (name,) in rows]

    def disguises(self, messages: Collection[int]) -> dict[int, str]:
        """How each of these has read on a card, if it has been on one."""
        return dict(
            self._database.query(
                f"SELECT id, disguised FROM messages WHERE id IN ({_LIST}) AND disguised != ''",
                (json.dumps(list(messages)),),
            )
        )

    def set_disguise(self, message: int, text: str) -> None:
        self._database.query("UPDATE messages SET disguised = ? WHERE id = ?", (text, message))

    def added_at(self, time: str) -> list[int]:
        return self._ids("added_at = ?", time)

    def people_in(self, messages: Collection[int]) -> set[int]:
        rows = self._database.query(
            f"SELECT DISTINCT person FROM recipients WHERE message IN ({_LIST})",
            (json.dumps(list(messages)),),
        )
        return {person for (person,) in rows}

    def beyond(self, room: int) -> list[int]:
        """The oldest, which do not fit. One without a date counts by when it was added.

        One that has been on a card always stays.
        """
        if self.count() <= room:
            return []
        order = "ORDER BY disguised = '', iif(sent_at = '', added_at, sent_at) DESC, id DESC"
        return self._ids(f"1 {order} LIMIT -1 OFFSET ?", room)

    def remove(self, messages: Sequence[int], *, for_good: bool = False) -> None:
        """With `for_good`, no later import brings them back."""
        ids = [json.dumps(messages)]
        for column in ("identity", "content") if for_good else ():
            self._database.query(
                f"""INSERT OR IGNORE INTO deleted_messages
                SELECT {column} FROM messages WHERE id IN ({_LIST})""",
                ids,
            )
        self._database.query(f"DELETE FROM messages WHERE id IN ({_LIST})", ids)

    def _ids(self, condition: str, parameter: object) -> list[int]:
        rows = self._database.query(f"SELECT id FROM messages WHERE {condition}", (parameter,))
        return [message for (message,) in rows]

    def _read(self, condition: str, parameters: Sequence[object], most: int) -> list[Message]:
        rows = self._database.query(
            f"""SELECT {_COLUMNS} FROM messages AS m WHERE {condition}
            ORDER BY sent_at DESC, id DESC LIMIT ?""",
            (*parameters, most),
        )
        return [_message(row) for row in rows]


def _message(row: Row) -> Message:
    message, text, medium, sent_at, signature, added_at, to = row
    return Message(
        id=message,
        text=text,
        medium=Register(medium),
        sent_at=datetime.fromisoformat(sent_at) if sent_at else None,
        to=tuple(json.loads(to)),
        signature=signature,
        version=f"message:{message}@{added_at}",
    )


def _stored_time(message: Message) -> str:
    return stamp(message.sent_at) if message.sent_at else ""


def _digest(*parts: object) -> bytes:
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=16).digest()
