"""The OpenAI and Ollama transports against the real programs, started here on loopback."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.errors import WriterError
from tests.support.people import send


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


@contextmanager
def running(command, session, destination, environment=None):
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, env=environment, stdout=quiet, stderr=quiet) as process:
        try:
            for _ in range(600):
                try:
                    session.destinations.list_models(destination)
                    break
                except WriterError:
                    assert process.poll() is None
                    time.sleep(0.1)
            yield
        finally:
            process.terminate()


def drafts_lists_and_refuses_overflow(session, destination):
    session.destinations.add(destination)
    assert session.destinations.test(destination) == "Connected. The server offers tiny."
    entry = send(session, "What is the capital of France?")
    assert (entry.outcome, entry.local) == ("completed", True)
    assert entry.draft
    entry = send(session, "tell Sam " + "about the zebra " * 4000)
    assert entry.outcome == "failed"
    assert "too long for this model" in entry.note


def test_llama_server(session, tiny_gguf, need):
    need(shutil.which("llama-server"), "llama-server")
    port = free_port()
    url = f"http://127.0.0.1:{port}/v1"
    destination = Destination("Server", Kind.OPENAI, url, "tiny", local=True, preset="llama-server")
    command = [
        "llama-server",
        "-m",
        tiny_gguf,
        "--port",
        str(port),
        "--alias",
        "tiny",
        "-c",
        "1024",
    ]
    with running([*command, "--threads", "1", "--predict", "64"], session, destination):
        drafts_lists_and_refuses_overflow(session, destination)


def test_ollama(session, tiny_gguf, need, tmp_path):
    need(shutil.which("ollama"), "ollama")
    host = f"127.0.0.1:{free_port()}"
    destination = Destination("Server", Kind.OLLAMA, f"http://{host}", "tiny", local=True)
    environment = os.environ | {"OLLAMA_HOST": host, "OLLAMA_NO_CLOUD": "1", "HOME": str(tmp_path)}
    recipe = tmp_path / "Modelfile"
    recipe.write_text(f"FROM {tiny_gguf}\nPARAMETER num_thread 1\n")
    with running(["ollama", "serve"], session, destination, environment):
        create = ["ollama", "create", "tiny", "-f", recipe]
        subprocess.run(create, env=environment, check=True, capture_output=True)
        drafts_lists_and_refuses_overflow(session, destination)
    shutil.rmtree(tmp_path / ".ollama")
