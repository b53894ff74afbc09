"""Which secrets open the vault. A crash during any change leaves the old state or the new."""

import secrets
from contextlib import suppress

from aum_core.domain.errors import KeyringUnavailable, VaultError
from aum_core.domain.upkeep import Strength
from aum_core.services._on_disk import OnDisk
from aum_core.vault import os_keyring, upkeep
from aum_core.vault.keys import Slot, new_recovery_code

__all__ = ["KeyService", "new_recovery_code", "strength"]

_LONGEST_RATED = 72
_ADVICE = (
    "Very weak: it would be guessed at once.",
    "Weak: it would be guessed quickly.",
    "Weak: add another word or two.",
    "Fair: one more word would make it strong.",
    "Strong.",
)


def strength(passphrase: str) -> Strength:
    """A hint only. No passphrase is refused for being weak."""
    from zxcvbn import zxcvbn

    score = zxcvbn(passphrase[:_LONGEST_RATED])["score"] if passphrase else 0
    return Strength(score, _ADVICE[score])


class KeyService(OnDisk):
    """Changes the passphrase, the recovery code, the data key and the use of the keyring."""

    def confirm(self, passphrase: str) -> None:
        """Raise WrongSecret unless this is the passphrase."""
        self._folder.keys().unwrap(Slot.PASSPHRASE, passphrase)

    def set_passphrase(self, passphrase: str) -> None:
        self._set(Slot.PASSPHRASE, passphrase)

    def set_recovery_code(self, code: str) -> None:
        """Show a `new_recovery_code()` first, so that the one in force is never an unseen one."""
        self._set(Slot.RECOVERY, code)

    def rotate(self, passphrase: str, recovery_code: str) -> None:
        """Encrypt the vault under a new data key, which no earlier copy of its key file holds.

        The passphrase stays. `recovery_code` is a new one that the user has seen. The automatic
        backups are replaced by a fresh one.
        """
        self.confirm(passphrase)
        had_keyring = self.uses_keyring()
        self._folder.rotate(self._database, passphrase, recovery_code)
        self._catch_up()
        if had_keyring:
            with suppress(KeyringUnavailable):
                self.use_keyring(True)

    def backup_warning(self) -> str:
        """Ask after a change: "" unless an automatic backup still opens as it did before."""
        keys = self._folder.keys()
        outdated = self._folder.backups.outdated_keys(keys)
        if not outdated:
            return ""
        if any(theirs.key_id != keys.key_id for theirs in outdated):
            old = "key and recovery code"
        else:
            old = " and ".join(
                name
                for slot, name in (
                    (Slot.PASSPHRASE, "passphrase"),
                    (Slot.RECOVERY, "recovery code"),
                )
                if any(theirs.slots.get(slot) != keys.slots.get(slot) for theirs in outdated)
            )
        return (
            f"An automatic backup in {self._folder.backups.path} still opens with the old {old}, "
            "because AUM could not rewrite it. The disk may be full. Free some space: AUM tries "
            "again each time the vault is locked."
        )

    def uses_keyring(self) -> bool:
        return Slot.DEVICE in self._folder.keys().slots

    def use_keyring(self, wanted: bool) -> None:
        """Let the system keyring open the vault too. It is never the only way in."""
        vault_id = self._folder.keys().vault_id
        if wanted:
            secret = secrets.token_hex(32)
            os_keyring.store(vault_id, secret)
            self._set(Slot.DEVICE, secret)
        elif self.uses_keyring():
            self._folder.change_keys(
                self._database.key, lambda keys: keys.without_slot(Slot.DEVICE)
            )
            os_keyring.discard(vault_id)

    def _set(self, slot: Slot, secret: str) -> None:
        key = self._database.key
        self._folder.change_keys(key, lambda keys: keys.with_slot(slot, secret, key))
        self._catch_up()

    def _catch_up(self) -> None:
        """The change itself has succeeded, so a failure here is left to `backup_warning`."""
        with suppress(VaultError):
            upkeep.catch_up(self._folder, self._database)
