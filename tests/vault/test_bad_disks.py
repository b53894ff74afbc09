"""A full disk and a read-only folder give a clear error, lose nothing and send nothing."""

import ctypes
import errno
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from aum_core.domain.errors import InvalidInput, VaultError
from aum_core.domain.upkeep import Condition
from aum_core.services.access import Access
from aum_core.vault import backup_file
from tests.support.people import PASSPHRASE, fill_marked, send
from tests.vault.on_disk import snapshot
from tests.vault.victim import NEW_CODE, NEW_PASSPHRASE, model_file
from tests.vaults.make import contents

resource = pytest.importorskip("resource")

SMALL_DISK = os.environ.get("AUM_TEST_SMALL_DISK")
CHANGES = {
    "edit": lambda s, _: s.profile.set_field("interests", "word " * 190),
    "send": lambda s, _: send(s, "tell Sam " + "that I am late " * 500),
    "import": lambda s, _: s.transfer.apply(s.transfer.plan(model_file())),
    "passphrase": lambda s, _: s.keys.set_passphrase(NEW_PASSPHRASE),
    "rotation": lambda s, _: s.keys.rotate(PASSPHRASE, NEW_CODE),
    "forget": lambda s, _: s.forgetting.forget("interests"),
    "backup": lambda s, access: s.backups.save(access.home.with_name("saved.aumbackup")),
}


@contextmanager
def room_for(size, folder):
    """On the small disk, fill all but `size` bytes. Elsewhere, no file may be written past them."""
    if SMALL_DISK:
        filler = folder / "filler"
        filler.write_bytes(bytes(shutil.disk_usage(folder).free - size))
        try:
            yield
        finally:
            filler.unlink()
        return
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@contextmanager
def read_only(folder, *, files_too=True):
    """Root ignores permissions, so this thread gives up its capabilities meanwhile."""
    paths = [p for p in (folder, *folder.rglob("*")) if files_too or p.is_dir()]
    modes = {path: path.stat().st_mode for path in paths}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    if root := os.geteuid() == 0:
        libc = ctypes.CDLL(None)
        header, held = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
        assert libc.capget(header, held) == 0
        assert libc.capset(header, (ctypes.c_uint32 * 6)(0, held[1], held[2], 0, *held[4:])) == 0
    try:
        yield
    finally:
        if root:
            libc.capset(header, held)
        for path, mode in modes.items():
            path.chmod(mode)


@pytest.fixture
def filled(access, server, tmp_path):
    with tempfile.TemporaryDirectory(dir=SMALL_DISK or tmp_path) as folder:
        access = Access(Path(folder) / "vault", access.models)
        with access.create(PASSPHRASE)[0] as session:
            fill_marked(session)
            session.destinations.add(server.destination())
            send(session)
        server.received.clear()
        yield access


def held(access, passphrase=PASSPHRASE):
    with access.unlock(passphrase) as session:
        session.backups.verify()
        return contents(session)


def more_and_more_room():
    return (0, 500, *(4096 * pages for pages in (1, 3, 8, 20, 45, 70, 110, 180, 400)))


@pytest.mark.parametrize("change", CHANGES)
def test_full_disk(change, filled, server):
    before, messages = held(filled), []
    for size in more_and_more_room():
        with room_for(size, filled.home.parent), filled.unlock(PASSPHRASE) as session:
            try:
                CHANGES[change](session, filled)
                break
            except VaultError as error:
                messages.append(str(error))
        assert held(filled) == before
        assert not server.bodies
        assert not list(filled.home.parent.rglob("*.part*"))
    else:
        pytest.fail(f"It never had room: {messages}")
    assert messages
    assert all(re.search("full|No space left|File too large", text) for text in messages), messages
    after = held(filled, NEW_PASSPHRASE if change == "passphrase" else PASSPHRASE)
    assert [entry["body"].encode() for entry in after["log"][1:]] == server.bodies
    assert (after != before) == (change in ("edit", "send", "import", "forget"))


@pytest.mark.parametrize(
    ("change", "old"), [("passphrase", "old passphrase,"), ("rotation", "old key and recovery")]
)
def test_a_backup_that_could_not_follow_a_key_change_is_pointed_out(
    filled, monkeypatch, change, old
):
    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with filled.unlock(PASSPHRASE) as session:
        assert session.keys.backup_warning() == ""
        with monkeypatch.context() as patch:
            patch.setattr(backup_file, "_pack", no_room)
            CHANGES[change](session, filled)
        assert f"still opens with the {old}" in session.keys.backup_warning()
    with filled.unlock(NEW_PASSPHRASE if change == "passphrase" else PASSPHRASE) as session:
        assert session.keys.backup_warning() == ""


def test_the_command_says_that_a_backup_keeps_the_old_passphrase(filled, aum):
    with room_for(50_000, filled.home.parent):
        done = aum("keys", "passphrase", stdin=NEW_PASSPHRASE, AUM_HOME=str(filled.home))
    assert "The passphrase is changed. An automatic backup" in done.stderr
    assert "still opens with the old passphrase" in done.stderr


def test_full_disk_while_restoring(filled):
    backup = filled.home.with_name("saved.aumbackup")
    with filled.unlock(PASSPHRASE) as session:
        session.backups.save(backup)
        session.profile.set_field("interests", "Newer than the backup.")
    before = snapshot(filled.home)
    for size in (0, 50_000):
        with room_for(size, backup.parent), pytest.raises(VaultError, match=r"No space|too large"):
            filled.restore(backup, PASSPHRASE, set_aside=True)
        assert snapshot(filled.home) == before


def test_full_disk_keeps_an_earlier_export(filled):
    target = filled.home.with_name("model.json")
    target.write_text("earlier")
    with (
        filled.unlock(PASSPHRASE) as session,
        room_for(0, target.parent),
        pytest.raises(InvalidInput, match=r"No space left|File too large"),
    ):
        session.transfer.save(target, [session.transfer.as_json()])
    assert target.read_text() == "earlier"
    assert not list(target.parent.glob("*.part"))


def test_the_same_on_a_disk_that_is_really_full(tmp_path):
    """Most tests above, again, on a file system of 4 MB that only they can see."""
    script = 'mount -t tmpfs -o size=4m small "$0" && exec "$@"'
    mounted = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, tmp_path]
    if not shutil.which("unshare") or subprocess.run([*mounted, "true"]).returncode:
        pytest.skip("this user may not mount a file system")
    chosen = "test_full_disk and not (edit or import or backup)"
    options = ["-q", "-p", "no:cacheprovider", "-k", chosen]
    done = subprocess.run(
        [*mounted, sys.executable, "-m", "pytest", *options, __file__],
        env=os.environ | {"AUM_TEST_SMALL_DISK": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("files_too", [True, False])
def test_a_read_only_vault_can_be_read_and_saved_but_not_changed(
    files_too, filled, server, tmp_path
):
    before, files = held(filled), snapshot(filled.home)
    with read_only(filled.home, files_too=files_too):
        assert filled.check(PASSPHRASE).condition is Condition.SOUND
        with filled.unlock(PASSPHRASE) as session:
            for name in CHANGES.keys() - {"backup"}:
                with pytest.raises(VaultError, match=r"permissions|Permission denied"):
                    CHANGES[name](session, filled)
            assert contents(session) == before
            session.backups.save(tmp_path / "rescued.aumbackup")
    assert not server.bodies
    assert snapshot(filled.home) == files
    elsewhere = Access(tmp_path / "elsewhere", filled.models)
    elsewhere.restore(tmp_path / "rescued.aumbackup", PASSPHRASE)
    assert held(elsewhere) == before


def test_a_vault_cannot_be_made_in_a_read_only_folder(access, tmp_path):
    with read_only(tmp_path), pytest.raises(VaultError, match="Permission denied"):
        access.create(PASSPHRASE)
    assert not access.exists()


def test_an_old_format_is_not_upgraded_without_its_backup(access):
    shutil.copytree(Path(__file__).parents[1] / "vaults" / "format-1", access.home)
    before = snapshot(access.home)
    with room_for(50_000, access.home), pytest.raises(VaultError, match="full"):
        access.unlock(PASSPHRASE)
    assert snapshot(access.home) == before
