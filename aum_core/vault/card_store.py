"""Voice cards."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from datetime import datetime

from aum_core.domain.cards import CARD_PREFIX, Card, CardMessage, Correction, Habit, Rule
from aum_core.domain.errors import NotFound
from aum_core.domain.learning import Habits
from aum_core.domain.sharing import Sharing
from aum_core.vault import endings
from aum_core.vault.database import Database, Row, stamp

ROWS = """SELECT c.id, a.name, messages, habits, rules, sharing, reviewed_at, lender, formality,
        protection_reduced, ending, language
    FROM cards AS c JOIN audiences AS a ON a.id = c.audience ORDER BY c.id"""
"""The query whose rows `card_from` reads."""


class CardStore:
    """Each audience's card, and the counts that its drafts are checked against."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Card]:
        return [card_from(row) for row in self._database.query(ROWS)]

    def of(self, audience: str) -> Card | None:
        """`audience` is spelt as it is stored."""
        return next((card for card in self.all() if card.audience == audience), None)

    def ensure(self, audience: str) -> Card:
        """The audience's card. If it has none, an empty one that awaits review."""
        self._database.query(
            """INSERT INTO cards (audience) SELECT id FROM audiences
            WHERE name = ? AND id NOT IN (SELECT audience FROM cards)""",
            (audience,),
        )
        if card := self.of(audience):
            return card
        raise NotFound(f"There is no audience called {audience!r}.")

    def fill(self, card: Card, counts: Habits) -> None:
        """Store what was learned from the messages. Its rules and its review stay as they are."""
        with self._database.transaction():
            self._set(
                card.id,
                messages=_dumped(card.messages),
                habits=_dumped(card.habits),
                lender=card.lender.removeprefix(CARD_PREFIX) or None,
                formality=card.formality,
                protection_reduced=card.protection_reduced,
                ending=endings.dumped(card.ending),
                language=card.language,
            )
            self._database.query(
                "REPLACE INTO card_counts VALUES (?, ?)", (card.id, counts.to_json())
            )

    def counts(self, card: int) -> Habits | None:
        text = self._database.value("SELECT json FROM card_counts WHERE card = ?", (card,))
        return Habits.from_json(text) if text else None

    def set_messages(self, card: int, messages: Sequence[CardMessage]) -> None:
        self._set(card, messages=_dumped(messages))

    def set_habits(self, card: int, habits: Sequence[Habit]) -> None:
        self._set(card, habits=_dumped(habits))

    def set_rules(self, card: int, rules: Sequence[Rule]) -> None:
        self._set(card, rules=_dumped(rules))

    def set_sharing(self, card: int, sharing: Sharing) -> None:
        self._set(card, sharing=sharing.value)

    def mark_reviewed(self, card: int, reviewed: bool = True) -> None:
        self._set(card, reviewed_at=stamp() if reviewed else None)

    def take_off(self, messages: Iterable[int]) -> None:
        """Remove these messages from every card that holds one."""
        gone = set(messages)
        for card in self.all():
            kept = [message for message in card.messages if message.id not in gone]
            if len(kept) < len(card.messages):
                self.set_messages(card.id, kept)

    def give(self, card: int, audience: str) -> None:
        """To an audience that has none."""
        self._database.query(
            "UPDATE cards SET audience = (SELECT id FROM audiences WHERE name = ?) WHERE id = ?",
            (audience, card),
        )

    def remove(self, card: int) -> None:
        self._database.query("DELETE FROM cards WHERE id = ?", (card,))

    def _set(self, card: int, **columns: object) -> None:
        assignments = ", ".join(f"{column} = ?" for column in columns)
        if not self._database.query(
            f"UPDATE cards SET {assignments} WHERE id = ? RETURNING id", (*columns.values(), card)
        ):
            raise NotFound(f"There is no card {card}.")


def card_from(row: Row) -> Card:
    card, audience, messages, habits, rules, sharing, reviewed, lender, formality, *rest = row
    reduced, ending, language = rest
    return Card(
        id=card,
        audience=audience,
        messages=tuple(CardMessage(*message) for message in json.loads(messages)),
        habits=tuple(Habit(*habit) for habit in json.loads(habits)),
        rules=tuple(Rule(Correction(*made), text) for made, text in json.loads(rules)),
        sharing=Sharing(sharing),
        reviewed_at=datetime.fromisoformat(reviewed) if reviewed else None,
        lender=f"{CARD_PREFIX}{lender}" if lender else "",
        formality=formality,
        protection_reduced=bool(reduced),
        ending=endings.loaded(ending),
        language=language,
    )


def _dumped(parts: Sequence[CardMessage | Habit | Rule]) -> str:
    return json.dumps([astuple(part) for part in parts], ensure_ascii=False)
