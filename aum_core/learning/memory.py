"""Match the lines of another assistant's memory to the fields that they may belong in."""

from aum_core import bundled
from aum_core.domain.learning import MemoryLine
from aum_core.inference.embedder import Embedder


def match_memory(text: str, embedder: Embedder) -> list[MemoryLine]:
    specs = bundled.fields()
    vectors = {n: embedder.encode(f"{s.question} {s.example}").vector for n, s in specs.items()}
    lines = []
    for line in filter(None, (line.strip("-*• \t") for line in text.splitlines())):
        vector = embedder.encode(line).vector
        best = sorted(vectors, key=lambda name: -float(vectors[name] @ vector))
        lines.append(MemoryLine(line, tuple(best[:3]), sure=False))
    return lines
