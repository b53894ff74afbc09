"""No text reaches any file unencrypted, even for a moment."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.vault.on_disk import snapshot

DAY = """
import sys
from pathlib import Path
from aum_core.domain.disclosures import LogFilter
from aum_core.domain.saved_work import SavedWork
from aum_core.services.access import Access
from aum_core.services.keys import new_recovery_code
from tests.support.people import fill_marked, send
from tests.support.servers import ChatServer

access, saved = Access(), Path.home() / "saved"
with access.create("PLANTED passphrase")[0] as session, ChatServer() as server:
    fill_marked(session)
    session.transfer.apply(session.transfer.plan(b"field,answer\\ninterests,PLANTED import"))
    session.destinations.add(server.destination(), "PLANTED-key")
    server.chunks = ["PLANTED draft"]
    send(session, "PLANTED request")
    session.disclosures.page(LogFilter(search="PLANTED"))
    # More than SQLite's cache, so that it would spill if it were allowed to.
    session.saved_work.keep(SavedWork("PLANTED " * 300_000))
    session.forgetting.forget("fear_map")
    session.saved_work.keep(SavedWork("PLANTED desk"))
    session.forgetting.forget("life_purpose")
    session.keys.rotate("PLANTED passphrase", new_recovery_code())
    session.backups.save(saved)
access.restore(saved, "PLANTED passphrase", set_aside=True)
access.unlock("PLANTED passphrase").close()
access.check("PLANTED passphrase")
"""
MARKERS = (b"PLANTED", b"MARKINTERESTSZ", b"MARKCOREVALUESZ", b"MARKSAMPLE1Z", b"MARKFEARMAPZ")


def test_a_day_of_work_writes_markers_only_to_the_server(models, need, tmp_path):
    need(shutil.which("strace"), "strace")
    (home := tmp_path / "home").mkdir()
    folders = ("HOME", "TMPDIR", "SQLITE_TMPDIR", "XDG_CONFIG_HOME", "XDG_CACHE_HOME")
    calls = "trace=write,writev,pwrite64,pwritev,sendto"
    strace = ["strace", "-f", "-qq", "-y", "-s99999", "-e", calls, "-o", tmp_path / "trace"]
    subprocess.run(
        [*strace, sys.executable, "-B", "-c", DAY],
        cwd=Path(__file__).parents[2],
        env=os.environ | dict.fromkeys(folders, str(home)) | {"AUM_HOME": str(home / "vault")},
        check=True,
    )
    with (tmp_path / "trace").open("rb") as trace:
        marked = [line for line in trace if any(marker in line for marker in MARKERS)]
    (tmp_path / "trace").unlink()
    assert marked
    assert [line[:200] for line in marked if b"<socket:" not in line[:40]] == []
    assert not any(marker in file for file in snapshot(home).values() for marker in MARKERS)
