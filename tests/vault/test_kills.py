"""SIGKILL at seeded points loses nothing. `AUM_KILLS=200` runs the whole set; `-s` lists them."""

import os
import random
import shutil
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pytest

from aum_core.domain.disclosures import Outcome
from aum_core.domain.errors import WrongSecret
from aum_core.domain.saved_work import SavedWork
from aum_core.domain.upkeep import Condition
from aum_core.services.access import Access
from aum_core.vault import backup_file, keys
from aum_core.vault.folder import Folder
from aum_core.vault.keys import Slot
from tests.support.people import PASSPHRASE, fill_marked, marker, send
from tests.vault import kill_points, victim
from tests.vault.on_disk import plain_vault, snapshot
from tests.vault.victim import NEW_CODE, NEW_PASSPHRASE
from tests.vaults.make import contents

KILLS = int(os.environ.get("AUM_KILLS", "16"))
# In the order in which they get the kills that do not divide evenly.
OPERATIONS = [
    *("rotation", "restore", "migration", "forget", "import", "edits", "passphrase"),
    *("sends", "backup"),
]
OLDEST = Path(__file__).parents[1] / "vaults" / "format-1"


@dataclass
class Run:
    access: Access
    acknowledged: int
    bodies: list
    code: str
    before: dict
    after: dict


@pytest.mark.parametrize("operation", OPERATIONS)
def test_a_killed_process_loses_nothing(operation, access, server, need, tmp_path):
    need(shutil.which("strace"), "strace")
    share = len(range(OPERATIONS.index(operation), KILLS, len(OPERATIONS)))
    code = prepare(operation, access, server)

    def fresh():
        shutil.rmtree(tmp_path / "run", ignore_errors=True)
        shutil.copytree(access.home, tmp_path / "run" / "vault")
        for backup in tmp_path.glob("*.aumbackup"):
            shutil.copy(backup, tmp_path / "run")
        server.received.clear()
        return Access(tmp_path / "run" / "vault", access.models)

    before = read(fresh())[1]
    _, points = kill_points.run(operation, (whole := fresh()).home)
    after = read(whole)[1]
    chosen = kill_points.choose(points, share, random.Random(operation))
    for point in chosen:
        killed = fresh()
        acknowledged, reached = kill_points.run(operation, killed.home, point)
        assert (reached[-1], reached[-1].file) == (point, point.file)
        try:
            CHECKS[operation](Run(killed, acknowledged, server.bodies, code, before, after))
            check_backups(killed)
        except BaseException as error:
            error.add_note(f"Killed at {point}.")
            raise
    places = Counter(point.place for point in chosen)
    print(f"\n{operation}: {len(chosen)} of {len(points)} points: {dict(places)}")


def prepare(operation, access, server):
    """Make the vault that every run starts from, and return its recovery code."""
    if operation == "migration":
        shutil.copytree(OLDEST, access.home)
        folder = Folder(access.home)
        key = folder.unwrap(Slot.PASSPHRASE, PASSPHRASE)
        # At the tests' cheap cost.
        folder.change_keys(key, lambda file: file.with_slot(Slot.PASSPHRASE, PASSPHRASE, key))
        return None
    session, code = access.create(PASSPHRASE)
    with session:
        fill_marked(session)
        session.destinations.add(server.destination())
        send(session, "thank Priya", pinned=(victim.FORGOTTEN,))
        if operation == "restore":
            session.keys.set_passphrase(NEW_PASSPHRASE)
            session.backups.save(access.home.parent / "earlier.aumbackup")
            session.keys.set_passphrase(PASSPHRASE)
            session.keys.rotate(PASSPHRASE, keys.new_recovery_code())
            session.profile.set_field("interests", "Newer than the backup.")
        if operation == "rotation":
            # More than SQLite's cache, so that pages reach the file long before the commit.
            session.saved_work.keep(SavedWork("ballast " * 300_000))
    if operation == "backup":
        shutil.rmtree(access.home / "backups")
    return code


def read(access):
    """The passphrase that opens the vault, which must be sound, and all that it holds."""
    opening = [
        secret
        for secret in (PASSPHRASE, NEW_PASSPHRASE)
        if access.check(secret).condition is Condition.SOUND
    ]
    assert len(opening) == 1
    with access.unlock(opening[0]) as session:
        return opening[0], contents(session)


def check_backups(access):
    """After one more lock there are no leftovers, and each backup is whole and has today's keys."""
    passphrase = read(access)[0]
    folder = Folder(access.home)
    names = {name for name in snapshot(access.home) if not name.startswith("set-aside-2")}
    backups = [backup.path for backup in folder.backups.all()]
    # A journal that is cut off before it counts is inert, and goes with the next change.
    names -= {"vault.db", "keys.json", "vault.db-journal", "expected.json"}
    assert names == {f"backups/{path.name}" for path in backups}
    for path in backups:
        assert backup_file.keys_of(path) == folder.keys()
        assert plain_vault(path, passphrase)


def timeless(found):
    """Two runs of one operation differ in their times."""
    return (
        {name: field[:2] for name, field in found["fields"].items()},
        {name: [old["value"] for old in olds] for name, olds in found["history"].items()},
        [sample["text"] for sample in found["samples"]],
        found["log"],
    )


def check_edits(run):
    found = read(run.access)[1]
    values = {name: field[0] for name, field in run.before["fields"].items()}
    states = [values]
    for name, value in victim.EDITS:
        states.append(states[-1] | {name: value})
    made = states.index({name: field[0] for name, field in found["fields"].items()})
    assert made in (run.acknowledged, run.acknowledged + 1)
    assert sum(map(len, found["history"].values())) == made


def check_sends(run):
    found = read(run.access)[1]
    assert found["fields"] == run.before["fields"]
    entries = found["log"][len(run.before["log"]) :]
    # A request that is cut off half way reaches the server as a part of its body.
    assert len(entries) >= len(run.bodies) >= run.acknowledged
    for entry, body in zip(entries, run.bodies, strict=False):
        assert entry["body"].encode().startswith(body)
    for number, entry in enumerate(entries):
        ended = (entry["outcome"], entry["draft"])
        if number < run.acknowledged or ended != (Outcome.MAY_HAVE_BEEN_SENT, ""):
            assert ended == (Outcome.COMPLETED, "priya. three more days? ta")


def check_all_or_nothing(run):
    found = timeless(read(run.access)[1])
    assert timeless(run.before) != timeless(run.after)
    assert found == timeless(run.after) or (found == timeless(run.before) and not run.acknowledged)
    return found == timeless(run.after)


def check_unchanged(run):
    passphrase, found = read(run.access)
    assert found == run.before
    return passphrase


def check_passphrase(run):
    assert check_unchanged(run) == NEW_PASSPHRASE or not run.acknowledged
    assert plain_vault(run.access.home, run.code, "recovery")


def check_rotation(run):
    # On a copy, as the first unlock settles which key file stays.
    working = []
    for code in (run.code, NEW_CODE):
        copy = shutil.copytree(run.access.home, run.access.home.parent / code)
        try:
            with Access(copy, run.access.models).recover(code, PASSPHRASE) as session:
                assert contents(session) == run.before
            working.append(code)
        except WrongSecret:
            pass
    assert working == [NEW_CODE] or (working == [run.code] and not run.acknowledged)
    assert check_unchanged(run) == PASSPHRASE
    assert plain_vault(run.access.home, working[0], "recovery")


def check_migration(run):
    check_unchanged(run)
    assert Folder(run.access.home).backups.all(kind="before-format-*")


def check_forget(run):
    forgotten = check_all_or_nothing(run)
    backups = [backup.path for backup in Folder(run.access.home).backups.all()]
    assert backups
    for path in (run.access.home, *backups):
        assert (marker(victim.FORGOTTEN).encode() in plain_vault(path, PASSPHRASE)) != forgotten


def check_backup(run):
    check_unchanged(run)
    saved = run.access.home.parent / "saved.aumbackup"
    if run.acknowledged or saved.exists():
        elsewhere = Access(saved.with_name("elsewhere"), run.access.models)
        elsewhere.restore(saved, PASSPHRASE)
        assert read(elsewhere)[1] == run.before


def check_restore(run):
    if check_all_or_nothing(run):
        (aside,) = run.access.set_aside_vaults()
        assert Folder(aside).backups.all()
        assert read(Access(aside, run.access.models)) == (PASSPHRASE, run.before)


CHECKS = {
    "edits": check_edits,
    "sends": check_sends,
    "import": check_all_or_nothing,
    "passphrase": check_passphrase,
    "rotation": check_rotation,
    "migration": check_migration,
    "forget": check_forget,
    "backup": check_backup,
    "restore": check_restore,
}
