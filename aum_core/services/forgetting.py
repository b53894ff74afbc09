"""Erasing one item everywhere, or everything."""

from contextlib import nullcontext

from aum_core import diagnostics
from aum_core.domain.disclosures import LogFilter
from aum_core.domain.errors import InvalidInput, NotFound, VaultError
from aum_core.domain.profile import TIER_PREFIX, Sample, text_of
from aum_core.domain.upkeep import Forgotten
from aum_core.gate import Gate
from aum_core.services import reference
from aum_core.services._on_disk import OnDisk
from aum_core.vault import forgetting, os_keyring, upkeep
from aum_core.vault.database import Database
from aum_core.vault.folder import Folder
from aum_core.vault.keys import Slot
from aum_core.vault.stores import Stores

OUTSIDE = (
    "AUM cannot reach backups and exports that you made yourself, or copies kept by the disk or "
    "by a sync service."
)


class ForgettingService(OnDisk):
    def __init__(
        self, folder: Folder | None, database: Database, stores: Stores, gate: Gate
    ) -> None:
        super().__init__(folder, database)
        self._stores = stores
        self._gate = gate

    def forget(self, item: str) -> Forgotten:
        """Erase a field or `sample:ID` from the model, its history, the log and the file's free
        pages, and replace the automatic backups by a fresh one. That it was sent stays on record.
        """
        key = reference.subject(item)
        if key.startswith(TIER_PREFIX):
            raise InvalidInput("Name one field or sample to forget.")
        recipients = self._stores.log.remote_recipients_of(key)
        if key not in self._stores.profile.load().rules and not self._stores.log.ids(
            LogFilter(item=key), 1
        ):
            raise NotFound(f"There is no {key.replace(':', ' ')}.")
        # A draft that is still arriving could repeat the text, and the local writer remembers it.
        self._gate.stop()
        # Another process that is renewing the backups would tick this item off with its own.
        folder = self._folder_if_any
        with folder.changing("write to the vault's folder") if folder else nullcontext():
            entries, pattern = forgetting.forget(self._database, key)
        notes = [f"It was sent to {name}, and cannot be recalled." for name in recipients]
        for other in self._stores.profile.load().entries.values():
            request = other.request if isinstance(other, Sample) else ""
            if pattern.search(f"{request}\n{text_of(other)}"):
                notes.append(f"The same words stand in “{reference.label(other.key)}”.")
        if folder:
            notes += [f"An earlier vault is set aside in {p}." for p in folder.set_aside_vaults()]
            try:
                upkeep.catch_up(folder, self._database)
            except VaultError as error:
                notes.append(f"The automatic backups hold it until AUM can replace them. {error}")
        paraphrase = (
            "A draft that put it in other words stays in the log until you delete its text."
        )
        return Forgotten(entries, (*notes, *([paraphrase] if entries else []), OUTSIDE))

    def delete_everything(self) -> None:
        """Lock, then delete the vault, its automatic backups and its key in the keyring."""
        folder = self._folder
        keys = folder.keys()
        self._gate.close()
        self._database.close()
        folder.destroy()
        diagnostics.delete()
        if Slot.DEVICE in keys.slots:
            os_keyring.discard(keys.vault_id)
