"""The commands for keys and backups, at the shipped cost of Argon2."""

import json

from tests.support.people import PASSPHRASE
from tests.vault.on_disk import plain_vault
from tests.vaults.test_formats import dump


def test_from_a_new_vault_to_a_restored_one(aum, tmp_path):
    home = tmp_path / "vault"
    first = aum("init").stdout.strip()
    kdf = json.loads((home / "keys.json").read_bytes())["slots"]["passphrase"]["kdf"]
    assert (kdf["iterations"], kdf["lanes"], kdf["memory_cost"]) == (3, 4, 65_536)
    assert plain_vault(home, first, "recovery")

    code = aum("keys", "rotate").stdout.strip()
    aum("keys", "passphrase", stdin="soon forgotten\n")
    assert "Wrong passphrase" in aum("check", code=1).stderr
    aum("keys", "recover", stdin=code.lower() + "\n")

    aum("backup", "saved")
    assert "already holds a vault" in aum("restore", "saved", code=1).stderr
    aum("restore", "saved", AUM_HOME=str(tmp_path / "elsewhere"))
    restored, saved = (dump(tmp_path / name, code)[1] for name in ("elsewhere", "saved"))
    assert len(restored.pop("blind_spots")) == len(saved.pop("blind_spots")) + 1
    assert restored == saved
    assert plain_vault(tmp_path / "elsewhere", PASSPHRASE)
