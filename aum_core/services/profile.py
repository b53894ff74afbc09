"""Editing the user's model. Every edit is committed before its call returns."""

from aum_core import bundled
from aum_core.domain.profile import SAMPLE_PREFIX, Earlier, Origin, Profile, Sharing, is_sample_key
from aum_core.domain.tasks import Situation, TaskType
from aum_core.exchange import names
from aum_core.exchange.contents import checked_field, checked_sample
from aum_core.services import reference
from aum_core.vault.stores import Stores


class ProfileService:
    def __init__(self, stores: Stores) -> None:
        self._store = stores.profile
        self._transaction = stores.transaction

    def load(self) -> Profile:
        return self._store.load()

    def set_field(
        self,
        name: str,
        value: str,
        *,
        amending: str = "",
        origin: Origin = Origin.TYPED,
        evidence: str = "",
    ) -> None:
        """The old value goes into the field's history.

        A form that saves as the user types passes what it last saved as `amending`, so that
        half-typed sentences stay out of the history.
        """
        name = names.field_called(name)
        self._store.set_field(name, checked_field(name, value), amending, origin, evidence)

    def add_to_field(self, name: str, sentence: str, origin: Origin = Origin.TYPED) -> None:
        name = names.field_called(name)
        with self._transaction():
            old = self.load().answers[name]
            if sentence not in old:
                self.set_field(name, f"{old} {sentence}", origin=origin)

    def history(self, name: str) -> list[Earlier]:
        """Newest first. To restore one, set it again."""
        return self._store.history(names.field_called(name))

    def confirm_field(self, name: str) -> None:
        """Record that the answer is still true."""
        self._store.mark_reviewed(names.field_called(name))

    def delete_field(self, name: str, *, amending: str = "") -> None:
        """Empty a field. Its rule, its history and the log of where it went all stay."""
        self._store.delete_field(names.field_called(name), amending)

    def set_sharing(self, subject: str, sharing: Sharing) -> None:
        """Set the rule of a field, a `sample:ID` or a `tier:KEY`."""
        subject = reference.subject(subject)
        if is_sample_key(subject):
            self._store.set_sample_rule(int(subject.removeprefix(SAMPLE_PREFIX)), Sharing(sharing))
        else:
            self._store.set_rule(subject, Sharing(sharing))

    def add_sample(
        self, task: TaskType, request: str, text: str, sharing: Sharing = Sharing.ANYWHERE
    ) -> int:
        """Return the new sample's id."""
        sample = checked_sample(TaskType(task), request, text, Sharing(sharing))
        return self._store.add_sample(sample.task, sample.request, sample.text, sample.sharing)

    def answer(self, situation: Situation, text: str) -> None:
        """Store the user's answer as a sample, in place of any earlier one to this situation."""
        earlier = [s for s in self.load().samples if s.request == situation.request]
        if earlier:
            self.edit_sample(earlier[0].id, situation.task, situation.request, text)
        else:
            self.add_sample(situation.task, situation.request, text)

    def edit_sample(self, sample_id: int, task: TaskType, request: str, text: str) -> None:
        sample = checked_sample(TaskType(task), request, text, Sharing.ANYWHERE)
        self._store.edit_sample(sample_id, sample.task, sample.request, sample.text)

    def delete_sample(self, sample_id: int) -> None:
        self._store.delete_sample(sample_id)

    def unanswered_situations(self, task: TaskType) -> list[Situation]:
        answered = {sample.request for sample in self.load().samples}
        return [s for s in bundled.situations() if s.task is task and s.request not in answered]
