"""People, their addresses, and the index by which a name finds them."""

import json
from collections.abc import Collection, Sequence

from aum_core.domain.errors import NotFound
from aum_core.domain.people import Person
from aum_core.domain.writing import Correspondent
from aum_core.language.names import name_words
from aum_core.vault import endings
from aum_core.vault.database import Database, Row

_LIST = "SELECT value FROM json_each(?)"


class PeopleStore:
    """Finding one person costs the same however many there are."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Person]:
        """Those with the most messages first, as in every list here."""
        return self._where("1")

    def get(self, person: int) -> Person:
        if found := self.find(person):
            return found
        raise NotFound("That person is no longer in the library.")

    def find(self, person: int) -> Person | None:
        return next(iter(self._where("p.id = ?", person)), None)

    def at(self, address: str) -> Person | None:
        wanted = "p.id = (SELECT person FROM addresses WHERE key = ?)"
        return next(iter(self._where(wanted, address.casefold())), None)

    def named(self, name: str) -> list[Person]:
        """Everyone who has each word of this name in theirs, or in what the user calls them."""
        words = set(name_words(name))
        return self._where(
            f"""p.id IN (SELECT person FROM name_words WHERE word IN ({_LIST})
                GROUP BY person HAVING count(*) = ?)""",
            json.dumps(list(words)),
            len(words),
        )

    def name_words(self, among: Collection[str] | None = None) -> set[str]:
        """The words of everyone's names, or those of `among` that are in someone's name."""
        if among is None:
            rows = self._database.query("SELECT DISTINCT word FROM name_words")
        else:
            rows = self._database.query(
                f"{_LIST} WHERE EXISTS (SELECT 1 FROM name_words WHERE word = value)",
                (json.dumps(list(among)),),
            )
        return {word for (word,) in rows}

    def id_for(self, correspondent: Correspondent) -> int:
        """The person at this address, or else with this full name, who is added if need be."""
        query, key = self._database.query, correspondent.address.casefold()
        name = correspondent.name or correspondent.address
        if rows := query(
            "SELECT id, name FROM addresses JOIN people ON id = person WHERE key = ?", (key,)
        ):
            person: int = rows[0][0]
            if rows[0][1].casefold() == key and name.casefold() != key:
                query("UPDATE people SET name = ? WHERE id = ? AND NOT edited", (name, person))
                self._index(person)
            return person
        person = self._with_full_name(correspondent.name) or self._database.value(
            "INSERT INTO people (name) VALUES (?) RETURNING id", (name,)
        )
        query("INSERT INTO addresses VALUES (?, ?, ?)", (key, correspondent.address, person))
        self._index(person)
        return person

    def save(self, person: Person, *, by_user: bool) -> None:
        """Store their name, greeting and ending. What the user has set, only the user changes."""
        self._database.query(
            """UPDATE people SET name = ?, called = ?, greeting = ?, ending = ?, edited = ?5
            WHERE id = ? AND (?5 OR NOT edited)""",
            (
                *(person.name, person.called, person.greeting, endings.dumped(person.ending)),
                *(by_user, person.id),
            ),
        )
        self._database.query(
            "UPDATE people SET language = ? WHERE id = ?", (person.language, person.id)
        )
        self._index(person.id)

    def move(self, people: Sequence[int], audience: str) -> None:
        self._database.query(
            f"""UPDATE people SET audience = (SELECT id FROM audiences WHERE name = ?)
            WHERE id IN ({_LIST})""",
            (audience, json.dumps(people)),
        )

    def remove(self, person: int) -> None:
        self._database.query("DELETE FROM people WHERE id = ?", (person,))

    def remove_those_without_messages(self) -> None:
        """Not one whom the user has edited or had a draft for, who is still of use."""
        self._database.query(
            """DELETE FROM people WHERE messages = 0 AND NOT edited
            AND NOT EXISTS (SELECT 1 FROM disclosures WHERE person = people.id)"""
        )

    def _with_full_name(self, name: str) -> int | None:
        """Two addresses that go by "Tom" may be two people. Two for "Tom Baker" are hardly ever."""
        words = name_words(name)
        if len(words) < 2 or "@" in name:
            return None
        return next((p.id for p in self.named(name) if name_words(p.name) == words), None)

    def _index(self, person: int) -> None:
        query = self._database.query
        for name, called in query("SELECT name, called FROM people WHERE id = ?", (person,)):
            query("DELETE FROM name_words WHERE person = ?", (person,))
            # Someone known only as tom.baker@example.org is found as Tom.
            for word in set(name_words(f"{name.partition('@')[0]} {called}")):
                query("INSERT INTO name_words VALUES (?, ?)", (word, person))

    def _where(self, condition: str, *parameters: object) -> list[Person]:
        rows = self._database.query(
            f"""SELECT p.id, p.name,
                (SELECT json_group_array(address) FROM addresses WHERE person = p.id),
                messages, ifnull(a.name, ''), called, greeting, ending, language
            FROM people AS p LEFT JOIN audiences AS a ON a.id = p.audience
            WHERE {condition} ORDER BY messages DESC, p.id""",
            parameters,
        )
        return list(map(_person, rows))


def _person(row: Row) -> Person:
    person, name, at, count, audience, called, greeting, ending, language = row
    addresses, ending = tuple(json.loads(at)), endings.loaded(ending)
    return Person(person, name, addresses, count, audience, called, greeting, ending, language)
