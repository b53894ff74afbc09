"""What the upgrade to format 4 makes of a vault of format 3."""

import json
import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from aum_core.domain.destinations import Limits
from aum_core.domain.disclosures import Cause, LogFilter
from aum_core.vault.database import Database
from aum_core.vault.folder import Folder
from aum_core.vault.keys import Slot
from tests.support.people import PASSPHRASE, send


@pytest.fixture
def upgraded(access):
    """The stored vault, in which Server has a cap of 15 and a denial, with three more writers."""
    shutil.copytree(Path(__file__).parent / "format-3", access.home)
    folder = Folder(access.home)
    with closing(Database(folder.database_path, folder.unwrap(Slot.PASSPHRASE, PASSPHRASE))) as old:
        server = json.loads(old.value("SELECT json FROM destinations WHERE name = 'Server'"))
        for name, terms in (
            ("Strict", {"url": "http://localhost:1/v1", "cap": 3, "denied": ["core_values"]}),
            ("Loose", {"cap": None, "denied": []}),
            ("Here", {"local": True, "cap": None, "denied": ["interests"]}),
        ):
            row = (name, json.dumps(server | {"allowed": []} | terms))
            old.query("INSERT INTO destinations VALUES (NULL, ?, ?, '')", row)
    with access.unlock(PASSPHRASE) as session:
        yield session


def test_a_provider_gets_its_strictest_cap_and_all_its_denials(upgraded):
    writers = {to.name: to for to in upgraded.destinations.all()}
    shared = Limits(3, None, frozenset({"greetings", "core_values"}))
    assert [writers[name].limits for name in ("Server", "Strict", "Loose")] == [shared] * 3
    assert writers["Server"].allowed == set()
    assert writers["Here"].limits == Limits(denied=frozenset({"interests"}))
    assert writers["Clipboard"].limits == Limits()


def test_an_earlier_writer_hides_nothing_until_the_user_chooses(upgraded, server):
    writers = upgraded.destinations
    assert writers.add(server.destination(name="New")).hide_details
    assert not writers.update("Server", replace(writers.get("Server"), model="n")).hide_details
    writers.set_hiding("New", True)
    assert writers.get("Server").hide_details
    entries = list(upgraded.disclosures.entries())
    assert {(entry.masked, entry.hiding) for entry in entries} == {(True, True), (False, None)}


def test_earlier_samples_count_as_words_and_only_once(upgraded):
    samples = upgraded.profile.load().entries
    for name in ("Server", "Clipboard"):
        exposure = upgraded.disclosures.exposure(name)
        assert exposure.words == sum(len(samples[key].text.split()) for key in exposure.samples) > 0
    send(upgraded, to="Clipboard", mask=True)
    assert upgraded.disclosures.exposure("Clipboard").words == exposure.words
    assert [spot.cause for spot in upgraded.disclosures.blind_spots("clipboard")] == [Cause.UPGRADE]
    assert upgraded.disclosures.blind_spots("writer.example") == []


@pytest.mark.parametrize("term", ["Coming on Sunday", "my edit"])
def test_earlier_pasted_text_and_edits_can_be_searched(upgraded, term):
    follow_up, reply = upgraded.disclosures.page(LogFilter(term))
    assert follow_up.follows == reply.id
