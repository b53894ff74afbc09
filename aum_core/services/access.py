"""Making a vault, unlocking it, checking it and restoring it.

The unlock screen is painted before anything slow is imported, so most imports here are late.
"""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from aum_core import diagnostics
from aum_core.services.vault_folder import vault_folder
from aum_core.vault import os_keyring, presence
from aum_core.vault.slots import Slot

if TYPE_CHECKING:
    from aum_core.domain.upkeep import Diagnosis, Restored
    from aum_core.services.models import Models
    from aum_core.services.session import Session
    from aum_core.vault.folder import Folder


class Access:
    """A vault's folder before it is unlocked, and each way to get a `Session` from it."""

    def __init__(self, home: Path | None = None, models: "Models | None" = None) -> None:
        """By default the vault is in `AUM_HOME`, or else the platform's data folder."""
        self.home = vault_folder(home)
        if models:
            self.models = models

    @cached_property
    def models(self) -> "Models":
        from aum_core.services.models import Models

        return Models()

    @cached_property
    def _folder(self) -> "Folder":
        from aum_core.vault.folder import Folder

        return Folder(self.home)

    def exists(self) -> bool:
        return presence.holds_vault(self.home)

    def create(self, passphrase: str) -> tuple["Session", str]:
        """Return the open vault and its recovery code, which cannot be shown again."""
        from aum_core.vault.keys import new_recovery_code

        code = new_recovery_code()
        return self._open(self._folder.create(passphrase, code)), code

    def unlock(self, passphrase: str) -> "Session":
        return self._open(self._folder.unwrap(Slot.PASSPHRASE, passphrase))

    def recover(self, code: str, new_passphrase: str) -> "Session":
        """Unlock with the recovery code, which stays valid, and replace the passphrase."""
        session = self._open(self._folder.unwrap(Slot.RECOVERY, code))
        try:
            session.keys.set_passphrase(new_passphrase)
        except BaseException:
            session.close()
            raise
        return session

    def uses_keyring(self) -> bool:
        return Slot.DEVICE in self._folder.keys().slots

    def unlock_with_keyring(self) -> "Session":
        """Raises KeyringUnavailable or WrongSecret; ask for the passphrase then."""
        secret = os_keyring.load(self._folder.keys().vault_id)
        return self._open(self._folder.unwrap(Slot.DEVICE, secret))

    def check(self, passphrase: str | None) -> "Diagnosis":
        """Read the whole vault, and say what is wrong with it. `None` asks the keyring instead."""
        from aum_core.services import _repair

        if passphrase is not None:
            return _repair.diagnose(self._folder, Slot.PASSPHRASE, passphrase)
        secret = os_keyring.load(self._folder.keys().vault_id)
        return _repair.diagnose(self._folder, Slot.DEVICE, secret)

    def restore(
        self,
        backup: Path,
        secret: str,
        *,
        set_aside: bool = False,
        ask_secret: Callable[[], str] = lambda: "",
    ) -> "Restored":
        """Check a backup, then make it the vault. `secret` is its passphrase or recovery code.

        A vault that is already here is never overwritten: without `set_aside` this refuses, and
        with it that vault moves to a subfolder. The automatic backups move there too.

        That vault's totals and stricter limits carry over. If `secret` does not open it,
        `ask_secret` is asked for its passphrase or recovery code, and may answer "" to go without.
        """
        from aum_core.services import _restoring

        return _restoring.restore(self._folder, backup, secret, set_aside, ask_secret)

    def set_aside_vaults(self) -> list[Path]:
        """The subfolders that restoring has made, oldest first. Each works as an `AUM_HOME`."""
        return self._folder.set_aside_vaults()

    def open_blank(self) -> "Session":
        """An empty vault that exists only in memory. The vault at `home` is not touched."""
        from aum_core.services._scratch import scratch_vault

        return scratch_vault(self.models)

    def open_example(self) -> "Session":
        """A fictional person, in a vault that exists only in memory."""
        from aum_core import bundled
        from aum_core.domain.destinations import Destination, Kind

        session = self.open_blank()
        session.transfer.apply(session.transfer.plan(bundled.read("example_person.json")))
        for writer in self.models.writers():
            if writer.offered and self.models.has(writer.name):
                session.destinations.add_writer(writer.name)
        session.destinations.add(Destination("Clipboard", Kind.CLIPBOARD))
        session.settings.change(first_run_done=True)
        return session

    def _open(self, key: bytes) -> "Session":
        from aum_core.services.session import Session

        session = Session(self._folder.open(key), self._folder, self.models)
        diagnostics.note(diagnostics.Event.UNLOCKED)
        return session
