"""The window and the command line share one vault."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from aum_core.domain.errors import ApprovalVoid, VaultExists
from aum_core.domain.profile import Sharing
from aum_core.services.access import Access
from tests.support.people import PASSPHRASE, approve, fill_marked, prepare

EDITS = 40
EDITOR = f"""
import sys
from aum_core.services.access import Access

name = sys.argv[1]
print(flush=True)
sys.stdin.read()
for batch in range(4):
    with Access().unlock({PASSPHRASE!r}) as session:
        for number in range({EDITS // 4}):
            session.profile.set_field("interests", f"{{name}} {{batch}} {{number}}")
        session.profile.add_sample("creative", name, str(batch))
        session.forgetting.forget("fear_map")
"""


def test_two_processes_editing_one_field_lose_no_value(session):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([sys.executable, "-c", EDITOR, "one"], **pipes) as one,
        subprocess.Popen([sys.executable, "-c", EDITOR, "two"], **pipes) as two,
    ):
        for editor in (one, two):
            editor.stdout.readline()
        for editor in (one, two):
            editor.stdin.close()
    assert (one.returncode, two.returncode) == (0, 0)
    profile = session.profile.load()
    values = [old.value for old in reversed(session.profile.history("interests"))]
    values.append(profile.filled[0].value)
    for name in ("one", "two"):
        made = [f"{name} {batch} {number}" for batch in range(4) for number in range(EDITS // 4)]
        assert [value for value in values if value.startswith(name)] == made
    assert len(profile.samples) == 8
    session.backups.verify()


def test_a_change_elsewhere_is_noticed_and_voids_the_preview(access, session, server):
    fill_marked(session)
    session.destinations.add(server.destination())
    approval = approve(session, prepare(session, pinned=("interests",)).outbound)
    seen = session.version()
    with access.unlock(PASSPHRASE) as other:
        assert session.version() == seen
        other.profile.set_sharing("interests", Sharing.NEVER)
    assert session.version() != seen
    with pytest.raises(ApprovalVoid):
        session.drafting.send(approval)
    assert not server.bodies


def test_of_two_vaults_made_at_once_one_stands(access):
    def create(passphrase):
        try:
            Access(access.home, access.models).create(passphrase)[0].close()
        except VaultExists:
            return None
        return passphrase

    with ThreadPoolExecutor() as pool:
        (winner,) = filter(None, pool.map(create, ["one", "two", "three"]))
    access.unlock(winner).close()
