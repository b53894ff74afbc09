"""Checking tells each kind of trouble from the others, and finds a way back."""

import json
import os
import shlex
from contextlib import closing

import pytest

from aum_core.domain.errors import VaultError
from aum_core.domain.upkeep import Condition
from aum_core.vault.database import Database
from aum_core.vault.folder import Folder
from aum_core.vault.keys import Slot
from aum_core.vault.migrations import current_format
from tests.support.people import PASSPHRASE, fill_marked
from tests.vault.on_disk import PAGE, checksum, flip, snapshot


def execute(home, sql):
    key = Folder(home).unwrap(Slot.PASSPHRASE, PASSPHRASE)
    with closing(Database(home / "vault.db", key)) as database:
        database.query(sql)


def cut(home, size):
    os.truncate(home / "vault.db", size % (home / "vault.db").stat().st_size)


def zero_page(home):
    with (home / "vault.db").open("rb+") as stream:
        stream.seek(-PAGE, os.SEEK_END)
        stream.write(bytes(PAGE))


def newer_key_file(home):
    document = json.loads((home / "keys.json").read_bytes()) | {"version": 2}
    (home / "keys.json").write_text(json.dumps(document | {"checksum": checksum(document)}))


TROUBLES = {
    "salt": (Condition.DAMAGED, lambda home: flip(home / "vault.db", 3)),
    "first page": (Condition.DAMAGED, lambda home: flip(home / "vault.db", 500)),
    "second page": (Condition.DAMAGED, lambda home: flip(home / "vault.db", PAGE + 500)),
    "last page": (Condition.DAMAGED, lambda home: flip(home / "vault.db", -1)),
    "zeroed page": (Condition.DAMAGED, zero_page),
    "lost table": (Condition.DAMAGED, lambda home: execute(home, "DROP TABLE rules")),
    "lost database": (Condition.DAMAGED, lambda home: (home / "vault.db").unlink()),
    "key file": (Condition.DAMAGED, lambda home: flip(home / "keys.json", 400)),
    "lost key file": (Condition.DAMAGED, lambda home: (home / "keys.json").unlink()),
    "one byte short": (Condition.TRUNCATED, lambda home: cut(home, -1)),
    "one page short": (Condition.TRUNCATED, lambda home: cut(home, -PAGE)),
    "one page left": (Condition.TRUNCATED, lambda home: cut(home, PAGE)),
    "one byte left": (Condition.TRUNCATED, lambda home: cut(home, 1)),
    "empty database": (Condition.EMPTY, lambda home: cut(home, 0)),
    "empty key file": (Condition.EMPTY, lambda home: os.truncate(home / "keys.json", 0)),
    "newer database": (
        Condition.NEWER,
        lambda home: execute(home, f"PRAGMA user_version = {current_format() + 1}"),
    ),
    "newer key file": (Condition.NEWER, newer_key_file),
}


@pytest.fixture
def backup(access):
    """The one automatic backup of a locked vault."""
    with access.create(PASSPHRASE)[0] as session:
        fill_marked(session)
    return Folder(access.home).backups.all()[0]


def test_a_sound_vault_and_a_wrong_passphrase(access, backup):
    found = access.check(PASSPHRASE)
    assert (found.condition, found.last_good_backup) == (Condition.SOUND, backup)
    found = access.check("a guess")
    assert (found.condition, found.last_good_backup) == (Condition.WRONG_PASSPHRASE, None)


@pytest.mark.parametrize("trouble", TROUBLES)
def test_trouble_is_named_and_the_backup_mends_it(trouble, access, backup):
    condition, cause = TROUBLES[trouble]
    cause(access.home)
    before = snapshot(access.home)
    found = access.check(PASSPHRASE)
    assert (found.condition, found.last_good_backup) == (condition, backup)
    with pytest.raises(VaultError), access.unlock(PASSPHRASE) as session:
        session.backups.verify()
    assert snapshot(access.home) == before

    access.restore(backup.path, PASSPHRASE, set_aside=True)
    with access.unlock(PASSPHRASE) as session:
        assert len(session.profile.load().filled) == 60
    assert snapshot(access.set_aside_vaults()[0]) == before


def test_a_damaged_backup_is_passed_over(access, backup):
    newer = backup.path.with_name("3" + backup.path.name[1:])
    newer.write_bytes(backup.path.read_bytes())
    assert access.check(PASSPHRASE).last_good_backup.path == newer
    flip(newer, 20_000)
    assert access.check(PASSPHRASE).last_good_backup == backup


def test_a_damaged_vault_never_becomes_a_backup(access, backup):
    old = backup.path.rename(backup.path.with_name("1" + backup.path.name[1:]))
    zero_page(access.home)
    access.unlock(PASSPHRASE).close()
    assert list(old.parent.iterdir()) == [old]


def test_the_way_back_on_the_command_line(aum, access, backup, tmp_path):
    home = access.home.rename(tmp_path / "Zoë's vault")
    cut(home, -PAGE)
    said = aum("check", code=1, AUM_HOME=str(home)).stderr
    assert "truncated" in said
    command = shlex.split(said.partition("To go back to it: aum ")[2])
    assert "set-aside-" in aum(*command, AUM_HOME=str(home)).stderr
    assert aum("check", AUM_HOME=str(home)).stdout == "The vault is sound.\n"
