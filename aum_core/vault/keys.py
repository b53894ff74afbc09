"""The key file: one random data key, wrapped once for each secret that may open the vault.

docs/security.md describes the format.
"""

import base64
import hashlib
import json
import re
import secrets
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.argon2 import Argon2id
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from aum_core.domain.errors import (
    InvalidInput,
    VaultDamaged,
    VaultEmpty,
    VaultLocked,
    VaultTooNew,
    WrongSecret,
)
from aum_core.vault.slots import Slot as Slot

KEY_CHANGED = "Another AUM has changed the vault's key. Unlock it again."

_VERSION = 1
_KEY_BYTES = 32
_ARGON2 = {"iterations": 3, "lanes": 4, "memory_cost": 64 * 1024}
# The file's parameters are used before they can be authenticated, so they are bounded.
_ARGON2_MOST = {"iterations": 32, "lanes": 16, "memory_cost": 2 * 1024 * 1024}


_WRONG = {
    Slot.PASSPHRASE: "Wrong passphrase. If you have forgotten it, use your recovery code.",
    Slot.RECOVERY: "That is not this vault's recovery code.",
    Slot.DEVICE: "The key in the system keyring does not open this vault.",
}


def new_data_key() -> bytes:
    return secrets.token_bytes(_KEY_BYTES)


def new_recovery_code() -> str:
    """160 random bits, as eight groups of four characters."""
    return "-".join(re.findall("....", base64.b32encode(secrets.token_bytes(20)).decode()))


@dataclass(frozen=True)
class KeyFile:
    """The data key, wrapped once for each secret that opens the vault."""

    vault_id: str
    key_id: str
    """Tells which data key the slots hold, without opening one."""
    slots: Mapping[str, Mapping[str, Any]]

    @classmethod
    def new(cls, data_key: bytes, passphrase: str, recovery_code: str, vault_id: str = "") -> Self:
        empty = cls(vault_id or secrets.token_hex(16), _id_of(data_key), {})
        keys = empty.with_slot(Slot.PASSPHRASE, passphrase, data_key)
        return keys.with_slot(Slot.RECOVERY, recovery_code, data_key)

    @classmethod
    def parse(cls, content: bytes) -> Self:
        if not content:
            raise VaultEmpty("The vault's key file is empty.")
        try:
            document = json.loads(content)
            # The checksum comes first, so that a damaged version is not taken for a newer one.
            if document.pop("checksum") != _checksum(document):
                raise ValueError
            if document["version"] > _VERSION:
                raise VaultTooNew("A newer release of AUM wrote this vault's key file. Update AUM.")
            return cls(document["vault_id"], document["key_id"], document["slots"])
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise VaultDamaged("The vault's key file is damaged.") from None

    def serialised(self) -> bytes:
        document = {"version": _VERSION, **vars(self)}
        return json.dumps(document | {"checksum": _checksum(document)}, indent=2).encode()

    def holds(self, data_key: bytes) -> bool:
        return self.key_id == _id_of(data_key)

    def with_slot(self, slot: Slot, secret: str, data_key: bytes) -> Self:
        if not self.holds(data_key):
            raise VaultLocked(KEY_CHANGED)
        if not secret.strip():
            raise InvalidInput("The passphrase is empty.")
        if slot is Slot.RECOVERY and not re.fullmatch(r"[A-Z2-7]{4}(-[A-Z2-7]{4}){7}", secret):
            raise InvalidInput("A recovery code must be one that AUM made.")
        kdf = {"name": "argon2id", **_ARGON2} if slot is Slot.PASSPHRASE else {"name": "hkdf"}
        kdf |= {"salt": secrets.token_hex(16)}
        nonce = secrets.token_bytes(12)
        cipher = AESGCM(_derive(slot, secret, kdf))
        wrapped = cipher.encrypt(nonce, data_key, self._associated(slot, kdf))
        entry = {"kdf": kdf, "nonce": nonce.hex(), "wrapped": wrapped.hex()}
        return replace(self, slots={**self.slots, slot.value: entry})

    def without_slot(self, slot: Slot) -> Self:
        return replace(self, slots={name: e for name, e in self.slots.items() if name != slot})

    def unwrap(self, slot: Slot, secret: str) -> bytes:
        if slot not in self.slots:
            raise WrongSecret(_WRONG[slot])
        try:
            entry = self.slots[slot]
            return AESGCM(_derive(slot, secret, entry["kdf"])).decrypt(
                bytes.fromhex(entry["nonce"]),
                bytes.fromhex(entry["wrapped"]),
                self._associated(slot, entry["kdf"]),
            )
        except InvalidTag:
            # The checksum held, so the file is as it was written and the secret is at fault.
            raise WrongSecret(_WRONG[slot]) from None
        except (ValueError, KeyError, TypeError, OverflowError):
            raise VaultDamaged("The vault's key file is damaged.") from None

    def _associated(self, slot: Slot, kdf: Mapping[str, Any]) -> bytes:
        return _canonical([self.vault_id, slot.value, kdf])


def _id_of(data_key: bytes) -> str:
    return hashlib.sha256(b"AUM key id" + data_key).hexdigest()[:16]


def _canonical(value: object) -> bytes:
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode()


def _checksum(document: Mapping[str, Any]) -> str:
    return hashlib.sha256(_canonical(document)).hexdigest()


def _derive(slot: Slot, secret: str, kdf: Mapping[str, Any]) -> bytes:
    secret = unicodedata.normalize("NFKC", secret)
    if slot is Slot.RECOVERY:
        # Base32 has no 0, 1 or 8, so those can only be misread letters.
        secret = re.sub(r"[\W_]", "", secret.upper()).translate(str.maketrans("018", "OIB"))
    material, salt = secret.encode(errors="surrogatepass"), bytes.fromhex(kdf["salt"])
    if kdf["name"] == "hkdf":
        return HKDF(SHA256(), _KEY_BYTES, salt, info=b"").derive(material)
    if any(kdf[name] > most for name, most in _ARGON2_MOST.items()):
        raise ValueError
    parameters = {name: kdf[name] for name in _ARGON2}
    return Argon2id(salt=salt, length=_KEY_BYTES, **parameters).derive(material)
