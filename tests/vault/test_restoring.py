"""Restoring a backup sheds no limit and no part of a total, or says that it may have."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from aum_core.domain.destinations import Destination, Kind, Limits
from aum_core.domain.details import Finding, FindingKind
from aum_core.domain.disclosures import Cause
from aum_core.domain.errors import WrongSecret
from aum_core.domain.outbound import Novelty
from aum_core.domain.tasks import TaskType
from aum_core.services.access import Access
from aum_core.services.keys import new_recovery_code
from aum_core.vault import backups
from tests.support.people import PASSPHRASE, TERSE, approve, fill_marked, prepare, send
from tests.vault.on_disk import plain_vault, snapshot

OTHER = "another passphrase"
PRIYA = Finding(FindingKind.NAME, "Priya", "[NAME_1]")


def total(session, name="Server"):
    exposure = session.disclosures.exposure(name)
    times = {item.key: item.times for item in exposure.items}
    return times, exposure.words, exposure.details


def blind_spots(session):
    return [spot.cause for spot in session.disclosures.blind_spots("localhost")]


def add_sample(session, text):
    return session.profile.add_sample(TaskType.COMMUNICATION, "say it", text)


def send_a_name(session, **options):
    outbound = prepare(session, mask=False, **options).outbound
    return session.drafting.send(approve(session, replace(outbound, in_clear=(PRIYA,))))


@pytest.fixture
def backup(session, server, tmp_path):
    """Made after one small request. Then the provider is capped, and gets up to its cap."""
    fill_marked(session)
    session.destinations.add(server.destination())
    send_a_name(session, k=1)
    session.backups.save(tmp_path / "saved")
    session.destinations.set_cap("Server", 3)
    send_a_name(session, pinned=("interests", "languages", "greetings"))
    return tmp_path / "saved"


@pytest.mark.parametrize("change", ["nothing", "passphrase", "key", "both"])
def test_what_was_sent_since_the_backup_still_counts(access, session, backup, change):
    if change in ("key", "both"):
        session.keys.rotate(PASSPHRASE, new_recovery_code())
    if change in ("passphrase", "both"):
        session.keys.set_passphrase(OTHER)
    before, asked = total(session), []
    session.close()
    for _ in range(2):
        ask = lambda: asked.append(1) or OTHER  # noqa: E731
        assert access.restore(backup, PASSPHRASE, set_aside=True, ask_secret=ask).complete
    assert len(asked) == (change == "both")
    with access.unlock(PASSPHRASE) as restored:
        assert total(restored) == before
        assert blind_spots(restored) == []
        assert set(send(restored, k=12).fields) <= {"interests", "languages", "greetings"}
        restored.backups.verify()


def test_the_stricter_of_each_choice_stays(access, session, backup):
    writers = session.destinations
    writers.set_word_cap("Server", 50)
    writers.set_hiding("Server", False)
    writers.set_exception("Server", "greetings", False)
    writers.set_exception("Server", "fear_map", True)
    for detail in ("Leeds", "York"):
        writers.set_let_go("Server", detail, True)
    session.backups.save(backup)
    writers.set_cap("Server", None)
    writers.set_word_cap("Server", 20)
    writers.set_hiding("Server", True)
    for subject, allow in (("greetings", None), ("fear_map", None), ("sample:2", False)):
        writers.set_exception("Server", subject, allow)
    writers.set_let_go("Server", "Leeds", False)
    session.close()
    access.restore(backup, PASSPHRASE, set_aside=True)
    with access.unlock(PASSPHRASE) as restored:
        to = restored.destinations.get("Server")
    assert to.limits == Limits(3, 20, frozenset({"greetings", "sample:2"}))
    assert (to.hide_details, to.let_go, to.allowed) == (True, {"york"}, set())


def test_a_later_sample_neither_comes_along_nor_lends_its_id(access, session, backup):
    later = add_sample(session, "five words about the QXZJVK")
    send(session, pinned=(f"sample:{later}",))
    before = total(session)
    session.close()
    access.restore(backup, PASSPHRASE, set_aside=True)
    assert b"QXZJVK" not in plain_vault(access.home, PASSPHRASE)
    with access.unlock(PASSPHRASE) as restored:
        key = f"sample:{add_sample(restored, 'two words')}"
        items = prepare(restored, pinned=(key,)).outbound.items
        assert [item.novelty for item in items if item.key == key] == [Novelty.FIRST_TIME]
        send(restored, pinned=(key,))
        assert total(restored)[1] == before[1] + 2


def test_two_branches_that_gave_one_id_to_different_samples(access, session, backup, tmp_path):
    branch = Access(tmp_path / "branch", access.models)
    branch.restore(backup, PASSPHRASE)
    with branch.unlock(PASSPHRASE) as other:
        assert add_sample(other, "from the branch") == add_sample(session, "from home") == 4
        send_a_name(other, k=1, pinned=("sample:4",))
        other.backups.save(tmp_path / "branched")
    send(session, k=1, pinned=("sample:4",), mask=False)
    session.destinations.set_exception("Server", "sample:4", False)
    words = total(session)[1]
    session.close()
    access.restore(tmp_path / "branched", PASSPHRASE, set_aside=True)
    with access.unlock(PASSPHRASE) as restored:
        times, merged_words, details = total(restored)
        assert (times["sample:4"], times["sample:5"], merged_words) == (1, 1, words + 3)
        assert details == {"name": 4}
        assert restored.destinations.get("Server").denied == {"sample:5"}


def test_samples_of_an_unrelated_vault_are_matched_by_their_text(access, session, server, tmp_path):
    with Access(tmp_path / "other", access.models).create(PASSPHRASE)[0] as other:
        other.destinations.add(server.destination())
        for text in reversed(TERSE):
            add_sample(other, text)
        other.backups.save(tmp_path / "saved")
    session.destinations.add(server.destination())
    for text in TERSE[:2]:
        add_sample(session, text)
    send(session)
    session.destinations.set_exception("Server", "sample:1", False)
    session.close()
    assert not access.restore(tmp_path / "saved", PASSPHRASE, set_aside=True).complete
    with access.unlock(PASSPHRASE) as restored:
        assert restored.destinations.get("Server").denied == {"sample:3"}
        assert set(total(restored)[0]) == {"sample:2", "sample:3"}
        send(restored)
        assert total(restored)[1] == len(" ".join(TERSE).split())


def test_an_empty_folder_knows_nothing_and_keeps_saying_so(access, backup, tmp_path):
    elsewhere = Access(tmp_path / "elsewhere", access.models)
    result = elsewhere.restore(backup, PASSPHRASE)
    assert not result.complete
    assert "may have had more than its total says" in result.message
    elsewhere.restore(backup, PASSPHRASE, set_aside=True)
    with elsewhere.unlock(PASSPHRASE) as restored:
        assert blind_spots(restored) == [Cause.RESTORE]


def test_a_vault_that_does_not_open_is_said_to_be_uncounted(access, session, backup):
    session.keys.rotate(PASSPHRASE, new_recovery_code())
    session.keys.set_passphrase(OTHER)
    session.close()
    before = snapshot(access.home)
    with pytest.raises(WrongSecret, match="Nothing was changed"):
        access.restore(backup, PASSPHRASE, set_aside=True, ask_secret=lambda: "wrong")
    assert snapshot(access.home) == before
    assert "could not be read" in access.restore(backup, PASSPHRASE, set_aside=True).message
    with access.unlock(PASSPHRASE) as restored:
        assert blind_spots(restored) == [Cause.RESTORE]


@pytest.mark.parametrize("loss", ["truncated", "deleted", "key file"])
def test_a_damaged_vault_gives_what_it_or_its_latest_backup_can(access, session, backup, loss):
    before = total(session)
    session.close()
    assert backups.Backups(access.home / "backups").all()
    if loss == "truncated":
        (access.home / "vault.db").write_bytes((access.home / "vault.db").read_bytes()[:8192])
    else:
        (access.home / ("vault.db" if loss == "deleted" else "keys.json")).unlink()
    assert access.restore(backup, PASSPHRASE, set_aside=True).complete == (loss == "key file")
    with access.unlock(PASSPHRASE) as restored:
        assert (total(restored), restored.destinations.get("Server").cap) == (before, 3)


def test_a_vault_of_an_earlier_format_is_counted_and_left_as_it_was(access, session, tmp_path):
    session.destinations.add(Destination("Clipboard", Kind.CLIPBOARD))
    session.backups.save(tmp_path / "saved")
    stored, old = Path(__file__).parents[1] / "vaults" / "format-3", Access(tmp_path / "old")
    shutil.copytree(stored, old.home)
    old.restore(tmp_path / "saved", PASSPHRASE, set_aside=True)
    recorded = json.loads((stored / "expected.json").read_text())["contents"]["exposure"]
    with old.unlock(PASSPHRASE) as restored:
        assert set(total(restored, "Clipboard")[0]) == {
            i["key"] for i in recorded["Clipboard"]["items"]
        }
    (aside,) = old.set_aside_vaults()
    assert (aside / "vault.db").read_bytes() == (stored / "vault.db").read_bytes()


def test_the_commands_say_what_is_not_known(aum, access, session, backup, tmp_path):
    session.keys.rotate(PASSPHRASE, new_recovery_code())
    session.keys.set_passphrase(OTHER)
    session.close()
    merged = aum("restore", backup, "--set-aside", "--other-passphrase", stdin=OTHER)
    assert "still counts" in merged.stderr
    elsewhere = {"AUM_HOME": str(tmp_path / "elsewhere")}
    assert "cannot know all that was sent" in aum("restore", backup, **elsewhere).stderr
    assert "This total may be too low" in aum("exposure", **elsewhere).stdout
