"""The real launcher and engine builder, in a copy of the checkout, with a stand-in for pip."""

import hashlib
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tarfile
import time
from pathlib import Path

import pytest

from aum_core.domain.catalogue import EngineState
from aum_core.inference import engine

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses sh and XDG folders")

ROOT = Path(__file__).parents[2]
SOURCE = "llama_cpp_python-1.2.3.tar.gz"
NEEDED = ["pyproject.toml", "vendor/llama.cpp/CMakeLists.txt", "vendor/llama.cpp/src/llama.cpp"]
TOO_LONG_FOR_WINDOWS = f"vendor/llama.cpp/ui/{'deep/' * 40}page.svelte"
# The environment's Python. It runs scripts for real, and gives modules to the stand-in.
PYTHON = """#!/bin/sh
if [ "$1" = -m ] || [ "$1" = -c ]; then exec {python} -S {stand_in} "$@"; fi
exec {python} -c '
import os, runpy, sys
import filelock, platformdirs
_, sys.executable, *sys.argv = sys.argv
sys.prefix = os.path.dirname(os.path.dirname(sys.executable))
sys.path.insert(0, os.path.dirname(sys.argv[0]))
try:
    runpy.run_path(sys.argv[0], run_name="__main__")
finally:
    with open(os.environ["STAND_IN"] + "/steps", "a") as steps:
        print("builder-ended", file=steps)
' "$0" "$@"
"""


class Checkout:
    def __init__(self, root, script):
        self.root, self.script, self.state = root, script, root / ".venv" / "engine"
        shutil.copytree(ROOT / "packaging", root / "packaging")
        shutil.copy(ROOT / "pyproject.toml", root)
        sha256 = hashlib.sha256((script / SOURCE).read_bytes()).hexdigest()
        lock = root / "packaging" / "requirements" / "engine.txt"
        lock.write_text(f"llama-cpp-python==1.2.3 \\\n    --hash=sha256:{sha256}\n")
        self.python = root / ".venv" / "bin" / "python"
        self.python.parent.mkdir(parents=True)
        stand_in = shlex.quote(str(Path(__file__).with_name("stand_in.py")))
        self.python.write_text(PYTHON.format(python=shlex.quote(sys.executable), stand_in=stand_in))
        self.python.chmod(0o755)
        (root / ".venv" / "made-for").write_text(str(root.resolve()))

    def launch(self, *arguments):
        command = [sys.executable, self.root / "packaging" / "launch.py", *arguments]
        return subprocess.run(command, capture_output=True, text=True, timeout=60)

    def open_and_finish_building(self):
        ended = self.count("builder-ended")
        assert self.launch().returncode == 0
        self.wait_for("builder-ended", ended + 1)

    def count(self, step):
        return (self.script / "steps").read_text().split().count(step)

    def wait_for(self, step, times=1):
        deadline = time.monotonic() + 60
        while self.count(step) < times:
            assert time.monotonic() < deadline, f"never reached {step}"
            time.sleep(0.01)

    def told(self):
        return self.status().state

    def status(self):
        """What the app would say, in an environment that has no engine."""
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(sys, "prefix", str(self.state.parent))
            patch.setattr(engine.importlib.util, "find_spec", lambda name: None)
            return engine.engine_status()


@pytest.fixture
def script(tmp_path, monkeypatch):
    folder = tmp_path / "script"
    folder.mkdir()
    (folder / "steps").touch()
    monkeypatch.setenv("STAND_IN", str(folder))
    monkeypatch.delenv("CMAKE_ARGS", raising=False)
    monkeypatch.setenv("AUM_ENGINE_INDEX", "")
    monkeypatch.setenv("CXX", "a compiler")
    with tarfile.open(folder / SOURCE, "w:gz") as source:
        for name in (*NEEDED, TOO_LONG_FOR_WINDOWS):
            source.addfile(tarfile.TarInfo(f"llama_cpp_python-1.2.3/{name}"))
    yield folder
    (folder / "hold-compile").unlink(missing_ok=True)


@pytest.fixture
def checkout(tmp_path, script):
    return Checkout(tmp_path / "a checkout", script)


def test_the_window_does_not_wait_and_the_engine_is_compiled_once(checkout, script, tmp_path):
    (script / "hold-compile").touch()
    assert checkout.launch().returncode == 0
    checkout.wait_for("compile")
    assert checkout.count("window") == 1
    checkout.open_and_finish_building()
    assert checkout.told() is EngineState.BUILDING

    (script / "hold-compile").unlink()
    checkout.wait_for("builder-ended", 2)
    checkout.open_and_finish_building()
    assert (checkout.count("packages"), checkout.count("add-engine")) == (2, 1)

    Checkout(tmp_path / "another", script).open_and_finish_building()
    assert (checkout.count("compile"), checkout.count("add-engine")) == (1, 2)


def test_a_failed_build_stops_nothing_and_is_retried_only_when_asked(checkout, script):
    (script / "fail-compile").touch()
    checkout.open_and_finish_building()
    assert checkout.told() is EngineState.FAILED
    assert "compile went wrong" in (checkout.state / "build.log").read_text()

    checkout.open_and_finish_building()
    assert "launch.py engine" in checkout.launch("test").stdout
    assert [checkout.count(step) for step in ("compile", "window", "pytest")] == [1, 2, 1]

    (script / "fail-compile").unlink()
    assert checkout.launch("engine").returncode == 0
    assert checkout.count("add-engine") == 1
    assert checkout.told() is not EngineState.FAILED


@pytest.mark.parametrize("how", ["power cut", "builder told to end", "pip killed"])
def test_a_killed_build_starts_again_by_itself(checkout, script, how):
    (script / "hold-compile").touch()
    checkout.launch()
    checkout.wait_for("compile")
    builder, pip = map(int, (script / "processes").read_text().split())
    if how == "power cut":
        os.kill(builder, signal.SIGKILL)
        os.kill(pip, signal.SIGKILL)
    else:
        os.kill(pip if how == "pip killed" else builder, signal.SIGTERM)
        checkout.wait_for("builder-ended")
        assert checkout.told() is EngineState.ABSENT

    (script / "hold-compile").unlink()
    checkout.open_and_finish_building()
    assert (checkout.count("compile"), checkout.count("add-engine")) == (2, 1)
    assert checkout.told() is not EngineState.BUILDING


def test_only_short_paths_are_unpacked(checkout, script):
    assert checkout.launch("engine").returncode == 0
    settings = "vendor/llama.cpp/only_what_is_loaded.cmake"
    assert set((script / "unpacked").read_text().split()) == {*NEEDED, settings}


def test_a_source_package_with_another_hash_is_never_compiled(checkout, script):
    with (script / SOURCE).open("ab") as source:
        source.write(b"more")
    assert checkout.launch("engine").returncode == 1
    assert "SHA-256 differs" in (checkout.state / "build.log").read_text()
    assert checkout.count("compile") == 0


def test_with_no_network_the_next_launch_tries_again(checkout, script):
    (script / "fail-once-find-source").touch()
    checkout.open_and_finish_building()
    assert "could not be downloaded" in checkout.status().message
    checkout.open_and_finish_building()
    assert checkout.count("add-engine") == 1


@pytest.mark.parametrize(
    ("mishap", "compiles"), [("none", 0), ("fail-ready-made", 1), ("fail-once-load", 1)]
)
def test_the_makers_wheel_comes_first(checkout, script, monkeypatch, mishap, compiles):
    monkeypatch.setenv("AUM_ENGINE_INDEX", "http://127.0.0.1/asked-only-by-the-stand-in")
    (script / mishap).touch()
    assert checkout.launch("engine").returncode == 0
    if not checkout.count("ready-made"):
        pytest.skip("the makers have no wheel for this processor")
    assert checkout.count("compile") == compiles
    assert checkout.count("remove") == (mishap == "fail-once-load")


def test_with_no_wheel_and_no_compiler_the_user_is_led_to_ollama(checkout, script, monkeypatch):
    with monkeypatch.context() as without:
        without.delenv("CXX")
        without.setenv("PATH", str(script))
        assert "install Ollama" in checkout.launch("engine").stderr
    status = checkout.status()
    assert "no C++ compiler" in status.message
    assert "ollama.com" in status.message
    assert not status.will_run
    assert checkout.count("find-source") == 0

    checkout.open_and_finish_building()
    assert checkout.count("add-engine") == 1


@pytest.mark.parametrize("mark", ["failed", "no-compiler", "not-fetched", "none"])
def test_the_app_shows_no_command_about_the_engine(checkout, mark):
    checkout.state.mkdir()
    (checkout.state / mark).touch()
    message = checkout.status().message
    assert "Ollama" in message
    assert "`" not in message
    assert "pip" not in message.split()


def test_an_unsupported_computer_is_refused_before_any_download(checkout):
    supported = checkout.root / "packaging" / "supported.py"
    supported.write_text(supported.read_text().replace("= platform.system()", '= "Plan 9"'))
    done = checkout.launch()
    assert "not made for Plan 9" in done.stderr
    assert (done.returncode, checkout.count("packages")) == (1, 0)


def test_a_kept_wheel_that_will_not_install_is_compiled_again(checkout, script):
    (script / "fail-add-engine").touch()
    assert checkout.launch("engine").returncode == 1
    (script / "fail-add-engine").unlink()
    assert checkout.launch("engine").returncode == 0
    assert checkout.count("compile") == 2


def test_a_bundle_never_gets_the_wheel_made_for_this_processor(checkout, script):
    checkout.launch("engine")
    assert "GGML_NATIVE" not in (script / "flags").read_text()
    builder = checkout.root / "packaging" / "build_engine.py"
    subprocess.run([checkout.python, builder, "--portable"], check=True)
    assert (script / "flags").read_text().endswith("-DGGML_NATIVE=OFF")


def test_a_failed_install_resumes_and_a_missing_embedder_is_no_obstacle(checkout, script):
    (script / "fail-packages").touch()
    assert "Run this again" in checkout.launch().stderr
    assert checkout.count("window") == 0
    (script / "fail-packages").rename(script / "fail-setup")
    checkout.open_and_finish_building()
    assert checkout.count("window") == 1


def test_the_test_command_fails_when_the_tests_do(checkout, script):
    (script / "fail-pytest").touch()
    assert checkout.launch("test").returncode == 1
