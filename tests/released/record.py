"""Record a release's interface: `python -m tests.released.record CHECKOUT`.

CHECKOUT is a folder that holds the released code. Record only when making a release, and only
after the tests pass against the previous record.
"""

import json
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

RECORDED = Path(__file__).with_name("recorded")
# The quantised embedder gives slightly different numbers on different processors.
_NOISE = 0.003
_NOISY_RUNS = 20


def use(checkout):
    """Import AUM from `checkout`. Nothing of AUM may have been imported yet."""
    checkout = Path(checkout).resolve()
    sys.path[:0] = [str(checkout / part) for part in (".", "app", "models", "resources")]
    for package in ("aum_core", "aum_app", "aum_models", "aum_resources"):
        if checkout not in Path(__import__(package).__file__).resolve().parents:
            sys.exit(f"{package} does not come from {checkout}.")


def near_ties(folder, exact):
    """The requests whose body changes when noise is added to every embedding."""
    import numpy as np

    from aum_core.inference.embedder import Embedder
    from tests.released import bodies

    encode, known, runs = Embedder.encode, {}, []

    def noisy(embedder, text):
        clean = known[text] = known.get(text) or encode(embedder, text)
        # Seeded by the text, so that rewording one request does not change the noise on another.
        random = np.random.default_rng([len(runs), *text.encode()])
        vector = clean.vector + random.normal(0, _NOISE, clean.vector.shape).astype(np.float32)
        tokens = clean.tokens * random.normal(1, 20 * _NOISE, clean.tokens.shape)
        return replace(clean, tokens=tokens, vector=vector / np.linalg.norm(vector))

    with patch.object(Embedder, "encode", noisy):
        while len(runs) < _NOISY_RUNS:
            runs.append(bodies.record(folder))
    return [name for name in exact if any(run[name] != exact[name] for run in runs)]


def main(checkout):
    use(checkout)
    from tests.released import bodies, commands, names, outputs

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        exact = bodies.record(folder)
        if unsteady := near_ties(folder, exact):
            sys.exit(f"Reword these requests, which sit on a near tie: {', '.join(unsteady)}")
        _write("bodies", exact)
        _write("outputs", outputs.record(folder))
    _write("names", names.record())
    _write("attributes", names.record_attributes())
    _write("commands", commands.record())


def _write(name, entries):
    """An entry to a line, so that a diff shows what a release added."""
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
    (RECORDED / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
