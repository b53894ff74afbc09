"""Editing the user's model. Every edit is committed before its call returns."""

from aum_core import bundled
from aum_core.domain.cards import CARD_PREFIX, is_card_key
from aum_core.domain.profile import SAMPLE_PREFIX, Earlier, Origin, Profile, Sharing, is_sample_key
from aum_core.domain.subjects import Subject
from aum_core.domain.tasks import Situation, TaskType
from aum_core.exchange import names
from aum_core.exchange.contents import checked_field, checked_sample
from aum_core.services import reference
from aum_core.services.models import Models
from aum_core.vault.stores import Stores


class ProfileService:
    """Reads and changes the fields, the samples and their sharing rules."""

    def __init__(self, stores: Stores, models: Models) -> None:
        self._models = models
        self._store = stores.profile
        self._cards = stores.cards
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
        """Set the rule of a field, a `sample:ID`, a `card:ID` or a `tier:KEY`."""
        subject = reference.subject(subject)
        if is_card_key(subject):
            self._cards.set_sharing(int(subject.removeprefix(CARD_PREFIX)), Sharing(sharing))
        elif is_sample_key(subject):
            self._store.set_sample_rule(int(subject.removeprefix(SAMPLE_PREFIX)), Sharing(sharing))
        else:
            self._store.set_rule(subject, Sharing(sharing))

    def add_sample(
        self, task: TaskType, request: str, text: str, sharing: Sharing | None = None
    ) -> int:
        """Return the new sample's id.

        Given no rule, it stays on this device if it is on a sensitive subject, and can otherwise
        go anywhere.
        """
        sample = checked_sample(TaskType(task), request, text, Sharing.ANYWHERE)
        if sharing is None:
            sensitive = self.subjects_in(sample.request, sample.text)
            sharing = Sharing.LOCAL if sensitive else Sharing.ANYWHERE
        return self._store.add_sample(sample.task, sample.request, sample.text, Sharing(sharing))

    def subjects_in(self, request: str, text: str) -> tuple[Subject, ...]:
        """The sensitive subjects that a sample with this request and text would mention."""
        return self._models._subjects().subjects_in(request, text)

    def subjects_added(self, sample_id: int, request: str, text: str) -> tuple[Subject, ...]:
        """The sensitive subjects for which this edit would keep a sample on this device."""
        old = next((s for s in self.load().samples if s.id == sample_id), None)
        if old is None or old.sharing is not Sharing.ANYWHERE:
            return ()
        return self._models._subjects().subjects_in(request, text, known=(old.request, old.text))

    def answer(self, situation: Situation, text: str) -> None:
        """Store the user's answer as a sample, in place of any earlier one to this situation."""
        earlier = [s for s in self.load().samples if s.request == situation.request]
        if earlier:
            self.edit_sample(earlier[0].id, situation.task, situation.request, text)
        else:
            self.add_sample(situation.task, situation.request, text)

    def edit_sample(
        self, sample_id: int, task: TaskType, request: str, text: str
    ) -> tuple[Subject, ...]:
        """If the edit brings in a sensitive sentence, the sample stays on this device from then on.

        Return the subjects for which its rule was changed, if it was.
        """
        sample = checked_sample(TaskType(task), request, text, Sharing.ANYWHERE)
        with self._transaction():
            if added := self.subjects_added(sample_id, sample.request, sample.text):
                self._store.set_sample_rule(sample_id, Sharing.LOCAL)
            self._store.edit_sample(sample_id, sample.task, sample.request, sample.text)
        return added

    def delete_sample(self, sample_id: int) -> None:
        self._store.delete_sample(sample_id)

    def unanswered_situations(self, task: TaskType) -> list[Situation]:
        answered = {sample.request for sample in self.load().samples}
        return [s for s in bundled.situations() if s.task is task and s.request not in answered]
