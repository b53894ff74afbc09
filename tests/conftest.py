"""Real parts for every test: SQLCipher, the embedder, a small GGUF, servers on loopback."""

import functools
import importlib.util
import os
import shutil
import subprocess
import sys

import pytest
from filelock import FileLock
from hypothesis import settings

from aum_core.compose import render
from aum_core.inference.cache import ModelCache
from aum_core.services.access import Access
from aum_core.services.models import EMBEDDER, FINDER, Models
from aum_core.vault import keys
from tests.support.people import PASSPHRASE, fill_example
from tests.support.servers import ChatServer
from tests.support.voices import fill_voices

# Tests never touch the screen, keyring or message bus of whoever runs them.
os.environ["QT_QPA_PLATFORM"] = os.environ.get("AUM_TEST_PLATFORM", "offscreen")
os.environ["DBUS_SESSION_BUS_ADDRESS"] = os.environ["DBUS_SYSTEM_BUS_ADDRESS"] = "disabled:"
os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"
# Tests run side by side, and llama.cpp's threads would spin while they wait for a core.
os.environ["OMP_WAIT_POLICY"] = "PASSIVE"
os.environ["AUM_MODELS"] = str(ModelCache().root)

_CHEAP_ARGON2 = {"iterations": 1, "lanes": 1, "memory_cost": 64}

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _private_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("AUM_HOME", str(tmp_path / "vault"))
    monkeypatch.setenv("AUM_LOGS", str(tmp_path / "logs"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    (tmp_path / "user").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.delenv("AUM_PASSPHRASE_FILE", raising=False)


@pytest.fixture(scope="session")
def need():
    """Skip a test whose outside part is missing. In CI, which installs them all, fail it."""

    def check(present, what):
        if not present:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")

    return check


def installed(models, name):
    """Only one of the test processes may download it; the others wait."""
    with FileLock(models.path(name).parent.with_suffix(".tests.lock")):
        return models.install(name)


@pytest.fixture(scope="session")
def models():
    models = Models()
    installed(models, EMBEDDER)
    installed(models, FINDER)
    # Hundreds of tests preview the same few items, so the real model reads each of them once.
    tagger = models._finder()._tagger
    scores = functools.cache(tagger.scores)
    tagger.scores = lambda words: scores(tuple(words))
    return models


@pytest.fixture(scope="session")
def embedder(models):
    return models._reader().embedder


@pytest.fixture(scope="session")
def finder(models):
    return models._finder()


@pytest.fixture
def tiny_gguf(models, need, monkeypatch):
    """The 135M model. It may never stop by itself, so its replies are kept short."""
    need(importlib.util.find_spec("llama_cpp"), "llama-cpp-python")
    monkeypatch.setattr(render, "_REPLY_TOKENS", 64)
    return installed(models, "tiny")


@pytest.fixture
def access(tmp_path, models, monkeypatch):
    """Argon2 is real but cheap here. The command line's tests use the shipped cost."""
    monkeypatch.setattr(keys, "_ARGON2", _CHEAP_ARGON2)
    return Access(tmp_path / "vault", models)


@pytest.fixture
def session(access):
    with access.create(PASSPHRASE)[0] as session:
        yield session


@pytest.fixture(scope="session")
def _voiced_vault(tmp_path_factory, models):
    folder = tmp_path_factory.mktemp("voiced")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AUM_LOGS", str(folder / "logs"))
        patch.setattr(keys, "_ARGON2", _CHEAP_ARGON2)
        with Access(folder / "vault", models).create(PASSPHRASE)[0] as session:
            fill_voices(session, folder)
    return folder / "vault"


@pytest.fixture
def voiced(_voiced_vault, access, server):
    """A session with the voices of `tests.support.voices`, and the writers Server and Here."""
    shutil.copytree(_voiced_vault, access.home)
    with access.unlock(PASSPHRASE) as session:
        session.destinations.add(server.destination())
        session.destinations.add(server.destination(name="Here", local=True))
        yield session


@pytest.fixture
def server():
    with ChatServer() as server:
        yield server


@pytest.fixture
def imap(need, monkeypatch):
    """A mail server, whose certificate is the only one that is trusted."""
    from tests.support import dovecot

    need(dovecot.PROGRAM, "Dovecot")
    with dovecot.dovecot() as server:
        monkeypatch.setenv("SSL_CERT_FILE", str(server.authority))
        yield server


@pytest.fixture
def aum(tmp_path, models):
    """Run the real command with no terminal, check its exit code, and return the process."""
    passphrase = tmp_path / "passphrase"
    passphrase.write_text(PASSPHRASE + "\n")

    def run(*arguments, stdin="", code=0, **environment):
        done = subprocess.run(
            [sys.executable, "-m", "aum_app", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | {"AUM_PASSPHRASE_FILE": str(passphrase)} | environment,
            timeout=300,
        )
        assert done.returncode == code, done.stderr
        assert "Traceback" not in done.stderr
        assert "fault of its own" not in done.stderr
        return done

    return run


@pytest.fixture
def driver(qtbot, qapp, access, monkeypatch):
    """The real window, at the welcome or unlock screen."""
    from tests.support.driver import Driver, writes_through_read

    misplaced = writes_through_read(monkeypatch)
    qapp.setStyle("Fusion")
    driver = Driver(qtbot, access)
    yield driver
    driver.close()
    assert misplaced == []


@pytest.fixture
def bridge(driver, access):
    """The window takes calls on its real socket. Calls made through this are hung up afterwards."""
    from tests.support.calls import Bridge

    with Bridge(driver, access.home) as bridge:
        yield bridge


@pytest.fixture
def ui(session, request):
    """The window, unlocked, on the example person. `session` is a second way into its vault."""
    fill_example(session)
    return request.getfixturevalue("new_ui")


@pytest.fixture
def new_ui(session, server, request):
    """The same for a new user, with a writer and an empty model."""
    session.destinations.add(server.destination())
    session.settings.change(first_run_done=True)
    driver = request.getfixturevalue("driver")
    driver.unlock()
    return driver
