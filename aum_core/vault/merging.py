"""Carry totals and limits from a vault that is being set aside into the one that replaces it.

No text is carried. Merging the same vault twice changes nothing more.
"""

from dataclasses import replace

from aum_core.domain.disclosures import OwnWriting
from aum_core.domain.profile import SAMPLE_PREFIX, is_sample_key
from aum_core.vault.database import Database
from aum_core.vault.stores import Stores


def merge(old: Database, new: Database, *, related: bool) -> None:
    """Both have the current format. `related` says that they are one vault at two moments."""
    with old.transaction(write=False), new.transaction():
        samples = _Samples(old, new, related)
        _merge_wordings(old, new, samples)
        for table, values in (("detail_counts", "?, ?, ?, ?"), ("blind_spots", "?, ?, ?")):
            for row in old.query(f"SELECT * FROM {table}"):
                new.query(f"INSERT OR IGNORE INTO {table} VALUES ({values})", row)
        _tighten_limits(Stores(old), Stores(new), samples)
        if related:
            _withdraw_permissions(Stores(old), Stores(new))
        samples.reserve_ids()
        _reserve_ids(new, "cards", max(_last_id(old, "cards"), _last_id(new, "cards")))


class _Samples:
    """What the old vault's samples are called in the new one, where an id may mean another text."""

    def __init__(self, old: Database, new: Database, related: bool) -> None:
        self._new = new
        self._related = related
        self._old_samples = Stores(old).profile.load().entries
        self._new_samples = Stores(new).profile.load().samples
        self._old_added, self._new_added = _added_at(old), _added_at(new)
        self._last_in_new = _last_id(new)
        self._last = max(_last_id(old), self._last_in_new)
        self._keys: dict[str, str] = {}

    def key_for(self, key: str) -> str:
        """A field or a tier keeps its name."""
        if is_sample_key(key) and key not in self._keys:
            self._keys[key] = self._same_sample(key) or self._absent_sample(key)
        return self._keys.get(key, key)

    def with_text_of(self, key: str) -> list[str]:
        old = self._old_samples.get(key)
        writing = old and OwnWriting.of(old)
        return [s.key for s in self._new_samples if writing and s.text == writing.text]

    def version_for(self, key: str, version: str, sent: str) -> str:
        """A text that both vaults hold goes by the new one's version, and so counts once."""
        old = self._old_samples.get(key)
        writing = old and OwnWriting.of(old)
        text = writing.text if writing and writing.version == version else sent
        held = (OwnWriting.of(sample) for sample in self._new_samples if sample.text == text)
        return next((writing.version for writing in held if writing), version)

    def reserve_ids(self) -> None:
        _reserve_ids(self._new, "samples", self._last)

    def _same_sample(self, key: str) -> str | None:
        times = {self._old_added.get(key, ""), self._new_added.get(key, "")} - {""}
        if self._related and _id_of(key) <= self._last_in_new and len(times) <= 1:
            return key
        return next(iter(self.with_text_of(key)), None)

    def _absent_sample(self, key: str) -> str:
        sample_id = _id_of(key)
        if sample_id <= self._last_in_new:
            sample_id = self._last = self._last + 1
        self._new.query(
            "INSERT OR IGNORE INTO removed_samples VALUES (?, ?)",
            (sample_id, self._old_added.get(key, "")),
        )
        return f"{SAMPLE_PREFIX}{sample_id}"


def _merge_wordings(old: Database, new: Database, samples: _Samples) -> None:
    """A wording that went at the same moment to the same provider is the same wording."""
    rows = new.query("SELECT id, recipient, first_sent, key, version FROM wordings")
    # Either name will do: a sample's id may differ, and so may the version that an upgrade gave it.
    known = {
        (provider, first_sent, name): wording
        for wording, provider, first_sent, *names in rows
        for name in filter(None, names)
    }
    for provider, key, text, first_sent, times, version, words, messages in old.query(
        """SELECT recipient, key, text, first_sent, times, version, words, messages FROM wordings
        WHERE times > 0"""
    ):
        new_version = version and samples.version_for(key, version, text)
        moments = ((provider, first_sent, name) for name in (key, version, new_version))
        if wording := next(filter(None, map(known.get, moments)), None):
            new.query("UPDATE wordings SET times = max(times, ?) WHERE id = ?", (times, wording))
            continue
        new.query(
            """INSERT INTO wordings
                (recipient, key, text, request, first_sent, times, version, words, messages)
            VALUES (?, ?, '', '', ?, ?, ?, ?, ?)""",
            (provider, samples.key_for(key), first_sent, times, new_version, words, messages),
        )


def _tighten_limits(old: Stores, new: Stores, samples: _Samples) -> None:
    for provider in old.providers.names():
        limits = old.providers.limits(provider)
        denied = {
            name
            for key in sorted(limits.denied)
            for name in (samples.key_for(key), *samples.with_text_of(key))
        }
        new.providers.tighten(provider, replace(limits, denied=frozenset(denied)))
        if old.providers.hiding(provider):
            new.providers.set_hiding(provider, True)


def _withdraw_permissions(old: Stores, new: Stores) -> None:
    """What the user has stopped allowing since the backup stays stopped."""
    for provider in new.providers.names():
        for detail in new.providers.let_go(provider) - old.providers.let_go(provider):
            new.providers.set_let_go(provider, detail, False)
    for writer in new.destinations.all():
        if later := old.destinations.find(writer.name):
            new.destinations.set_allowed(writer.name, writer.allowed & later.allowed)


def _added_at(database: Database) -> dict[str, str]:
    rows = database.query(
        "SELECT id, added_at FROM samples UNION ALL SELECT id, added_at FROM removed_samples"
    )
    return {f"{SAMPLE_PREFIX}{sample_id}": time for sample_id, time in rows}


def _last_id(database: Database, table: str = "samples") -> int:
    return database.value("SELECT seq FROM sqlite_sequence WHERE name = ?", (table,)) or 0


def _reserve_ids(database: Database, table: str, last: int) -> None:
    """An item added later must not take over another's total."""
    database.query("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
    database.query("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, last))


def _id_of(key: str) -> int:
    return int(key.removeprefix(SAMPLE_PREFIX))
