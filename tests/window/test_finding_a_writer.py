"""Servers on this computer, model files, the engine's state, and the tray."""

import sys
from dataclasses import replace

import pytest
from filelock import FileLock

from aum_app.window.shell.tray import Tray
from aum_core.services import reference
from aum_core.services.models import Models
from tests.support.servers import json_reply


def test_a_server_that_is_found_is_offered_and_not_trusted_unasked(
    ui, session, server, monkeypatch
):
    ours = replace(reference.presets()["ollama"], url=server.url)
    monkeypatch.setattr(reference, "presets", lambda: {"ollama": ours})
    ui.settings()
    assert server.received == []
    ui.click("Look on this computer")
    ui.click("Add")
    assert session.destinations.get("Ollama m:latest").local is False
    ui.click("Look on this computer")
    assert "Found no new model" in ui.words()


@pytest.fixture
def starter_card(access, models, tmp_path, server, monkeypatch, request):
    """The starter's card, over a model folder that holds the start of a download."""
    access.models = Models(tmp_path / "models")
    access.models.install("embedder", folder=models.path("embedder").parent)
    (tmp_path / "models" / "starter").mkdir()
    (tmp_path / "models" / "starter" / "config.json.part").write_bytes(b"{")
    monkeypatch.setenv("HF_ENDPOINT", server.url)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    ui = request.getfixturevalue("ui")
    return ui, ui.settings().choices.cards[1]


def test_a_models_card_shows_its_facts_resumes_and_removes(starter_card, server, access):
    ui, card = starter_card
    assert "726 MB download · needs 2 GB of memory · Apache-2.0" in ui.words(card)
    assert "weak" in ui.words(card)
    server.listing = json_reply(503, {})
    ui.click("Resume", card)
    assert server.received[0].headers["range"] == "bytes=1-"
    assert "503" in card.notice.text()
    ui.menu(card.more, "Remove from this computer…")
    ui.click("Remove")
    assert (access.models.size_on_disk("starter"), card.get.accessibleName()) == (0, "Download")


def test_the_engine_reads_as_being_built_only_while_its_build_lives(models, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    (tmp_path / "engine").mkdir()
    (tmp_path / "engine" / "building").touch()
    with FileLock(tmp_path / "engine" / "lock"):
        assert models.engine().state == "building"
    assert models.engine().state != "building"


def test_the_tray_opens_the_quick_window_and_locks(ui):
    tray = Tray(ui.window)
    tray.activated.emit(Tray.ActivationReason.Trigger)
    assert ui.top.windowTitle() == "Quick draft"
    next(action for action in tray.contextMenu().actions() if action.text() == "Lock").trigger()
    assert ui.window.workspace is None
