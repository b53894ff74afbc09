"""Fields, samples and their rules."""

from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache

from aum_core import bundled
from aum_core.domain.cards import Card
from aum_core.domain.errors import NotFound
from aum_core.domain.profile import (
    SAMPLE_PREFIX,
    Earlier,
    Field,
    Origin,
    Profile,
    Sample,
    Sharing,
    is_sample_key,
)
from aum_core.domain.quotations import quotations
from aum_core.domain.tasks import TaskType
from aum_core.vault import card_store
from aum_core.vault.database import Database, Row, stamp


class ProfileStore:
    """The user's model, the history of its fields, and their embeddings."""

    def __init__(self, database: Database) -> None:
        self._database = database
        # The rows are read every time, so this can never answer for an older state of the vault.
        self._parsed = lru_cache(maxsize=1)(_profile)

    def load(self) -> Profile:
        query = self._database.query
        with self._database.transaction(write=False):
            fields = query("SELECT name, value, reviewed_at, origin, evidence FROM fields")
            rules = query("SELECT subject, sharing FROM rules")
            samples = query(
                "SELECT id, task, request, text, sharing, reviewed_at FROM samples ORDER BY id"
            )
            history = query("SELECT name, value FROM field_history")
            cards = query(card_store.ROWS)
        return self._parsed(*map(tuple, (fields, rules, samples, history, cards)))

    def set_field(
        self, name: str, value: str, amending: str, origin: Origin, evidence: str
    ) -> None:
        with self._database.transaction():
            self._remember(name, unless=(value, amending))
            self._database.query(
                """REPLACE INTO fields (name, value, reviewed_at, origin, evidence)
                VALUES (?, ?, ?, ?, ?)""",
                (name, value, stamp(), origin.value, evidence),
            )

    def history(self, name: str) -> list[Earlier]:
        rows = self._database.query(
            "SELECT value, replaced_at FROM field_history WHERE name = ? ORDER BY id DESC", (name,)
        )
        return [Earlier(value, datetime.fromisoformat(time)) for value, time in rows]

    def mark_reviewed(self, name: str) -> None:
        self._database.query("UPDATE fields SET reviewed_at = ? WHERE name = ?", (stamp(), name))

    def delete_field(self, name: str, amending: str = "") -> None:
        with self._database.transaction():
            self._remember(name, unless=("", amending))
            self._database.query("DELETE FROM fields WHERE name = ?", (name,))

    def set_rule(self, subject: str, sharing: Sharing) -> None:
        self._database.query("INSERT OR REPLACE INTO rules VALUES (?, ?)", (subject, sharing.value))

    def add_sample(self, task: TaskType, request: str, text: str, sharing: Sharing) -> int:
        sample_id: int = self._database.value(
            """INSERT INTO samples (task, request, text, sharing, reviewed_at, added_at)
            VALUES (?1, ?2, ?3, ?4, ?5, ?5) RETURNING id""",
            (task.value, request, text, sharing.value, stamp()),
        )
        return sample_id

    def edit_sample(self, sample_id: int, task: TaskType, request: str, text: str) -> None:
        self._change_sample(
            "UPDATE samples SET task = ?, request = ?, text = ?, reviewed_at = ?, embedder = NULL",
            (task.value, request, text, stamp()),
            sample_id,
        )

    def set_sample_rule(self, sample_id: int, sharing: Sharing) -> None:
        self._change_sample("UPDATE samples SET sharing = ?", (sharing.value,), sample_id)

    def delete_sample(self, sample_id: int) -> None:
        self._change_sample("DELETE FROM samples", (), sample_id)

    def removed_samples(self) -> list[str]:
        """The keys of the samples that were removed and have not been forgotten since."""
        rows = self._database.query("SELECT id FROM removed_samples ORDER BY id")
        return [f"{SAMPLE_PREFIX}{sample_id}" for (sample_id,) in rows]

    def embeddings(self, embedder: str) -> dict[tuple[str, str], bytes]:
        """By a field's key and value, or a sample's key and request."""
        rows = self._database.query(
            f"""SELECT name, value, embedding FROM fields WHERE embedder = ?1 UNION ALL
            SELECT '{SAMPLE_PREFIX}' || id, request, embedding FROM samples WHERE embedder = ?1""",
            (embedder,),
        )
        return {(name, value): embedding for name, value, embedding in rows}

    def store_embeddings(self, embedder: str, embeddings: Mapping[tuple[str, str], bytes]) -> None:
        """An embedding is dropped if its item has been edited since it was read."""
        with self._database.transaction():
            for (key, text), embedding in embeddings.items():
                table, row = (
                    ("samples", "id = ? AND request = ?")
                    if is_sample_key(key)
                    else ("fields", "name = ? AND value = ?")
                )
                self._database.query(
                    f"UPDATE {table} SET embedder = ?, embedding = ? WHERE {row}",
                    (embedder, embedding, key.removeprefix(SAMPLE_PREFIX), text),
                )

    def _remember(self, name: str, unless: tuple[str, str]) -> None:
        self._database.query(
            """INSERT INTO field_history (name, value, replaced_at)
            SELECT name, value, ? FROM fields WHERE name = ? AND value NOT IN (?, ?)""",
            (stamp(), name, *unless),
        )

    def _change_sample(self, sql: str, parameters: tuple[str, ...], sample_id: int) -> None:
        if not self._database.query(f"{sql} WHERE id = ? RETURNING id", (*parameters, sample_id)):
            raise NotFound(f"There is no sample {sample_id}.")


def _profile(
    field_rows: tuple[Row, ...],
    rule_rows: tuple[Row, ...],
    sample_rows: tuple[Row, ...],
    history_rows: tuple[Row, ...],
    card_rows: tuple[Row, ...],
) -> Profile:
    values = {row[0]: row[1:] for row in field_rows}
    rules = {subject: Sharing(sharing) for subject, sharing in rule_rows}
    tiers = {
        key: rules.get(tier.subject, Sharing.ANYWHERE) for key, tier in bundled.tiers().items()
    }
    fields = []
    for name, spec in bundled.fields().items():
        value, reviewed, origin, evidence = values.get(name, ("", None, "", ""))
        reviewed_at = datetime.fromisoformat(reviewed) if reviewed else None
        sharing = rules.get(name, spec.default_sharing)
        fields.append(
            Field(spec, value, sharing, reviewed_at, tiers[spec.tier.key], Origin(origin), evidence)
        )
    samples = [
        Sample(id, TaskType(task), request, text, Sharing(rule), datetime.fromisoformat(at))
        for id, task, request, text, rule, at in sample_rows
    ]
    cards = tuple(map(card_store.card_from, card_rows))
    writing: tuple[Sample | Card, ...] = (*samples, *cards)
    said = {card.key: "\n".join(rule.text for rule in card.rules) for card in cards}
    quoted = quotations(
        {each.key: f"{each.request}\n{each.text}\n{said.get(each.key, '')}" for each in writing},
        {(name, value) for name, value, *_ in field_rows + history_rows},
    )
    return Profile(tuple(fields), tuple(samples), tiers, frozenset(quoted), cards)
