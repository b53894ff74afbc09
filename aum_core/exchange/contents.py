"""What a model file holds, gathered and checked the same way whatever its format."""

from collections.abc import Iterator
from contextlib import contextmanager

from aum_core import bundled
from aum_core.decoding import unix_lines
from aum_core.domain import limits
from aum_core.domain.errors import InvalidInput
from aum_core.domain.imports import NewSample
from aum_core.domain.profile import Sharing
from aum_core.domain.tasks import TaskType
from aum_core.domain.text import checked_text
from aum_core.exchange import names

_MOST_LISTED = 20


def checked_field(name: str, value: str) -> str:
    return checked_text(value, f"The answer for {name}", limits.FIELD_CHARS)


def checked_sample(task: TaskType, request: str, text: str, sharing: Sharing) -> NewSample:
    if task.simple:
        raise InvalidInput("A simple question carries nothing about you, so it takes no samples.")
    return NewSample(
        task,
        checked_text(request, "The sample's request", limits.SAMPLE_CHARS),
        checked_text(text, "The sample", limits.SAMPLE_CHARS),
        sharing,
    )


class Contents:
    """The fields, rules and samples read from a file so far, and the problems found in it."""

    def __init__(self) -> None:
        self.fields: dict[str, str] = {}
        self.rules: dict[str, Sharing] = {}
        self.samples: list[tuple[NewSample, bool]] = []
        """Each sample, and whether the file gave a sharing rule for it."""
        self.notes: list[str] = []
        self._problems: list[str] = []
        self._place = ""
        self._first_seen: dict[str, str] = {}

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Note a problem in the block with its place, and carry on, to report all at once."""
        self._place = place
        try:
            yield
        except InvalidInput as error:
            self._problems.append(f"{place}: {error}")
        # Stop early: suggesting the right name is slow, and a large file can hold many wrong ones.
        if len(self._problems) > _MOST_LISTED:
            self.check()

    def note(self, text: str) -> None:
        """Tell the user of something that does not stop the import."""
        if len(self.notes) <= _MOST_LISTED:
            self.notes.append(text if len(self.notes) < _MOST_LISTED else "… and more.")

    def add_field(self, name: str, value: str, tier: str | None = None) -> str:
        field = names.field_called(name)
        home = bundled.fields()[field].tier.key
        if tier not in (None, home):
            raise InvalidInput(f"{field} belongs under {home}.")
        self.once(field)
        if value.strip():
            self.fields[field] = checked_field(field, unix_lines(value))
        return field

    def add_rule(self, subject: str, rule: str) -> None:
        self.once(f"The rule for {subject}")
        if rule.strip():
            self.rules[subject] = names.rule_called(rule)

    def add_sample(self, task: str, request: str, text: str, rule: str) -> None:
        ruled = bool(rule.strip())
        sharing = names.rule_called(rule) if ruled else Sharing.ANYWHERE
        texts = unix_lines(request), unix_lines(text)
        self.samples.append((checked_sample(names.task_called(task), *texts, sharing), ruled))

    def once(self, what: str) -> None:
        if what in self._first_seen:
            raise InvalidInput(f"{what} is given twice; it was first at {self._first_seen[what]}.")
        self._first_seen[what] = self._place

    def check(self) -> None:
        if not self._problems:
            return
        lines = self._problems[:_MOST_LISTED]
        if len(self._problems) > _MOST_LISTED:
            lines.append("… and more.")
        raise InvalidInput("\n".join(["Nothing was imported. Mend these and try again:", *lines]))
