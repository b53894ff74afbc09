"""Servers on this computer, model files, the engine's state, and the tray."""

import sys
from dataclasses import replace
from types import SimpleNamespace

import psutil
import pytest
from filelock import FileLock

from aum_app.window.shell.tray import Tray
from aum_core.domain.catalogue import EngineState, EngineStatus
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


def have(monkeypatch, memory, engine):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=memory))
    monkeypatch.setattr(Models, "engine", lambda _: EngineStatus(engine, f"It is {engine}."))


@pytest.mark.parametrize(
    ("memory", "engine", "offered"),
    [
        (16e9, EngineState.READY, ["Large writer", "Medium writer"]),
        (6e9, EngineState.BUILDING, ["Medium writer", "Small writer"]),
        (16e9, EngineState.FAILED, []),
        (16e9, EngineState.ABSENT, []),
    ],
)
def test_only_a_download_that_can_run_is_offered(
    access, tmp_path, monkeypatch, request, memory, engine, offered
):
    have(monkeypatch, memory, engine)
    access.models = Models(tmp_path / "models")
    ui = request.getfixturevalue("new_ui")
    choices = ui.settings().choices
    shown = [card for card in choices.cards if card.isVisible()]
    assert [card.model.label for card in shown] == offered
    assert [card.best.isVisible() for card in shown] == [True, False][: len(offered)]
    assert (choices.engine.button.text() == "Look for Ollama") == (not offered)


def test_listing_picks_no_model_out_of_several(ui, server):
    listed = [{"id": name} for name in ("babbage-002", "gpt-5", "gpt-5-mini")]
    server.listing = json_reply(200, {"data": listed})
    ui.settings()
    ui.click("Connect…")
    ui.type("Address", server.url)
    ui.click("List")
    assert (ui.top.model.count(), ui.top.model.currentText()) == (2, "")
    assert "Choose one that can chat" in ui.words()


@pytest.fixture
def starter_card(access, models, tmp_path, server, monkeypatch, request):
    """The starter's card, over a model folder that holds the start of a download."""
    have(monkeypatch, 4e9, EngineState.READY)
    access.models = Models(tmp_path / "models")
    access.models.install("embedder", folder=models.path("embedder").parent)
    (tmp_path / "models" / "starter").mkdir()
    (tmp_path / "models" / "starter" / "config.json.part").write_bytes(b"{")
    monkeypatch.setenv("HF_ENDPOINT", server.url)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    ui = request.getfixturevalue("ui")
    return ui, next(c for c in ui.settings().choices.cards if c.model.name == "starter")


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
