"""The local writer beside llama.cpp used directly, and what a second draft saves."""

import json
import os
import shutil
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import httpx2
import llama_cpp

from aum_core.domain.outbound import DraftUpdate, Outbound
from aum_core.domain.settings import Mode
from aum_core.domain.tasks import TaskType
from aum_core.services.session import Session
from tests.benchmarks.figures import Figure, in_turn, ms
from tests.benchmarks.own_requests import complex_requests
from tests.benchmarks.vaults import example_vault
from tests.support.people import PASSPHRASE, approve, prepare

MODEL = "starter"
LEAST_SPEED_RATIO = 0.95
MOST_FIRST_TOKEN_RATIO = 0.5
_ROUNDS = 7
_TOKENS = 64
_CONTEXT_TOKENS = 8192
_CORES = os.cpu_count() or 1
_THREADS = _CORES if _CORES <= 4 else _CORES // 2
_SAMPLING = {"repeat_penalty": 1.05, "top_k": 40, "top_p": 0.95, "min_p": 0.05, "stream": True}
_LONG = "Write a long story, in several paragraphs, about a lighthouse keeper and a storm."

Body = dict[str, Any]
Arrivals = list[float]
"""When each token came, in seconds from the start of the request."""


def shortened(outbound: Outbound, tokens: int) -> Outbound:
    body = json.dumps(json.loads(outbound.body) | {"max_tokens": tokens})
    return replace(outbound, body=body, most_drafts=1)


def through_aum(session: Session, outbound: Outbound) -> Arrivals:
    arrivals, start = [], time.perf_counter()

    def note(update: DraftUpdate) -> None:
        if not update.restart:
            arrivals.append(time.perf_counter() - start)

    entry = session.drafting.send(approve(session, outbound), note)
    assert entry.outcome.succeeded, entry.note
    return arrivals


def arrivals_of(chunks: Iterator[Any]) -> Arrivals:
    start = time.perf_counter()
    deltas = (choice["delta"] for chunk in chunks for choice in chunk["choices"])
    return [time.perf_counter() - start for delta in deltas if delta.get("content")]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def serving(command: list[str], port: int, health: str, **options: Any) -> Iterator[httpx2.Client]:
    client = httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=600, trust_env=False)

    def ready() -> bool:
        with suppress(httpx2.TransportError):
            return client.get(health).is_success
        return False

    quiet = subprocess.DEVNULL
    with client, subprocess.Popen(command, stdout=quiet, stderr=quiet, **options) as server:
        try:
            while not ready():
                if server.poll() is not None:
                    raise SystemExit(f"{command[0]} did not start.")
                time.sleep(0.1)
            yield client
        finally:
            server.terminate()


def streamed(client: httpx2.Client, body: Body) -> Iterator[Any]:
    with client.stream("POST", "/v1/chat/completions", json=body) as response:
        events = (line for line in response.iter_lines() if line.startswith("data: {"))
        yield from (json.loads(event.removeprefix("data: ")) for event in events)


def llama_server(model: Path) -> AbstractContextManager[httpx2.Client]:
    port = free_port()
    options = {"-m": model, "--port": port, "-c": _CONTEXT_TOKENS, "-t": _THREADS, "-np": 1}
    arguments = (str(part) for option in options.items() for part in option)
    return serving(["llama-server", *arguments], port, "/health")


@contextmanager
def ollama(model: Path) -> Iterator[httpx2.Client]:
    port = free_port()
    with TemporaryDirectory() as home:
        own = {"OLLAMA_HOST": f"127.0.0.1:{port}", "OLLAMA_NO_CLOUD": "1", "HOME": home}
        recipe = Path(home, "Modelfile")
        sizes = f"PARAMETER num_thread {_THREADS}\nPARAMETER num_ctx {_CONTEXT_TOKENS}"
        recipe.write_text(f"FROM {model}\n{sizes}\n")
        with serving(["ollama", "serve"], port, "/", env=os.environ | own) as client:
            create = ["ollama", "create", MODEL, "-f", str(recipe)]
            subprocess.run(create, env=os.environ | own, check=True, capture_output=True)
            yield client


def speed(session: Session, model: Path) -> Figure:
    work, target = "tokens per second", f"at least {LEAST_SPEED_RATIO}× the fastest"
    if not all(map(shutil.which, ("llama-server", "ollama"))):
        return Figure(
            work, "not measured: llama-server and ollama must be on the PATH", target, False
        )
    outbound = shortened(prepare(session, _LONG, MODEL, mode=Mode.NONE).outbound, _TOKENS)
    body = json.loads(outbound.body) | _SAMPLING
    library = llama_cpp.Llama(str(model), n_ctx=_CONTEXT_TOKENS, n_threads=_THREADS, verbose=False)

    def rate(write: Callable[[], Arrivals], _: int) -> float:
        # The model may stop at once, and a few tokens say little.
        while len(arrivals := write()) < _TOKENS // 2:
            pass
        return (len(arrivals) - 1) / (arrivals[-1] - arrivals[0])

    with llama_server(model) as first, ollama(model) as second:
        writers = {
            "AUM": lambda: through_aum(session, outbound),
            "llama-cpp-python": lambda: arrivals_of(library.create_chat_completion(**body)),
            "llama-server": lambda: arrivals_of(streamed(first, body)),
            "Ollama": lambda: arrivals_of(streamed(second, body | {"model": MODEL})),
        }
        rates = in_turn({name: partial(rate, write) for name, write in writers.items()}, _ROUNDS)
    library.close()
    ours, *others = rates.values()
    each = ", ".join(f"{name} {value:.1f}" for name, value in rates.items())
    ratio = ours / max(others)
    return Figure(work, f"{ratio:.2f}× ({each})", target, ratio >= LEAST_SPEED_RATIO)


def first_tokens(session: Session) -> Figure:
    """Two different requests of each type."""

    def wait_for(text: str, task: TaskType) -> float:
        outbound = shortened(prepare(session, text, MODEL, task=task).outbound, 4)
        return through_aum(session, outbound)[0]

    requests, pairs = complex_requests(100), []
    for task in (task for task in TaskType if not task.simple):
        # This loads the model, and leaves it with a prompt that shares nothing with a draft's.
        wait_for("What is the capital of Peru?", TaskType.FACTUAL)
        texts = [request.text for request in requests if request.task is task]
        pairs.append([wait_for(text, task) for text in texts[:2]])
    ratios = [second / first for first, second in pairs]
    first, second = map(median, zip(*pairs, strict=True))
    return Figure(
        "first token of a second draft, against the first",
        f"{median(ratios):.2f}× ({ms(second)}, {ms(first)}; worst type {max(ratios):.2f}×)",
        f"at most {MOST_FIRST_TOKEN_RATIO}×",
        median(ratios) <= MOST_FIRST_TOKEN_RATIO,
    )


def measure() -> list[Figure]:
    with example_vault() as access, access.unlock(PASSPHRASE) as session:
        model = access.models.install(MODEL)
        session.destinations.add_writer(MODEL)
        return [speed(session, model), first_tokens(session)]
