import json
import os
import shutil
import stat
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from aum_core.domain.errors import (
    InvalidInput,
    VaultDamaged,
    VaultExists,
    VaultLocked,
    VaultMissing,
    WrongSecret,
)
from aum_core.domain.upkeep import Condition
from aum_core.services.access import Access
from aum_core.services.keys import new_recovery_code, strength
from aum_core.vault import keys
from aum_core.vault.folder import Folder
from tests.support.people import PASSPHRASE
from tests.vault.on_disk import checksum, data_key, flip, plain_vault, snapshot


@pytest.fixture
def code(access):
    """The recovery code of a locked vault that holds one field and has an automatic backup."""
    session, code = access.create(PASSPHRASE)
    with session:
        session.profile.set_field("interests", "Chess.")
    return code


def answers(opened):
    with opened as session:
        return [field.value for field in session.profile.load().filled]


def key_of(access):
    return data_key((access.home / "keys.json").read_bytes(), PASSPHRASE)


@pytest.mark.parametrize("wrong", ["", PASSPHRASE + " ", PASSPHRASE.upper(), "\ud800", "x'\0"])
def test_a_wrong_passphrase_changes_nothing(wrong, access, code):
    before = snapshot(access.home)
    with pytest.raises(WrongSecret, match="Wrong passphrase"):
        access.unlock(wrong)
    assert snapshot(access.home) == before


@pytest.mark.parametrize("chosen", ["NFC", "NFD"])
def test_the_passphrase_opens_in_any_unicode_form(chosen, access):
    passphrase = 'Ｚoë\'s "ﬁrst" café 한글 がぎ 🙂'
    access.create(unicodedata.normalize(chosen, passphrase))[0].close()
    for form in ("NFC", "NFD", "NFKC", "NFKD"):
        access.unlock(unicodedata.normalize(form, passphrase)).close()


def test_an_empty_passphrase_is_refused(access):
    with pytest.raises(InvalidInput, match="empty"):
        access.create(" ")
    assert not access.exists()


@pytest.mark.parametrize("gap", ["", " ", " – ", "_", "\n"])
def test_the_recovery_code_may_be_typed_loosely(gap, access, code):
    with access.unlock(PASSPHRASE) as session:
        session.keys.set_recovery_code("OIBA-CDEF-GHJK-LMNP-QRST-UVWX-YZ23-4567")
    typed = " 018a-ｃｄｅｆ-ghjk-lmnp-qrst-uvwx-yz23-4567\r\n".replace("-", gap)
    assert answers(access.recover(typed, "new")) == ["Chess."]
    with pytest.raises(WrongSecret, match="recovery code"):
        access.recover(code, "other")


def test_recovering_replaces_the_passphrase_and_keeps_the_code(access, code):
    access.recover(code, "new").close()
    with pytest.raises(WrongSecret):
        access.unlock(PASSPHRASE)
    assert answers(access.unlock("new")) == answers(access.recover(code, "new")) == ["Chess."]


def test_a_recovery_code_cannot_be_chosen(session):
    with pytest.raises(InvalidInput):
        session.keys.set_recovery_code("1234")


def test_the_automatic_backups_follow_a_new_passphrase(access, code, tmp_path):
    with access.unlock(PASSPHRASE) as session:
        session.keys.set_passphrase("new")
        (backup,) = session.backups.automatic()
    with pytest.raises(WrongSecret):
        access.unlock(PASSPHRASE)
    with pytest.raises(WrongSecret):
        Access(tmp_path / "elsewhere", access.models).restore(backup.path, PASSPHRASE)
    assert b"Chess." in plain_vault(backup.path, "new")


def test_a_damaged_backup_does_not_keep_the_old_passphrase_alive(access, code):
    with access.unlock(PASSPHRASE) as session:
        (backup,) = session.backups.automatic()
        flip(backup.path, 20_000)
        session.keys.set_passphrase("new")
        assert not backup.path.exists()


def test_rotation_leaves_nothing_that_the_old_key_opens(access, code):
    old_key, old_file = key_of(access), (access.home / "keys.json").read_bytes()
    with access.unlock(PASSPHRASE) as session:
        session.keys.rotate(PASSPHRASE, new_code := new_recovery_code())
        session.profile.set_field("languages", "Welsh.")
        (backup,) = session.backups.automatic()
    assert key_of(access) != old_key
    assert b"Chess." in plain_vault(backup.path, new_code, "recovery")
    with pytest.raises(WrongSecret):
        access.recover(code, "new")
    assert answers(access.recover(new_code, PASSPHRASE)) == ["Chess.", "Welsh."]
    (access.home / "keys.json").write_bytes(old_file)
    with pytest.raises(VaultDamaged):
        access.unlock(PASSPHRASE)


def test_rotation_needs_the_passphrase_and_a_sound_vault(access, code):
    with access.unlock(PASSPHRASE) as session:
        with pytest.raises(WrongSecret):
            session.keys.rotate("a guess", new_recovery_code())
        flip(access.home / "vault.db", -200)
        before = snapshot(access.home)
        with pytest.raises(VaultDamaged):
            session.keys.rotate(PASSPHRASE, new_recovery_code())
        assert snapshot(access.home) == before


def test_damage_after_an_interrupted_rotation_is_not_blamed_on_the_passphrase(access, code):
    waiting = keys.KeyFile.new(keys.new_data_key(), PASSPHRASE, new_recovery_code())
    (access.home / "keys.next.json").write_bytes(waiting.serialised())
    flip(access.home / "vault.db", 200)
    found = access.check(PASSPHRASE)
    assert found.condition is Condition.DAMAGED
    assert found.last_good_backup


def test_another_session_carries_on_after_a_new_passphrase(access, code):
    with access.unlock(PASSPHRASE) as one, access.unlock(PASSPHRASE) as other:
        one.keys.set_passphrase("new")
        other.keys.set_recovery_code(new_code := new_recovery_code())
        other.profile.set_field("languages", "Welsh.")
    assert answers(access.unlock("new")) == ["Chess.", "Welsh."]
    assert answers(access.recover(new_code, "new")) == ["Chess.", "Welsh."]


def test_another_session_is_told_to_unlock_again_after_a_rotation(access, code):
    with access.unlock(PASSPHRASE) as one, access.unlock(PASSPHRASE) as other:
        other.profile.load()
        one.keys.rotate(PASSPHRASE, new_recovery_code())
        for stale in (
            other.version,
            other.profile.load,
            other.backups.verify,
            lambda: other.profile.set_field("languages", "Welsh."),
            lambda: other.keys.set_passphrase("new"),
            lambda: other.keys.rotate(PASSPHRASE, new_recovery_code()),
        ):
            with pytest.raises(VaultLocked, match="Unlock it again"):
                stale()
    assert access.check(PASSPHRASE).condition is Condition.SOUND
    assert answers(access.unlock(PASSPHRASE)) == ["Chess."]


def test_a_rotation_in_the_middle_of_unlocking_is_not_taken_for_damage(access, code):
    unwrapped = key_of(access)
    with access.unlock(PASSPHRASE) as session:
        session.keys.rotate(PASSPHRASE, new_recovery_code())
    for step in (Folder(access.home).open, Folder(access.home).verify):
        with pytest.raises(VaultLocked):
            step(unwrapped)


def test_a_key_file_cannot_ask_for_endless_work(access, code):
    path = access.home / "keys.json"
    document = json.loads(path.read_bytes())
    document["slots"]["passphrase"]["kdf"]["memory_cost"] = 2**31
    path.write_text(json.dumps(document | {"checksum": checksum(document)}))
    with pytest.raises(VaultDamaged):
        access.unlock(PASSPHRASE)


def test_every_changed_byte_of_the_key_file_reads_as_damage(access, code):
    content = (access.home / "keys.json").read_bytes()
    for position in range(len(content)):
        changed = bytearray(content)
        changed[position] ^= 2
        with pytest.raises(VaultDamaged):
            keys.KeyFile.parse(bytes(changed))


@pytest.mark.parametrize("lost", [None, "keys.json", "vault.db"])
def test_a_vault_or_half_of_one_is_never_written_over(lost, access, code):
    if lost:
        (access.home / lost).unlink()
    before = snapshot(access.home)
    with pytest.raises(VaultExists):
        access.create("other")
    assert snapshot(access.home) == before


def test_unlocking_no_vault_makes_none(access):
    with pytest.raises(VaultMissing):
        access.unlock(PASSPHRASE)
    assert not access.home.exists()


def test_a_folder_may_have_any_name(access, tmp_path):
    odd = Access(tmp_path / "Zoë's [vault] #1?%20", access.models)
    with odd.create(PASSPHRASE)[0] as session:
        session.profile.set_field("interests", "Chess.")
    assert odd.check(PASSPHRASE).last_good_backup
    shutil.move(odd.home, access.home)
    assert answers(access.unlock(PASSPHRASE)) == ["Chess."]


@pytest.mark.skipif(os.name != "posix", reason="modes are POSIX")
def test_only_the_owner_can_read_any_file(access, tmp_path):
    usual = os.umask(0)
    try:
        (out := tmp_path / "out").mkdir(0o700)
        access.home.mkdir()
        with access.create(PASSPHRASE)[0] as session:
            with session._database.transaction():
                session.profile.set_field("interests", "Chess.")
                assert stat.S_IMODE((access.home / "vault.db-journal").stat().st_mode) == 0o600
            session.keys.rotate(PASSPHRASE, new_recovery_code())
            session.backups.save(out / "backup")
            session.transfer.save(out / "export", ["{}"])
        access.restore(out / "backup", PASSPHRASE, set_aside=True)
        access.unlock(PASSPHRASE).close()
    finally:
        os.umask(usual)
    for path in (access.home, *access.home.rglob("*"), *out.iterdir()):
        assert stat.S_IMODE(path.stat().st_mode) == (0o700 if path.is_dir() else 0o600), path


def test_the_strength_hint():
    assert [strength(text).score for text in ("", "password1", PASSPHRASE * 50)] == [0, 0, 4]


def test_the_manuals_script_opens_a_vault(access, code):
    page = (Path(__file__).parents[2] / "docs" / "security.md").read_text("utf-8")
    script = page.partition("```python\n")[2].partition("```")[0]
    script = script.replace("getpass.getpass()", repr(PASSPHRASE))
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=access.home, text=True)
    assert printed == "interests: Chess.\n"
