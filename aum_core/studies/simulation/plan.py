"""What a run would send, and where. The user approves this once, by its digest."""

import filecmp
import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from aum_core.domain.destinations import Destination, Kind
from aum_core.domain.errors import InvalidInput
from aum_core.services.destinations import LentWriter
from aum_core.studies.simulation import materials
from aum_core.studies.simulation.materials import CHATS, Condition


@dataclass(frozen=True)
class Size:
    """How many participants, tasks and repeats to run. The defaults use every person and task."""

    participants: int = 16
    tasks: int = 6
    repeats: int = 3
    max_tokens: int | None = None
    """A limit on each reply. Without one, the product's own applies."""

    def __post_init__(self) -> None:
        for count, most, what in (
            (self.participants, len(materials.personas()), "participants"),
            (self.tasks, len(materials.tasks()), "tasks"),
            (self.repeats, 100, "repeats"),
        ):
            if not 1 <= count <= most:
                raise InvalidInput(f"The number of {what} must be 1 to {most}.")

    @property
    def cells(self) -> int:
        return self.participants * self.tasks * self.repeats


@dataclass(frozen=True)
class Plan:
    """The two writers, the size and the folder of one run. The writers must be different models."""

    generator: LentWriter
    judge: LentWriter
    folder: Path
    size: Size
    seed: int = 0
    luar: bool = False
    """Whether to download LUAR and run the code that comes with it."""
    tokenizer: Path | None = None

    def __post_init__(self) -> None:
        generator, judge = self.generator.destination, self.judge.destination
        if generator.kind.is_handed_text or judge.kind.is_handed_text:
            raise InvalidInput("The study needs writers that answer, which the clipboard does not.")
        if _same_model(generator, judge):
            raise InvalidInput(
                f"{generator.name} and {judge.name} are the same model. A model favours its own "
                "writing, so choose another as the judge."
            )

    @property
    def generator_calls(self) -> int:
        """The most that a run can need. It may need fewer, as identical calls are made once."""
        texts = len(materials.tasks("sample")) + len(materials.tasks("simple"))
        per_participant = len(materials.questions()) + texts + CHATS + 1
        return self.size.participants * per_participant + self.size.cells * (2 + len(Condition))

    @property
    def judge_calls(self) -> int:
        return self.size.cells * (len(Condition) + 1)

    @property
    def calls(self) -> int:
        return self.generator_calls + self.judge_calls

    @property
    def digest(self) -> str:
        covered = [
            [asdict(writer.destination) for writer in (self.generator, self.judge)],
            [asdict(self.size), self.calls, self.seed, self.luar, str(self.folder.absolute())],
            materials.fingerprint(),
        ]
        return hashlib.sha256(json.dumps(covered, default=sorted).encode()).hexdigest()


def _same_model(one: Destination, other: Destination) -> bool:
    """Whether they are one model, even under two names, at two addresses or in two files."""
    if one.kind is other.kind is Kind.GGUF:
        with suppress(OSError):
            return filecmp.cmp(one.model, other.model, shallow=False)
    return _base_name(one.model) == _base_name(other.model)


def _base_name(model: str) -> str:
    name = model.lower().replace("\\", "/").rpartition("/")[2]
    return name.removesuffix(":latest").removesuffix(".gguf")
