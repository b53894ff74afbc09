"""mem0, in an environment of its own, with AUM's embedder and a local Qdrant.

Run as a program in that environment, it stores the texts on its first line of input. Then it
answers each further line, a list of queries, with the mean time of a search.
"""

import json
import os
import subprocess
import sys
import time
import venv
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import platformdirs

from aum_core.inference.cache import ModelCache

PACKAGE = "mem0ai==2.2.1"
_EMBEDDER_NEEDS = ("filelock", "numpy", "onnxruntime", "platformdirs", "tokenizers")
_TOP = 8
_ROOT = Path(__file__).parents[2]


@contextmanager
def holding(texts: list[str]) -> Iterator[Callable[[list[str]], float]]:
    command = [str(_python()), "-m", __name__]
    with TemporaryDirectory() as folder:
        environment = os.environ | {
            "PYTHONPATH": os.pathsep.join(map(str, (_ROOT, _ROOT / "models"))),
            "MEM0_DIR": folder,
            "MEM0_TELEMETRY": "False",
            "QDRANT__TELEMETRY_DISABLED": "true",
            "ORT_DISABLE_TELEMETRY": "1",
        }
        pipe = subprocess.PIPE
        with subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, text=True) as peer:

            def ask(lines: list[str]) -> float:
                assert peer.stdin
                assert peer.stdout
                print(json.dumps(lines), file=peer.stdin, flush=True)
                return float(peer.stdout.readline())

            ask(texts)
            yield ask


def _python() -> Path:
    """Made once, in the user's cache, with the same versions under the embedder as here."""
    folder = platformdirs.user_cache_path("aum-benchmarks") / "mem0"
    python, record = folder / "bin" / "python", folder / "installed.json"
    wanted = [PACKAGE, *(f"{name}=={metadata.version(name)}" for name in _EMBEDDER_NEEDS)]
    if not (python.exists() and record.exists() and json.loads(record.read_text()) == wanted):
        print(f"Installing {PACKAGE} in {folder}", file=sys.stderr)
        venv.create(folder, clear=True, symlinks=True, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *wanted], check=True)
        record.write_text(json.dumps(wanted))
    return python


def _end_on_network_use(event: str, _: object) -> None:
    """An exception would not do, since a library could swallow it."""
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        print(f"mem0 tried to use the network ({event}).", file=sys.stderr, flush=True)
        os._exit(1)


def _serve() -> None:
    sys.addaudithook(_end_on_network_use)
    import logging

    from mem0 import Memory

    from aum_core.inference.embedder import Embedder

    # It warns of the optional keyword search and lemmatiser, without which it is only faster.
    logging.getLogger("mem0").setLevel(logging.ERROR)
    store = {"path": f"{os.environ['MEM0_DIR']}/qdrant", "embedding_model_dims": 384}
    # It insists on a provider for each, though one is replaced below and the other never called.
    unused = {"provider": "openai", "config": {"api_key": "unused"}}
    memory = Memory.from_config(
        {"vector_store": {"provider": "qdrant", "config": store}, "embedder": unused, "llm": unused}
    )
    embedder = Embedder(ModelCache())
    memory.embedding_model = SimpleNamespace(
        embed=lambda text, *_, **__: embedder.encode(text).vector.tolist()
    )
    for text in json.loads(input()):
        memory.add(text, user_id="me", infer=False)
    print(0, flush=True)
    for queries in map(json.loads, sys.stdin):
        start = time.perf_counter()
        for query in queries:
            found = memory.search(query, top_k=_TOP, filters={"user_id": "me"}, threshold=0)
        seconds = time.perf_counter() - start
        assert len(found["results"]) == _TOP
        print(seconds / len(queries), flush=True)
    memory.vector_store.client.close()


if __name__ == "__main__":
    _serve()
