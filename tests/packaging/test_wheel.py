"""An editable install sees every file, so a file that the wheel leaves out shows only here."""

import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def test_no_data_file_is_ignored_by_git_and_so_left_out_of_the_wheel():
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("needs a git checkout")
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    packages = settings["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]
    command = [
        "git",
        "ls-files",
        "--cached",
        "--others",
        "--ignored",
        "-X",
        ".gitignore",
        *packages,
    ]
    ignored = subprocess.check_output(command, cwd=ROOT, text=True).splitlines()
    assert [name for name in ignored if "__pycache__" not in name] == []
