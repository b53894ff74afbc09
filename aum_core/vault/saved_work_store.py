"""What the user is in the middle of writing, and their edits to drafts."""

from collections.abc import Sequence
from itertools import groupby

from aum_core.domain.saved_work import InterruptedText, SavedWork
from aum_core.domain.tasks import Form
from aum_core.domain.text import storable
from aum_core.vault.database import Database

_PARTS = ("request", "material", "draft", "form", "entry")


class SavedWorkStore:
    """Holds each window's unsent request and draft, in the table `desk`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def erasures(self) -> int:
        count: int = self._database.value("SELECT count FROM erasures")
        return count

    def load(self, place: str) -> SavedWork:
        with self._database.transaction(write=False):
            rows: dict[str, str] = dict(self._database.query("SELECT part, text FROM desk"))
            request, material, draft, form, entry = (rows.get(place + part, "") for part in _PARTS)
            return SavedWork(
                request, draft, material, Form(form or "write"), int(entry or 0), self.erasures()
            )

    def save(self, place: str, work: SavedWork) -> None:
        with self._database.transaction():
            if work.erasures not in (None, self.erasures()):
                return
            if work.entry:
                self.keep_edit(work.entry, work.draft)
            draft, entry = ("", str(work.entry)) if work.entry else (work.draft, "")
            texts = (work.request, work.material, draft, work.form.value, entry)
            for part, text in zip(_PARTS, texts, strict=True):
                self._database.query(
                    """INSERT INTO desk VALUES (?, ?) ON CONFLICT
                    DO UPDATE SET text = excluded.text WHERE text != excluded.text""",
                    (place + part, storable(text)),
                )

    def keep_edit(self, entry: int, text: str) -> None:
        """A text that is blank, or the writer's own again, is no edit."""
        draft = self._database.value("SELECT draft FROM disclosure_texts WHERE id = ?", (entry,))
        if draft is None or text.strip() in ("", draft):
            self._database.query("DELETE FROM edited_drafts WHERE id = ?", (entry,))
        else:
            self._database.query(
                "REPLACE INTO edited_drafts VALUES (?, ?)", (entry, storable(text))
            )

    def interrupted(self) -> list[InterruptedText]:
        rows = self._database.query("SELECT * FROM interrupted_text ORDER BY rowid")
        return [
            InterruptedText(title, tuple((box, text) for _, _, box, text in boxes))
            for (_, title), boxes in groupby(rows, lambda row: row[:2])
        ]

    def add_interrupted(self, texts: Sequence[InterruptedText]) -> None:
        with self._database.transaction():
            last = self._database.value("SELECT ifnull(max(dialog), 0) FROM interrupted_text")
            for number, kept in enumerate(texts, last + 1):
                for box, text in kept.boxes:
                    self._database.query(
                        "INSERT INTO interrupted_text VALUES (?, ?, ?, ?)",
                        (number, *map(storable, (kept.title, box, text))),
                    )

    def drop_interrupted(self, kept: InterruptedText) -> None:
        with self._database.transaction():
            others = [other for other in self.interrupted() if other != kept]
            self._database.query("DELETE FROM interrupted_text")
            self.add_interrupted(others)
