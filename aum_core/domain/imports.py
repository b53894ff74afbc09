"""What importing a model file would do, worked out before anything is changed."""

from dataclasses import dataclass

from aum_core.domain.profile import Sharing
from aum_core.domain.tasks import TaskType


@dataclass(frozen=True)
class FieldChange:
    name: str
    old: str
    new: str


@dataclass(frozen=True)
class RuleChange:
    subject: str
    old: Sharing
    new: Sharing

    @property
    def loosens(self) -> bool:
        return self.new.strictness < self.old.strictness


@dataclass(frozen=True)
class NewSample:
    task: TaskType
    request: str
    text: str
    sharing: Sharing = Sharing.ANYWHERE


@dataclass(frozen=True)
class ImportPlan:
    """An import adds and replaces. What the file leaves out or leaves blank stays as it is."""

    fields: tuple[FieldChange, ...]
    rules: tuple[RuleChange, ...]
    samples: tuple[NewSample, ...]
    notes: tuple[str, ...]

    @property
    def empty(self) -> bool:
        return not (self.fields or self.rules or self.samples)
