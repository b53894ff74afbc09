"""Downloads, against a hub of our own on loopback."""

import hashlib
import shutil
import socket
import threading
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from aum_core.domain.catalogue import CatalogueModel, ModelFile
from aum_core.domain.errors import Cancelled, DownloadFailed, ModelMissing
from aum_core.domain.work import Cancellation, ignore
from aum_core.inference.cache import ModelCache, catalogue
from aum_core.services.models import EMBEDDER, Models
from tests.support.servers import Reply

CONTENT = bytes(range(256)) * 4096
FILE = ModelFile("sub/model.gguf", len(CONTENT), hashlib.sha256(CONTENT).hexdigest())
MODEL = CatalogueModel("test", "Test", "", "MIT", "owner/repo", "abc", (FILE,))


@pytest.fixture
def cache(tmp_path, server, monkeypatch):
    def serve(request):
        start = int(request.headers.get("range", "bytes=0-")[6:-1])
        return Reply([CONTENT[start:]], 206 if start else 200)

    monkeypatch.setenv("HF_ENDPOINT", server.url)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server.listing = serve
    return ModelCache(tmp_path / "models")


def test_a_cancelled_download_resumes_and_is_then_offline(cache, server):
    stop = Cancellation()
    with pytest.raises(Cancelled):
        cache.install(MODEL, lambda progress: progress.done and stop.cancel(), stop)
    assert not cache.has(MODEL)
    assert 0 < cache.size_on_disk(MODEL) < len(CONTENT)
    for _ in range(2):
        assert cache.install(MODEL, ignore, Cancellation()).read_bytes() == CONTENT
    first, second = server.received
    assert first.path == "/owner/repo/resolve/abc/sub/model.gguf"
    assert "range" in second.headers
    cache.remove(MODEL)
    assert (cache.has(MODEL), cache.size_on_disk(MODEL)) == (False, 0)


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (Reply([CONTENT[::-1]]), "SHA-256"),
        (Reply([CONTENT * 3]), "SHA-256"),
        (Reply([], 403), "403"),
    ],
)
def test_only_the_pinned_file_is_kept(cache, server, reply, words):
    server.listing = reply
    with pytest.raises(DownloadFailed, match=words):
        cache.install(MODEL, ignore, Cancellation())
    assert cache.size_on_disk(MODEL) == 0


def test_a_download_goes_through_a_socks_proxy(cache, monkeypatch):
    def socks5(listener):
        with listener.accept()[0] as client:
            for answer in (b"\5\0", b"\5\0\0\1" + bytes(6)):
                client.recv(1024)
                client.sendall(answer)
            client.recv(4096)
            client.sendall(b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n" + CONTENT)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=socks5, args=(listener,), daemon=True).start()
        use_only_proxy(monkeypatch, f"socks5://127.0.0.1:{listener.getsockname()[1]}")
        assert cache.install(MODEL, ignore, Cancellation()).read_bytes() == CONTENT


@pytest.mark.parametrize("scheme", ["socks", "socks4"])
def test_a_proxy_of_an_unknown_kind_is_named_as_the_cause(cache, server, monkeypatch, scheme):
    use_only_proxy(monkeypatch, server.url.replace("http://", f"{scheme}://me:secret@"))
    with pytest.raises(DownloadFailed, match="all_proxy") as caught:
        cache.install(MODEL, ignore, Cancellation())
    assert "secret" not in str(caught.value)


def use_only_proxy(monkeypatch, address):
    for name in ("no_proxy", "http_proxy", "https_proxy", "all_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setenv("all_proxy", address)


@pytest.mark.parametrize(
    ("reported", "best"),
    [(16e9, "recommended"), (7.4e9, "recommended"), (6e9, "medium"), (4e9, "starter")],
)
def test_the_best_writer_for_the_memory_comes_first(monkeypatch, reported, best):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=reported))
    assert Models().writers_that_fit()[0].name == best


def test_every_model_is_pinned_to_a_commit():
    assert {len(bytes.fromhex(model.revision)) for model in catalogue().values()} == {20}


def test_the_embedder_comes_from_a_folder_and_is_checked_at_every_load(models, tmp_path):
    folder = shutil.copytree(models.path(EMBEDDER).parent, tmp_path / "stick")
    with pytest.raises(ModelMissing, match="aum setup"):
        Models(tmp_path / "models").route("hello")
    installed = Models(tmp_path / "models").install(EMBEDDER, folder=folder)
    assert Models(tmp_path / "models").route("tell Sam that I am late").task == "communication"
    with installed.open("r+b") as stream:
        stream.write(b"tampered")
    with pytest.raises(ModelMissing, match="damaged"):
        Models(tmp_path / "models").route("hello")


def test_embeddings_are_repeatable_and_carry_meaning(embedder):
    bees, hives, tax = (
        embedder.encode(t).vector for t in ("I keep bees", "my hives", "tax return")
    )
    assert np.array_equal(bees, embedder.encode("I keep bees").vector)
    assert np.linalg.norm(bees) == pytest.approx(1, abs=1e-5)
    assert bees @ hives > bees @ tax + 0.2
