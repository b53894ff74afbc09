import os
import zipfile
from datetime import UTC, datetime, timedelta

import pytest

from aum_core.domain.errors import (
    InvalidInput,
    VaultDamaged,
    VaultError,
    VaultExists,
    VaultLocked,
    WrongSecret,
)
from aum_core.domain.saved_work import SavedWork
from aum_core.services.access import Access
from aum_core.services.keys import new_recovery_code
from aum_core.vault import backup_file, backups
from aum_core.vault.folder import Folder
from tests.support.people import PASSPHRASE, fill_marked, send
from tests.vault.on_disk import plain_vault, snapshot
from tests.vaults.make import contents

MORNING = datetime(2030, 1, 1, 9, tzinfo=UTC)


@pytest.fixture
def elsewhere(access, tmp_path):
    return Access(tmp_path / "elsewhere", access.models)


@pytest.fixture
def saved(session, tmp_path):
    session.profile.set_field("interests", "Chess.")
    session.backups.save(path := tmp_path / "saved.aumbackup")
    return path


@pytest.fixture
def work_at(access, monkeypatch):
    """Unlock, edit and lock at a time after MORNING, and return the times of all the backups."""
    access.create(PASSPHRASE)[0].close()

    def work_at(edit=True, **later):
        now = MORNING + timedelta(**later)
        clock = type("Clock", (datetime,), {"now": staticmethod(lambda _: now)})
        monkeypatch.setattr(backups, "datetime", clock)
        with access.unlock(PASSPHRASE) as session:
            if edit:
                session.profile.set_field("interests", f"At {now}.")
                os.utime(access.home / "vault.db", (now.timestamp() - 1,) * 2)
        made = [backup.made for backup in Folder(access.home).backups.all()]
        return [(time - MORNING) / timedelta(hours=1) for time in reversed(made)]

    return work_at


def test_a_backup_restores_everything_by_either_secret(access, server, tmp_path):
    session, code = access.create(PASSPHRASE)
    with session:
        fill_marked(session)
        session.destinations.add(server.destination(), "an-api-key")
        send(session)
        session.backups.save(path := tmp_path / "saved")
        expected = contents(session)
    assert b"MARK" not in path.read_bytes()
    assert zipfile.ZipFile(path).namelist() == ["keys.json", "vault.db"]
    for name, secret in enumerate((PASSPHRASE, code.lower())):
        (restored := Access(tmp_path / str(name), access.models)).restore(path, secret)
        with restored.unlock(PASSPHRASE) as session:
            assert contents(session) == expected


def test_a_backup_replaces_only_a_backup_of_the_same_vault(access, session, saved, elsewhere):
    session.profile.set_field("interests", "Rowing.")
    session.backups.save(saved)
    assert b"Rowing." in plain_vault(saved, PASSPHRASE)
    (letter := saved.with_name("letter.txt")).write_text("Dear Jo")
    before = snapshot(saved.parent)
    for target in (letter, saved.parent, access.home / "vault.db", access.home / "keys.next.json"):
        with pytest.raises(InvalidInput):
            session.backups.save(target)
    with pytest.raises(VaultError, match="No such file"):
        session.backups.save(saved.parent / "missing" / "backup")
    assert snapshot(saved.parent) == before
    with elsewhere.create(PASSPHRASE)[0] as other, pytest.raises(InvalidInput):
        other.backups.save(saved)


def test_restoring_never_overwrites_a_vault(access, saved):
    before = snapshot(access.home)
    with pytest.raises(VaultExists):
        access.restore(saved, PASSPHRASE)
    with pytest.raises(WrongSecret):
        access.restore(saved, "a guess", set_aside=True)
    saved.write_bytes(saved.read_bytes().replace(saved.read_bytes()[9000:9016], bytes(16)))
    with pytest.raises(VaultDamaged):
        access.restore(saved, PASSPHRASE, set_aside=True)
    assert snapshot(access.home) == before


def test_a_spoilt_backup_is_refused_or_restores_exactly(saved, elsewhere, tmp_path):
    good = saved.read_bytes()
    database = zipfile.ZipFile(saved).read("vault.db")
    second = good.index(database[:32])
    headers = [*range(40), *range(second - 40, second + 1), *range(len(good) - 135, len(good))]
    spoilt = [good[:size] for size in (0, 10, 2000, len(good) - 1)]
    spoilt += [good[:at] + bytes([good[at] ^ 0x8C]) + good[at + 1 :] for at in headers]
    spoilt += [good[:at] + b"\x0c" + good[at + 1 :] for at in headers[-135:]]
    for content in spoilt:
        saved.write_bytes(content)
        try:
            backup_file.keys_of(saved)
            backup_file.extract(saved, tmp_path / "copy")
        except VaultDamaged:
            with pytest.raises(VaultDamaged, match=r"saved\.aumbackup is"):
                elsewhere.restore(saved, PASSPHRASE)
            assert not elsewhere.exists()
        else:
            assert (tmp_path / "copy").read_bytes() == database


def test_a_vault_that_is_set_aside_keeps_its_newer_backups(access, session, saved):
    session.keys.rotate(PASSPHRASE, new_recovery_code())
    session.profile.set_field("interests", "Rowing.")
    session.close()
    before = snapshot(access.home)
    access.restore(saved, PASSPHRASE, set_aside=True)
    with access.unlock(PASSPHRASE) as restored:
        assert restored.profile.load().filled[0].value == "Chess."
    (aside,) = access.set_aside_vaults()
    assert snapshot(aside) == before
    assert len(before) == 3


def test_a_stray_journal_is_not_played_into_a_restored_vault(access, session, saved):
    with session._database.transaction():
        session._database.query("PRAGMA cache_size = 1")
        fill_marked(session)
        session.saved_work.keep(SavedWork("spill " * 50_000))
        journal = (access.home / "vault.db-journal").read_bytes()
    session.close()
    for name in ("vault.db", "keys.json"):
        (access.home / name).unlink()
    (access.home / "vault.db-journal").write_bytes(journal)
    access.restore(saved, PASSPHRASE)
    assert not (access.home / "vault.db-journal").exists()
    with access.unlock(PASSPHRASE) as restored:
        restored.backups.verify()


def test_a_session_that_is_open_during_a_restore_is_locked_out(access, session, saved):
    access.restore(saved, PASSPHRASE, set_aside=True)
    before = snapshot(access.home)
    for stale in (
        session.version,
        session.forgetting.delete_everything,
        lambda: session.profile.set_field("interests", "Rowing."),
    ):
        with pytest.raises(VaultLocked, match="replaced"):
            stale()
    session.close()
    assert snapshot(access.home) == before


def test_automatic_backups_need_a_change_and_an_hour(work_at):
    assert work_at(edit=False) == []
    assert work_at() == [0]
    assert work_at(minutes=59) == [0]
    assert work_at(hours=2, edit=False) == [2]
    assert work_at(days=3, edit=False) == [2]


def test_the_last_of_each_of_seven_days_is_kept(work_at):
    for day in (0, 1, 2, 10, 11, 12, 20, 40, 41):
        work_at(days=day)
        kept = work_at(days=day, hours=3)
    assert kept == [24 * day + 3 for day in (2, 10, 11, 12, 20, 40, 41)]


def test_a_backup_from_before_an_upgrade_rotates_away_too(work_at, access):
    work_at()
    (first,) = (access.home / "backups").iterdir()
    first.rename(first.with_name(first.name.replace("daily", "before-format-2")))
    assert [work_at(days=day)[0] for day in range(1, 8)] == [0] * 6 + [24]


def test_a_clock_that_once_ran_ahead_does_not_stop_backups(work_at):
    work_at(days=365)
    assert work_at() == [0, 365 * 24]
