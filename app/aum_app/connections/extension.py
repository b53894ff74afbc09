"""The extension, put together for one program."""

import base64
import hashlib
import io
import json
import struct
import zipfile
from collections.abc import Iterator, Mapping
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa

from aum_app.connections.programs import Family
from aum_app.connections.writing import write_whole

Files = Mapping[str, bytes]
_SHIPPED = (".js", ".html", ".png")


def manifest_for(family: Family) -> dict[str, Any]:
    file = resources.files("aum_extension").joinpath("manifests", f"{family}.json")
    manifest: dict[str, Any] = json.loads(file.read_bytes())
    return manifest


def files_with(manifest: Mapping[str, Any]) -> Files:
    files = dict(_shipped(resources.files("aum_extension"), ""))
    return files | {"manifest.json": json.dumps(manifest, indent=2).encode()}


def digest(family: Family) -> str:
    """Changes whenever a release changes the extension."""
    return hashlib.sha256(zipped(files_with(manifest_for(family)))).hexdigest()


def zipped(files: Files) -> bytes:
    """The same bytes for the same files. Firefox and Thunderbird call this an XPI."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return content.getvalue()


class ChromiumKey:
    """Chromium names an extension after the key that signs it. Each user's is made for them."""

    def __init__(self, path: Path) -> None:
        if not path.exists():
            new = rsa.generate_private_key(public_exponent=65537, key_size=2048)
            form = (serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8)
            write_whole(path, new.private_bytes(*form, serialization.NoEncryption()))
        key = serialization.load_pem_private_key(path.read_bytes(), None)
        assert isinstance(key, rsa.RSAPrivateKey)
        self._key = key
        self._public = key.public_key().public_bytes(
            serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo
        )
        self._id = hashlib.sha256(self._public).digest()[:16]

    @property
    def extension_id(self) -> str:
        return "".join(chr(ord("a") + int(digit, 16)) for digit in self._id.hex())

    @property
    def for_manifest(self) -> str:
        """Gives the folder, when it is loaded unpacked, the same id."""
        return base64.b64encode(self._public).decode()

    def packed(self, files: Files) -> bytes:
        """A CRX file, version 3. The field numbers are those of Chromium's crx3.proto."""
        archive, signed = zipped(files), _field(1, self._id)
        covered = b"CRX3 SignedData\0" + struct.pack("<I", len(signed)) + signed + archive
        signature = self._key.sign(covered, padding.PKCS1v15(), hashes.SHA256())
        header = _field(2, _field(1, self._public) + _field(2, signature)) + _field(10_000, signed)
        return b"Cr24" + struct.pack("<II", 3, len(header)) + header + archive


def _shipped(folder: Traversable, prefix: str) -> Iterator[tuple[str, bytes]]:
    for each in folder.iterdir():
        if each.is_dir():
            yield from _shipped(each, f"{prefix}{each.name}/")
        elif each.name.endswith(_SHIPPED):
            yield prefix + each.name, each.read_bytes()


def _field(number: int, content: bytes) -> bytes:
    return _varint(number << 3 | 2) + _varint(len(content)) + content


def _varint(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _varint(value >> 7)
