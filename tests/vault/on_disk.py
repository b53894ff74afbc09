"""Looking at a vault's files from outside, as docs/security.md describes them.

Nothing here uses AUM's own code, so a test that passes with it also proves that page.
"""

import hashlib
import hmac
import json
import re
import sqlite3
import unicodedata
import zipfile

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.argon2 import Argon2id
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

PAGE = 4096


def canonical(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode()


def checksum(document):
    rest = {name: value for name, value in document.items() if name != "checksum"}
    return hashlib.sha256(canonical(rest)).hexdigest()


def data_key(key_file, secret, slot="passphrase"):
    document = json.loads(key_file)
    assert document["checksum"] == checksum(document)
    entry = document["slots"][slot]
    kdf = entry["kdf"]
    secret = unicodedata.normalize("NFKC", secret)
    if slot == "recovery":
        secret = re.sub("[^A-Z2-7]", "", secret.upper())
    salt = bytes.fromhex(kdf["salt"])
    if kdf["name"] == "argon2id":
        costs = {name: kdf[name] for name in ("iterations", "lanes", "memory_cost")}
        derivation = Argon2id(salt=salt, length=32, **costs)
    else:
        derivation = HKDF(SHA256(), 32, salt, info=b"")
    key = AESGCM(derivation.derive(secret.encode())).decrypt(
        bytes.fromhex(entry["nonce"]),
        bytes.fromhex(entry["wrapped"]),
        canonical([document["vault_id"], slot, kdf]),
    )
    assert document["key_id"] == hashlib.sha256(b"AUM key id" + key).hexdigest()[:16]
    return key


def decrypted(database, key):
    """Every page, free ones too, as a plain SQLite file."""
    mac_key = hashlib.pbkdf2_hmac("sha512", key, bytes(b ^ 0x3A for b in database[:16]), 2, 32)
    plain = [b"SQLite format 3\0"]
    for number, start in enumerate(range(0, len(database), PAGE), 1):
        page = database[start : start + PAGE][16 if number == 1 else 0 :]
        text, iv, mac = page[:-80], page[-80:-64], page[-64:]
        assert mac == hmac.digest(mac_key, text + iv + number.to_bytes(4, "little"), "sha512")
        plain += [Cipher(algorithms.AES(key), modes.CBC(iv)).decryptor().update(text), bytes(80)]
    return b"".join(plain)


def plain_vault(path, secret, slot="passphrase"):
    """`path` is a vault's folder or a backup."""
    if path.is_dir():
        keys, database = (path / "keys.json").read_bytes(), (path / "vault.db").read_bytes()
    else:
        with zipfile.ZipFile(path) as archive:
            keys, database = archive.read("keys.json"), archive.read("vault.db")
    return decrypted(database, data_key(keys, secret, slot))


def as_sqlite(plain):
    connection = sqlite3.connect(":memory:")
    connection.deserialize(plain)
    return connection


def snapshot(folder):
    """Every file's bytes, but for the lock, which holds nothing."""
    paths = (p for p in folder.rglob("*") if p.is_file() and p.name != "keys.lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def flip(path, position):
    content = bytearray(path.read_bytes())
    content[position] ^= 0x10
    path.write_bytes(content)
