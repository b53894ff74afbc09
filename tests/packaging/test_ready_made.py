"""The makers' wheel: real pip, and an index on loopback that is laid out as theirs is."""

import hashlib
import io
import os
import socket
import zipfile
from importlib import import_module

import pytest

from tests.support.servers import HANG, Reply

VERSION = "1.2.3"


def wheel():
    content, info = io.BytesIO(), f"llama_cpp_python-{VERSION}.dist-info"
    with zipfile.ZipFile(content, "w") as archive:
        metadata = f"Metadata-Version: 2.1\nName: llama-cpp-python\nVersion: {VERSION}\n"
        archive.writestr(f"{info}/METADATA", metadata)
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
    return content.getvalue()


def index(name, sha256=None):
    content = wheel()
    link = f'<a href="/files/{name}#sha256={sha256 or hashlib.sha256(content).hexdigest()}">x</a>'

    def answer(request):
        if request.path == "/whl/cpu/llama-cpp-python/":
            return Reply([link], headers={"Content-Type": "text/html"})
        return Reply([content]) if request.path == f"/files/{name}" else Reply([], 404)

    return answer


@pytest.fixture
def prebuilt(scripts):
    return import_module("local_engine.prebuilt")


@pytest.fixture
def fetch(prebuilt, tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.upper().startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(prebuilt, "kind_for", lambda *_: "cpu")
    monkeypatch.setattr(prebuilt, "SECONDS_TO_ANSWER", 2)

    def fetch(url):
        monkeypatch.setenv("AUM_ENGINE_INDEX", f"{url}/whl")
        fetched = prebuilt.fetch(prebuilt.Commands(tmp_path / "log"), VERSION, tmp_path / "wheels")
        assert fetched == bool(list(tmp_path.glob("wheels/*.whl")))
        return fetched

    return fetch


@pytest.mark.parametrize(
    ("name", "sha256", "taken"),
    [
        (f"llama_cpp_python-{VERSION}-py3-none-any.whl", None, True),
        (f"llama_cpp_python-{VERSION}-py3-none-any.whl", "0" * 64, False),
        ("llama_cpp_python-1.2.2-py3-none-any.whl", None, False),
        (f"llama_cpp_python-{VERSION}-py3-none-linux_s390x.whl", None, False),
        (f"llama_cpp_python-{VERSION}.tar.gz", None, False),
    ],
)
def test_only_the_locked_version_for_this_computer_is_taken(fetch, server, name, sha256, taken):
    server.listing = index(name, sha256)
    assert fetch(server.url) is taken


@pytest.mark.parametrize("answer", [Reply([HANG], status=None), Reply([], 503)])
def test_an_index_that_is_silent_or_failing_is_asked_only_once(fetch, server, answer):
    server.listing = answer
    assert not fetch(server.url)
    assert len(server.received) == 1


def test_an_index_that_is_not_there_gives_way(fetch):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        assert not fetch(f"http://127.0.0.1:{held.getsockname()[1]}")


@pytest.mark.parametrize(
    ("system", "processor", "avx2", "kind"),
    [
        ("Darwin", "arm64", False, "metal"),
        ("Darwin", "x86_64", True, None),
        ("Windows", "AMD64", True, "cpu"),
        ("Linux", "x86_64", False, None),
        ("Linux", "aarch64", False, "cpu"),
    ],
)
def test_which_build_fits(prebuilt, system, processor, avx2, kind):
    assert prebuilt.kind_for(system, processor, avx2) == kind


@pytest.mark.parametrize(
    ("code", "killed"),
    [(0, False), (1, False), (-15, True), (0xC000013A, True), (0x40010004, True)],
)
def test_a_killed_pip_is_told_from_a_failed_one_on_windows_too(scripts, code, killed):
    assert import_module("local_engine.commands").was_killed(code) is killed


def test_on_windows_the_builder_opens_no_console(scripts, monkeypatch):
    launch, started = import_module("launch"), []
    flags = {"DETACHED_PROCESS": 0x8, "CREATE_NO_WINDOW": 0x8000000}
    for name, value in flags.items():
        monkeypatch.setattr(launch.subprocess, name, value, raising=False)
    monkeypatch.setattr(launch, "install", lambda group: None)
    monkeypatch.setattr(launch, "run", lambda *arguments: 0)
    monkeypatch.setattr(launch.subprocess, "Popen", lambda _, **options: started.append(options))
    launch.open_window()
    assert started[0]["creationflags"] & sum(flags.values()) == flags["CREATE_NO_WINDOW"]
