"""Downloads, against a hub of our own on loopback."""

import hashlib
import shutil

import numpy as np
import pytest

from aum_core.domain.catalogue import CatalogueModel, ModelFile
from aum_core.domain.errors import Cancelled, DownloadFailed, ModelMissing
from aum_core.domain.work import Cancellation, ignore
from aum_core.inference.cache import ModelCache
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
