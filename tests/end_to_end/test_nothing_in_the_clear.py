import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.people import PASSPHRASE

DAY = Path(__file__).with_name("working_day.py")


def test_no_file_holds_a_marker_after_a_working_day(tmp_path, tiny_gguf):
    """The day has its own process, whose home, cache and temporary folders are all here."""
    folders = {name: tmp_path / name for name in ("HOME", "TMPDIR", "XDG_RUNTIME_DIR")}
    for folder in folders.values():
        folder.mkdir(mode=0o700)
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    day = subprocess.run(
        [sys.executable, "-m", "pytest", DAY, "-q", "-s", "-p", "no:cacheprovider"],
        env=inherited | {name: str(folder) for name, folder in folders.items()},
        capture_output=True,
        text=True,
    )
    assert day.returncode == 0, day.stdout
    key = re.search('"data key": "([0-9a-f]{64})"', day.stdout)[1]
    words = ["chutney", PASSPHRASE, key]
    marker = re.compile(rb"MARK[A-Z0-9]{3,}Z|M\0A\0R\0K\0")
    secrets = [bytes.fromhex(key), *(w.encode(e) for w in words for e in ("utf-8", "utf-16-le"))]
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {"vault.db", "day.aumbackup"} <= {path.name for path in files}
    leaky = {
        path.name
        for path in files
        if marker.search(content := path.read_bytes()) or any(s in content for s in secrets)
    }
    # The test itself wrote this one, for AUM_PASSPHRASE_FILE.
    assert leaky == {"passphrase"}
    assert "MARK" not in day.stdout + day.stderr
