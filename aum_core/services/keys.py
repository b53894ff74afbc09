"""Which secrets open the vault."""

import secrets

from aum_core.domain.errors import InvalidInput
from aum_core.vault import os_keyring
from aum_core.vault.folder import Folder
from aum_core.vault.keys import Slot, new_recovery_code


class KeyService:
    """Each change replaces the key file in one step, so a crash leaves the old or the new."""

    def __init__(self, folder: Folder | None, key: bytes) -> None:
        self._maybe_folder = folder
        self._key = key

    def set_passphrase(self, passphrase: str) -> None:
        self._set(Slot.PASSPHRASE, passphrase)

    def new_recovery_code(self) -> str:
        """The earlier code stops working."""
        code = new_recovery_code()
        self._set(Slot.RECOVERY, code)
        return code

    def uses_keyring(self) -> bool:
        return self._maybe_folder is not None and Slot.DEVICE in self._folder.keys().slots

    def use_keyring(self, wanted: bool) -> None:
        """Let the system keyring open the vault too. It is never the only way in."""
        vault_id = self._folder.keys().vault_id
        if wanted:
            secret = secrets.token_hex(32)
            os_keyring.store(vault_id, secret)
            self._set(Slot.DEVICE, secret)
        elif self.uses_keyring():
            self._folder.change_keys(lambda keys: keys.without_slot(Slot.DEVICE))
            os_keyring.discard(vault_id)

    @property
    def _folder(self) -> Folder:
        if self._maybe_folder is None:
            raise InvalidInput("The example is never saved, so it has no keys.")
        return self._maybe_folder

    def _set(self, slot: Slot, secret: str) -> None:
        self._folder.change_keys(lambda keys: keys.with_slot(slot, secret, self._key))
