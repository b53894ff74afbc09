"""What is computed on this device: likeness to the reference, and the size of the context."""

import io
from collections.abc import Callable
from contextlib import redirect_stderr
from pathlib import Path

from aum_core.domain.destinations import Kind
from aum_core.domain.errors import InvalidInput
from aum_core.services.models import Models
from aum_core.studies.simulation.luar import Luar
from aum_core.studies.simulation.materials import Reference
from aum_core.studies.simulation.plan import Plan
from aum_core.style import stylometry

_Count = Callable[[str], int]


class Measures:
    """Scores a draft's likeness to its reference by habits, by topic and, if asked, by LUAR."""

    def __init__(self, plan: Plan, models: Models) -> None:
        self._embed = models.embed
        # A missing embedder should stop the run now, before any call is paid for.
        self._embed("A first text.")
        self._likeness: dict[str, Callable[[str, str], float]] = {
            "habits": lambda reference, draft: stylometry.similarity(
                stylometry.signature([reference]), draft
            ),
            "topic": self._topic,
        }
        self.context_unit, self.context_size = _counter(plan)
        if plan.luar:
            self._likeness["luar"] = Luar().similarity

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._likeness)

    def likeness(self, reference: Reference, draft: str) -> dict[str, float]:
        return {name: measure(reference.text, draft) for name, measure in self._likeness.items()}

    def _topic(self, reference: str, draft: str) -> float:
        return float(self._embed(reference) @ self._embed(draft))


def _counter(plan: Plan) -> tuple[str, _Count]:
    """The unit of context size, and its counter. With no tokeniser at hand, the unit is words."""
    if plan.tokenizer:
        return "tokens", _from_file(plan.tokenizer)
    if plan.generator.destination.kind is Kind.GGUF:
        return "tokens", _from_gguf(plan.generator.destination.model)
    return "words", lambda text: len(text.split())


def _from_file(path: Path) -> _Count:
    from tokenizers import Tokenizer

    try:
        tokenizer = Tokenizer.from_file(str(path))
        tokenizer.padding = tokenizer.truncation = None
        compiled = tokenizer.compile()
    except Exception as error:  # the library raises no kind of its own
        raise InvalidInput(f"{path} is not a tokenizer.json file.") from error
    return lambda text: len(compiled.encode(text, add_special_tokens=False).ids)


def _from_gguf(path: str) -> _Count:
    try:
        import llama_cpp

        # Loading only the vocabulary draws a warning about a context that is never used.
        with redirect_stderr(io.StringIO()):
            model = llama_cpp.Llama(path, vocab_only=True, verbose=False)
    except (ImportError, OSError, RuntimeError, ValueError) as error:
        raise InvalidInput(f"Could not load the generator's tokeniser: {error}") from error
    return lambda text: len(model.tokenize(text.encode(), add_bos=False))
