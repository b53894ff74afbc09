"""What the vault needs of Windows' paths and of macOS's disks."""

import sys
from contextlib import closing
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest
import sqlcipher3

from aum_core import files
from aum_core.vault.database import Database, _uri

KEY = bytes(32)


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"C:\Users\Zoë\vault.db", "file:///C:/Users/Zo%C3%AB/vault.db?mode=rw"),
        (r"\\nas\my share\vault.db", "file:////nas/my%20share/vault.db?mode=rw"),
    ],
)
def test_a_windows_path_makes_a_uri_with_no_host(path, uri):
    assert _uri(PureWindowsPath(path)) == uri


@pytest.mark.skipif(sys.platform != "linux", reason="takes //tmp for /tmp")
def test_sqlite_opens_a_share_by_that_uri(tmp_path):
    (tmp_path / "what? #1 100%.db").touch()
    share = PureWindowsPath(f"/{tmp_path}/what? #1 100%.db")
    with closing(sqlcipher3.connect(_uri(share), uri=True)) as connection:
        connection.execute("CREATE TABLE written (x)")
    assert (tmp_path / "what? #1 100%.db").stat().st_size


def test_the_database_asks_for_a_full_sync(tmp_path):
    (tmp_path / "vault.db").touch()
    with closing(Database(tmp_path / "vault.db", KEY)) as database:
        assert database.value("PRAGMA fullfsync") == 1


def test_on_macos_a_file_and_its_folder_are_synced_to_the_disk_itself(tmp_path, monkeypatch):
    asked = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _, command: asked.append(command))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    files.write_private(tmp_path / "keys.json", b"{}")
    assert asked == [51] * (1 if sys.platform == "win32" else 2)
