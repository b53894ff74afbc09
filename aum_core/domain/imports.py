"""What importing a model file would do, worked out before anything is changed."""

from dataclasses import dataclass

from aum_core.domain.profile import Sharing
from aum_core.domain.subjects import Subject
from aum_core.domain.tasks import TaskType


@dataclass(frozen=True)
class FieldChange:
    """An answer that an import would set. `old` is empty if the field has none yet."""

    name: str
    old: str
    new: str


@dataclass(frozen=True)
class RuleChange:
    """A sharing rule that an import would change, for a field or a tier."""

    subject: str
    old: Sharing
    new: Sharing

    @property
    def loosens(self) -> bool:
        return self.new.strictness < self.old.strictness


@dataclass(frozen=True)
class NewSample:
    """A sample that is not stored yet, and so has no id."""

    task: TaskType
    request: str
    text: str
    sharing: Sharing = Sharing.ANYWHERE
    subjects: tuple[Subject, ...] = ()
    """The sensitive subjects for which it stays on this device, as the file gave it no rule."""


@dataclass(frozen=True)
class ImportPlan:
    """All that an import would change. What the file omits or leaves blank stays as it is."""

    fields: tuple[FieldChange, ...]
    rules: tuple[RuleChange, ...]
    samples: tuple[NewSample, ...]
    notes: tuple[str, ...]

    @property
    def empty(self) -> bool:
        return not (self.fields or self.rules or self.samples)
