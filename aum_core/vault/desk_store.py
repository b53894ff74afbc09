"""What was on the Write page when the vault was last locked."""

from aum_core.domain.text import storable
from aum_core.domain.upkeep import Desk
from aum_core.vault.database import Database


class DeskStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def load(self) -> Desk:
        return Desk(**dict(self._database.query("SELECT part, text FROM desk")))

    def save(self, desk: Desk) -> None:
        if desk != self.load():
            with self._database.transaction():
                for part, text in vars(desk).items():
                    self._database.query("REPLACE INTO desk VALUES (?, ?)", (part, storable(text)))
