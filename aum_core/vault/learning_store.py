"""What AUM keeps about the user's habits and choices, apart from the model itself."""

import json
from datetime import datetime

from aum_core.domain.settings import Mode
from aum_core.vault.database import Database, stamp


class LearningStore:
    """Measured habits, kinds of edit, dismissed questions and the blind test's rounds."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def habits(self) -> str | None:
        text: str | None = self._database.value("SELECT json FROM habits")
        return text

    def set_habits(self, text: str | None) -> None:
        with self._database.transaction():
            self._database.query("DELETE FROM habits")
            if text:
                self._database.query("INSERT INTO habits VALUES (?)", (text,))

    def edits(self, most: int) -> dict[int, frozenset[str]]:
        """The latest, oldest first, by log entry."""
        rows = self._database.query("SELECT * FROM edits ORDER BY disclosure DESC LIMIT ?", (most,))
        return {entry: frozenset(json.loads(kinds)) for entry, kinds in reversed(rows)}

    def set_edit(self, entry: int, kinds: frozenset[str]) -> None:
        self._database.query("REPLACE INTO edits VALUES (?, ?)", (entry, json.dumps(sorted(kinds))))

    def dismissed_since(self, time: datetime) -> set[str]:
        rows = self._database.query("SELECT topic FROM dismissals WHERE time > ?", (stamp(time),))
        return {topic for (topic,) in rows}

    def dismiss(self, topic: str) -> None:
        self._database.query("REPLACE INTO dismissals VALUES (?, ?)", (topic, stamp()))

    def trials(self) -> list[tuple[str, Mode]]:
        """The situation and the winner of each round."""
        rows = self._database.query("SELECT situation, winner FROM trials ORDER BY id")
        return [(situation, Mode(winner)) for situation, winner in rows]

    def add_trial(self, situation: str, winner: Mode) -> None:
        self._database.query(
            "INSERT INTO trials VALUES (NULL, ?, ?, ?)", (stamp(), situation, winner.value)
        )

    def clear_trials(self) -> None:
        self._database.query("DELETE FROM trials")
