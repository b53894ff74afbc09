from dataclasses import replace

import pytest

from aum_core import bundled
from aum_core.domain.audiences import Audience
from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.errors import InvalidInput
from aum_core.services import reference
from tests.support.servers import ChatServer

# Saved and never contacted.
ELSEWHERE = "https://writer.example/v1"


def openai(url, **terms):
    return Destination("Writer", Kind.OPENAI, url, **{"model": "m"} | terms)


@pytest.mark.parametrize(
    ("destination", "words"),
    [
        (openai("http://writer.example/v1"), "plain http"),
        (openai("http://127.0.0.1.example/v1"), "plain http"),
        (openai("http://127.0.0.1/v1", proxy="http://proxy.example"), "plain http"),
        (openai(ELSEWHERE, local=True), "localhost"),
        (openai("http://localhost:1/v1", model="big:120b-cloud", local=True), "cloud"),
        (openai("https://me:sk-secret@writer.example"), "cannot hold a key"),
        (openai("https://writer.example/v1?key=sk-secret"), "cannot hold a key"),
        (openai("sk-secret"), "must look like"),
        (openai("https://writer.example:port"), "must look like"),
        (openai(ELSEWHERE, model=""), "Name the model"),
        (openai(ELSEWHERE, cap=61), "0 to 60"),
        (openai(ELSEWHERE, preset="ollama"), "no preset"),
        (Destination(" ", Kind.CLIPBOARD), "name is empty"),
        (Destination("Writer", Kind.CLIPBOARD, local=True), "remote"),
        (Destination("Writer", Kind.GGUF, model=__file__), "not a GGUF"),
    ],
)
def test_a_bad_destination_is_refused(session, destination, words):
    with pytest.raises(InvalidInput, match=words) as refusal:
        session.destinations.add(destination)
    assert "sk-secret" not in str(refusal.value)
    assert session.destinations.all() == []


def test_a_pasted_address_is_tidied_and_gets_its_providers_privacy_options(session):
    added = session.destinations.add(openai(" https://API.OpenAI.com/v1/chat/completions/ "))
    assert (added.url, added.preset, added.local) == ("https://api.openai.com/v1", "openai", False)
    with pytest.raises(InvalidInput, match="already"):
        session.destinations.add(Destination("WRITER", Kind.CLIPBOARD))


@pytest.mark.parametrize(
    "move", [{"url": "http://localhost:2/v1"}, {"url": ELSEWHERE}, {"model": "big:cloud"}]
)
def test_a_new_address_clears_the_local_mark_the_exceptions_and_the_key(session, move):
    service = session.destinations
    service.add(openai("http://localhost:1/v1", local=True, cap=9), "key")
    service.set_exception("Writer", "fear_map", True)
    kept = service.update("Writer", replace(service.get("Writer"), name="Other", model="n"))
    assert (kept.local, kept.allowed, service.has_key("Other")) == (True, {"fear_map"}, True)
    moved = service.update("Other", replace(kept, **move))
    assert (moved.local, moved.allowed, service.has_key("Other"), moved.cap) == (
        False,
        set(),
        False,
        9,
    )


def test_a_saved_key_is_not_tried_at_another_address(session, server):
    saved = session.destinations.add(server.destination(), "key")
    with ChatServer() as other:
        session.destinations.test(replace(saved, url=other.url))
        assert "authorization" not in other.received[0].headers


def test_an_audience_follows_its_destinations_name(session):
    added = session.destinations.add(openai(ELSEWHERE))
    session.audiences.save(Audience("Family", ("Sign offs",), "writer"))
    session.destinations.update("Writer", replace(added, name="Renamed"))
    assert session.audiences.get("family") == Audience("Family", ("sign_offs",), "Renamed")
    session.destinations.remove("Renamed")
    assert session.audiences.get("Family").destination == ""
    for bad in (Audience("friend"), Audience("New", ("sample:9",)), Audience("New", (), "Gone")):
        with pytest.raises(InvalidInput):
            session.audiences.save(bad)


def test_discovery_offers_what_answers_and_saves_nothing(session, server, monkeypatch):
    with ChatServer() as stopped:
        urls = {"ollama": server.url, "lmstudio": stopped.url, "llama-server": f"{server.url}/v1"}
    presets = {
        name: replace(p, url=urls.get(name, ELSEWHERE)) for name, p in bundled.presets().items()
    }
    monkeypatch.setattr(reference, "presets", lambda: presets)
    found = session.destinations.discover()
    assert [(to.name, to.local) for to in found] == [
        ("Ollama m:latest", False),
        ("llama-server m", False),
    ]
    assert session.destinations.all() == []
    session.destinations.add(found[0])
    assert session.destinations.discover() == found[1:]
