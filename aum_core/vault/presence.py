"""Whether a folder holds a vault. The first screen asks this before it loads any of the vault."""

from pathlib import Path

from aum_core.domain.errors import VaultError

DATABASE, KEYS = "vault.db", "keys.json"
NEW_KEYS = "keys.new.json"
DELETED = "vault.db.deleted"


def holds_vault(folder: Path) -> bool:
    """True for half a vault too, which must be repaired and never written over."""
    try:
        return (
            (folder / NEW_KEYS).exists()
            or (folder / DATABASE).exists()
            or ((folder / KEYS).exists() and not (folder / DELETED).exists())
        )
    except OSError as error:
        raise VaultError(f"Could not look into {folder}: {error.strerror or error}.") from error
