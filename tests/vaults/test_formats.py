"""Every vault that a release has ever written still opens, with all that it held."""

import json
import shutil
from pathlib import Path

import pytest

from aum_core.services.access import Access
from aum_core.vault.migrations import current_format
from tests.support.people import PASSPHRASE
from tests.vault.on_disk import as_sqlite, plain_vault
from tests.vaults.make import contents

HERE = Path(__file__).parent
FORMATS = range(1, current_format() + 1)


def as_recorded(found, recorded):
    """`found` without the keys, at any depth, that later formats have added."""
    if isinstance(found, dict) and isinstance(recorded, dict):
        return {key: as_recorded(found[key], recorded[key]) for key in recorded if key in found}
    if isinstance(found, list) and isinstance(recorded, list) and len(found) == len(recorded):
        return [as_recorded(*pair) for pair in zip(found, recorded, strict=True)]
    return found


def dump(path, code):
    connection = as_sqlite(plain_vault(path, code, "recovery"))
    tables = connection.execute("SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE TABLE%'")
    rows = {name: connection.execute(f"SELECT * FROM {name}").fetchall() for (name,) in tables}
    version = connection.execute("PRAGMA user_version").fetchone()[0]
    connection.close()
    return version, rows


def test_each_format_has_a_stored_vault():
    assert {path.name for path in HERE.glob("format-*")} == {f"format-{n}" for n in FORMATS}


@pytest.mark.parametrize("secret", ["passphrase", "recovery code"])
@pytest.mark.parametrize("number", FORMATS)
def test_a_stored_vault_opens_with_all_its_content(number, secret, access, tmp_path):
    stored = HERE / f"format-{number}"
    record = json.loads((stored / "expected.json").read_text("utf-8"))
    code, recorded = record["recovery_code"], record["contents"]
    assert dump(stored, code)[0] == number
    shutil.copytree(stored, access.home)

    opened = access.unlock(PASSPHRASE) if secret == "passphrase" else access.recover(code, "new")
    with opened as session:
        session.backups.verify()
        assert as_recorded(contents(session), recorded) == recorded
        backups = session.backups.automatic()

    assert dump(access.home, code)[0] == current_format()
    assert len(backups) == (number < current_format())
    for backup in backups:
        assert dump(backup.path, code) == dump(stored, code)
        elsewhere = Access(tmp_path / "elsewhere", access.models)
        elsewhere.restore(backup.path, code)
        with elsewhere.recover(code, "new") as session:
            assert as_recorded(contents(session), recorded) == recorded
