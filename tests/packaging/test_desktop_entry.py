import configparser
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the entry is for Linux")


@pytest.fixture
def bundle(tmp_path):
    folder = tmp_path / "my $5 apps" / "aum"
    shutil.copytree(Path(__file__).parents[2] / "packaging" / "bundle" / "linux", folder)
    (folder / "aum").touch()
    (folder / "aum.svg").touch()
    return folder


def install(bundle, home, *arguments):
    environment = {"HOME": str(home), "PATH": os.environ["PATH"]}
    subprocess.run([bundle / "install.sh", *arguments], env=environment, check=True)


def test_the_entry_starts_the_bundle_where_it_is_and_can_be_removed(bundle, tmp_path):
    home = tmp_path / "home"
    install(bundle, home)
    entry = configparser.RawConfigParser()
    entry.read(home / ".local/share/applications/aum.desktop")
    program = str(bundle / "aum").replace("$", r"\\$")
    assert entry["Desktop Entry"]["Exec"] == f'"{program}"'
    assert dict(entry["Desktop Action quick"]) == {
        "name": "Quick draft",
        "exec": f'"{program}" quick',
    }
    assert (home / ".local/bin/aum").samefile(bundle / "aum")

    install(bundle, home, "--remove")
    assert all(path.is_dir() for path in home.rglob("*"))


def test_another_aum_command_is_left_alone(bundle, tmp_path):
    other = tmp_path / ".local/bin/aum"
    other.parent.mkdir(parents=True)
    other.write_text("from pip")
    install(bundle, tmp_path)
    install(bundle, tmp_path, "--remove")
    assert other.read_text() == "from pip"
